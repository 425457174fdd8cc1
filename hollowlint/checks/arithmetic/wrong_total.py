from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from hollowlint.checks.arithmetic.operands import ANY_UNIT, steps_in
from hollowlint.checks.arithmetic.readings import Step, can_give, plain_reading
from hollowlint.checks.arithmetic.scenes import Moment, moments
from hollowlint.checks.arithmetic.scope import HARMS, SCALINGS, Scope, names_of
from hollowlint.checks.arithmetic.tolerance import is_slip, rounds_to, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.formulas import Formulas
from hollowlint.graph.named_numbers import NamedNumbers
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import RESULTS, Figure, Mention, Part, Twist
from hollowlint.model.facts import Stance
from hollowlint.model.findings import Kind, Problem, Severity

_CLOSING = (Part.HARM, Part.CHANGE, Part.HOLDING)  # these may be results when they end a sentence


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_total(graph: RuleGraph) -> Iterator[Problem]:
    """The numbers in a worked example do not come to the result that it gives.

    Readers learn a rule from its example. This is reported only when no sensible reading of the example's numbers,
    and of those that the book gives to the things it names, comes to the result. It is a note when the sum rests on a
    rate from elsewhere in the book, or when something with no number happens on the way.

    Wrong:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 11.
    Right:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 9.
    """
    for moment in graph.view(moments):
        if moment.now.twists.isdisjoint((Twist.LIMIT, Twist.WRITTEN)):
            for result in moment.now.figures:
                if _may_be_result(moment, result):
                    scope = Scope(moment, result)
                    yield from filter(None, [_wrong_fraction(scope) or _wrong_steps(graph, scope)])


def _may_be_result(moment: Moment, figure: Figure) -> bool:
    now = moment.now
    if figure.part is Part.OUTCOME and now.evidence.stance is Stance.RULE and Twist.PERSONAL not in now.twists:
        return False
    return figure.part in RESULTS or (figure is now.figures[-1] and (figure.part in _CLOSING or figure.per == "each"))


def _problem(result: Figure, written: str, expected: float, steps: Sequence[Step] = ()) -> Problem | None:
    if expected < 0 or rounds_to(expected, result.value) or not is_slip(expected, result.value):
        return None
    related = tuple(step.source for step in steps if step.plain and step.source)
    return Problem(result.span, f"{written} comes to {shown(expected)}, not {shown(result.value)}.", related)


def _wrong_fraction(scope: Scope) -> Problem | None:
    """A share of something, or a percentage of it, added or taken off."""
    result = scope.result
    if len(scope.figures) != 2:
        return None
    part, whole = sorted(scope.figures, key=lambda figure: (figure.unit != "%", figure.value))
    size, count = shown(whole.value), shown(part.value)
    if Twist.SHARE in scope.twists and result.per == "each" and part.value > 1:
        return _problem(result, f"{size} ÷ {count}", whole.value / part.value)
    if part.unit != "%" or whole.unit == "%" or not whole.unit or result.unit not in ("", *whole.unit.split()):
        return None
    cut = whole.value * abs(part.value) / 100
    readings = {
        f"{count}% of {size}": cut,
        f"{size} − {count}%": whole.value - cut,
        f"{size} + {count}%": whole.value + cut,
    }
    written = min(readings, key=lambda reading: abs(readings[reading] - result.value))
    return _problem(result, written, readings[written]) if result.value != whole.value else None


def _wrong_steps(graph: RuleGraph, scope: Scope) -> Problem | None:
    result = scope.result
    if not scope.figures or not _offers_a_sum(graph, scope):
        return None
    steps = steps_in(graph.view(NamedNumbers), scope)
    if not steps or not _is_working(scope, [step for step in steps if step.plain]):
        return None
    if can_give(steps, scope.twists, result.value) or _is_given(scope):
        return None
    expected, written = plain_reading(steps, result.value, scope.moment.now.twists)
    if any(figure.value == expected and not figure.label for figure in scope.figures[1:]):
        return None  # the example gave this answer, and has gone on to something else
    problem = _problem(result, written, abs(expected) if result.part is Part.MARGIN else expected, steps)
    return replace(problem, severity=Severity.NOTE) if problem and _is_doubtful(scope, steps) else problem


def _is_doubtful(scope: Scope, steps: Sequence[Step]) -> bool:
    """Whether a step is guessed, or something with no number comes between the last step and the result."""
    now = scope.moment.now
    before = now.items[: now.items.index(scope.result)]
    if any(figure.per for figure in now.figures):
        before = ()  # "so the day costs" only names what the rate is for
    elif scope.figures[0] in before:
        before = before[before.index(scope.figures[-1]) :]
    givers = [item for item, after in pairwise(before) if isinstance(after, Figure) and after.part is Part.ADD]
    events = [item for item in before if isinstance(item, Mention) and item.is_thing and not item.owns]
    events = [event for event in events if event not in givers or scope.figures[0] in now.items]
    return len(events) > sum(bool(step.source) for step in steps) or any(step.guessed for step in steps)


def _offers_a_sum(graph: RuleGraph, scope: Scope) -> bool:
    """Whether the example offers this number as an answer, and not as what happens next."""
    result, parts = scope.result, scope.parts
    if scope.twists & {Twist.LIMIT, Twist.SHARE}:
        return False
    if Twist.SELECT in scope.twists and (scope.figures[0].part is not Part.KEPT or len(scope.rolls) < 2):
        return False
    if result.per and not any(figure.per == result.per != "each" for figure in scope.figures):
        return False
    if Twist.EACH in scope.moment.now.twists and not any(figure.per for figure in scope.moment.now.figures):
        return False  # something is multiplied, but what?
    if any(isinstance(item, Mention) and item.part is Part.WITH and not item.marked for item in scope.after[:1]):
        return False  # "thanks to her vest"
    shares_unit = any(names_of(result) & names_of(figure) for figure in scope.figures)
    if not shares_unit and any(graph.view(Formulas).giving(name) for name in (result.label, result.unit)):
        return False  # the formula will have parts that the example leaves out
    is_damage_roll = result.unit in HARMS and Part.TARGET not in parts and Part.ADD in parts
    is_damage_roll = is_damage_roll and result.value >= max(figure.value for figure in scope.figures)
    if result.part in _CLOSING:
        near = scope.moment.now.figures[-2:-1]
        follows_a_step = result.part is Part.HOLDING and any(each.part in (Part.ADD, Part.SUBTRACT) for each in near)
        is_reduced = Part.SUBTRACT in parts and not scope.rolls and result.part is not Part.HOLDING
        is_product = any(figure.per and figure.unit in (result.unit, "") for figure in scope.figures)
        return (follows_a_step and not result.label) or is_reduced or is_damage_roll or is_product
    if result.part is Part.REMAINDER:
        has_stock = scope.base.part is not Part.CHANGE and not parts <= {Part.HARM, Part.CHANGE}
        return has_stock or bool(scope.twists & SCALINGS)
    if result.part is Part.OUTCOME and scope.rolls:
        return shares_unit or is_damage_roll
    if result.part is Part.TOTAL or shares_unit or result.unit in (*ANY_UNIT, "%", "") or result.unit.endswith("die"):
        return True
    return Part.SUBTRACT in parts if result.part is Part.OUTCOME else not scope.rolls


def _is_working(scope: Scope, plain: list[Step]) -> bool:
    """Whether the plain steps amount to a sum at all."""
    result = scope.result
    multiplied = any("×" in step.text for step in plain)
    scaled = result.part in RESULTS and bool(scope.moment.now.twists & SCALINGS)
    if not plain or len(plain) + multiplied + scaled < 2:
        return False
    if len(scope.rolls) < len(plain):
        return True
    # The dice of a pool are counted, not added.
    return len(plain) <= 3 and not result.unit and result.value >= max(roll.value for roll in scope.rolls)


def _is_given(scope: Scope) -> bool:
    """The result repeats a die, or is a product that the example does not spell out."""
    wanted = scope.result.value
    pairs = [(a.value, b.value) for a, b in permutations(scope.figures, 2) if a.unit != b.unit and not scope.rolls]
    return any(roll.value == wanted for roll in scope.rolls) or any(a * b == wanted and min(a, b) > 1 for a, b in pairs)
