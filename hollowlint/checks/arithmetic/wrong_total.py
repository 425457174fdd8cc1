from collections.abc import Iterator

from hollowlint.checks.arithmetic.operands import ANY_UNIT, RESULTS, Sum, names_of
from hollowlint.checks.arithmetic.readings import Step, can_give, plain_reading
from hollowlint.checks.arithmetic.scenes import Moment, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, rounds_to, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.formulas import Formulas
from hollowlint.graph.named_numbers import NamedNumbers
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Figure, Part, Twist
from hollowlint.model.facts import Stance
from hollowlint.model.findings import Kind, Problem, Severity


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_total(graph: RuleGraph) -> Iterator[Problem]:
    """The numbers in a worked example do not come to the result that it gives.

    Readers learn a rule from its example. This is reported only when no sensible reading of the example's numbers,
    and of those that the book gives to the things it names, comes to the result.

    Wrong:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 11.
    Right:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 9.
    """
    for moment in graph.view(moments):
        yield from _wrong_shares(moment)
        for result in moment.now.figures:
            if _may_be_result(moment, result) and (problem := _problem(graph, moment, result)):
                yield problem


def _wrong_shares(moment: Moment) -> Iterator[Problem]:
    """ "Four thieves split 120 marks and get 30 each." A remainder may be dropped."""
    figures = [figure for figure in moment.now.figures if figure.part is not Part.ASIDE]
    if Twist.SHARE in moment.now.twists and len(figures) == 3 and figures[2].per == "each":
        people, whole = sorted(figure.value for figure in figures[:2])
        share = figures[2]
        if people > 1 and is_slip(whole / people, share.value) and not rounds_to(whole / people, share.value):
            yield Problem(
                share.span,
                f"{shown(whole)} ÷ {shown(people)} comes to {shown(whole / people)}, not {shown(share.value)}.",
            )


def _may_be_result(moment: Moment, figure: Figure) -> bool:
    if (
        figure.part is Part.OUTCOME
        and moment.now.evidence.stance is Stance.RULE
        and Twist.PERSONAL not in moment.now.twists
    ):
        return False
    if figure.per or not moment.now.twists.isdisjoint((Twist.LIMIT, Twist.WRITTEN)):
        return False
    return figure.part in RESULTS or (
        figure.part in (Part.HARM, Part.CHANGE, Part.HOLDING) and figure is moment.now.figures[-1]
    )


def _problem(graph: RuleGraph, moment: Moment, result: Figure) -> Problem | None:
    working = Sum(graph.view(NamedNumbers), moment, result)
    steps = working.steps()
    if not steps or not _is_sum(graph, working, steps, result):
        return None
    expected, written = plain_reading(steps, result.value, moment.now.twists)
    if result.part is Part.MARGIN:
        expected = abs(expected)
    if expected < 0 or not is_slip(expected, result.value) or abs(expected - result.value) < 1:
        return None
    if can_give(steps, frozenset(working.twists), result.value) or _is_product(working.figures, result.value):
        return None
    related = tuple(step.source for step in steps if step.plain and step.source)
    return Problem(result.span, f"{written} comes to {shown(expected)}, not {shown(result.value)}.", related)


def _is_sum(graph: RuleGraph, working: Sum, steps: list[Step], result: Figure) -> bool:
    """Whether the example offers this number as the answer to these steps, and not as what happens next."""
    plain = [step for step in steps if step.plain]
    multiplied = any("×" in step.text for step in plain)
    scaled = result.part in (Part.REMAINDER, Part.YIELD) and not working.twists.isdisjoint((Twist.HALVE, Twist.DOUBLE))
    if not plain or len(plain) + multiplied + scaled < 2:
        return False
    if not working.twists.isdisjoint((Twist.LIMIT, Twist.SHARE, Twist.SELECT)):
        return False
    if len(working.rolls) == len(plain) and (
        len(plain) > 3 or result.unit or result.value < max(step.plain[0] for step in plain)
    ):
        return False  # a pool, whose dice are counted
    parts = {figure.part for figure in working.figures}
    if result.part is Part.MARGIN:
        return Part.TARGET in parts
    if (
        result.part is Part.REMAINDER
        and parts <= {Part.HARM, Part.CHANGE}
        and not scaled
        and not any(figure.label for figure in working.figures)
    ):
        return False  # nothing to take them from
    names = names_of(result)
    shares_unit = any(names & names_of(figure) for figure in working.figures)
    if any(graph.view(Formulas).giving(name) for name in (result.label, result.unit) if name) and not shares_unit:
        return False
    if result.part in (Part.HARM, Part.CHANGE, Part.HOLDING):
        return multiplied or (Part.SUBTRACT in parts and not working.rolls and result.part is not Part.HOLDING)
    if result.part is Part.TOTAL or shares_unit or result.unit.endswith("die") or result.unit in ANY_UNIT:
        is_damage_roll = (
            result.unit == "damage"
            and Part.TARGET not in parts
            and result.value >= max(roll.value for roll in working.figures)
        )
        return result.part is not Part.OUTCOME or not working.rolls or shares_unit or is_damage_roll
    if result.part is Part.OUTCOME:
        return not working.rolls and (not result.unit or Part.SUBTRACT in parts)
    return not result.unit or result.unit == "%" or not working.rolls


def _is_product(figures: list[Figure], wanted: float) -> bool:
    return any(
        first.value * second.value == wanted > 4
        for first in figures
        for second in figures
        if first is not second
        if first.unit != second.unit and min(first.value, second.value) > 1
    )
