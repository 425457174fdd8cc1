from collections.abc import Iterator

from hollowlint.checks.arithmetic.scenes import Moment, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.costs import Tariff, tariffs
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import RESULTS, Figure, Part, Twist
from hollowlint.model.findings import Kind, Problem, Related, Severity

_PAYMENTS = (*RESULTS, Part.CHANGE, Part.HARM)
_MOST_STEPS = 6


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_rising_cost(graph: RuleGraph) -> Iterator[Problem]:
    """An example pays for several steps of a rising cost, and its total is not theirs.

    The usual slips are to pay for the last step alone, or to charge every step at the first one's price.

    Wrong:
        A skill costs 5 XP times the new rank.

        Mara raises her Lore from 1 to 3 for a total of 20 XP.
    Right:
        A skill costs 5 XP times the new rank.

        Mara raises her Lore from 1 to 3 for a total of 25 XP.
    """
    for moment in graph.view(moments):
        if not moment.now.twists <= {Twist.PERSONAL}:
            continue
        figures = [figure for figure in moment.now.figures if figure.part is not Part.ASIDE]
        for place, paid in enumerate(figures):
            is_payment = paid.unit and paid.part in _PAYMENTS and paid.part is not Part.REMAINDER and not paid.per
            ranks = _ranks(figures[:place], paid) if is_payment else None
            if ranks and (problem := _problem(graph, moment, paid, ranks)):
                yield problem


def _ranks(before: list[Figure], paid: Figure) -> range | None:
    """The ranks bought since the last payment: "from 1 to 3", or a count such as "three successes"."""
    payments = [place for place, figure in enumerate(before) if figure.unit == paid.unit]
    since = before[payments[-1] + 1 :] if payments else before
    if payments and paid.part is Part.TOTAL:
        return None  # a total of all the payments
    if len(since) == 2 and since[0].part is Part.START and since[1].part is Part.YIELD:
        ranks = range(int(since[0].value) + 1, int(since[1].value) + 1)
    elif len(since) == 1 and (since[0].sourced or not since[0].label) and not since[0].signed and since[0].value > 1:
        if since[0].part is Part.YIELD:
            return None  # "raises it to 3", from who knows what
        ranks = range(1, int(since[0].value) + 1)
    else:
        return None
    return ranks if 0 < len(ranks) <= _MOST_STEPS else None


def _problem(graph: RuleGraph, moment: Moment, paid: Figure, ranks: range) -> Problem | None:
    unit = stems(paid.unit)
    priced = [
        tariff for tariff in graph.view(tariffs) if tariff.unit & unit or (not tariff.unit and len(paid.unit) < 4)
    ]
    fitting = [tariff for tariff in priced if all(rank in tariff.steps for rank in ranks)]
    counted = moment.now.figures[moment.now.figures.index(paid) - 1]
    if counted.part is not Part.YIELD:
        fitting = [tariff for tariff in fitting if _counts(tariff, counted, paid)]
    if not fitting:
        return None
    totals = {total for tariff in priced for total in _totals(tariff, ranks)}
    numbers = graph.view(NamedNumbers)
    mentions = [mention for working in (moment.now, *moment.paragraph) for mention in working.mentions]
    prices = {0.0}
    for key in (counted.unit, counted.label, *(mention.key for mention in mentions)):
        rules = [
            each
            for each in (*numbers.effects(key), *numbers.rates(key))
            if each.unit & unit and not _is_step(each.near)
        ]
        cells = [
            cell for row in numbers.profiles(key) for cell in row.figures if stems(f"{cell.unit} {cell.label}") & unit
        ]
        prices.update([each.value.low for each in rules], [cell.value for cell in cells])
        ranked = {cell.value for row in numbers.profiles(key) for cell in row.figures} if not cells else set()
        prices.update(tariff.steps[rank] for tariff in priced for rank in ranked if rank in tariff.steps)
    if len(ranks) == 1 and paid.part is Part.TOTAL:  # a total of one step has some other part
        prices.update(price for tariff in priced for price in tariff.steps.values())
    flat = {price * len(ranks) for price in prices}
    if paid.value in flat or any(paid.value - price in totals for price in prices | flat):
        return None
    best = min(fitting, key=lambda tariff: abs(sum(tariff.steps[rank] for rank in ranks) - paid.value))
    steps = [best.steps[rank] for rank in ranks]
    if not is_slip(sum(steps), paid.value) and paid.value not in steps:
        return None
    workings = {_written([tariff.steps[rank] for rank in ranks]): tariff.span for tariff in reversed([best, *fitting])}
    shortlist = list(workings.items())[::-1] if len(workings) <= 2 else [(_written(steps), best.span)]
    message = f"By the book's costs this is {' or '.join(text for text, _ in shortlist)}, not {shown(paid.value)}."
    return Problem(paid.span, message, tuple(Related(span, "the costs") for _, span in shortlist))


def _written(steps: list[float]) -> str:
    return " + ".join(map(shown, steps)) + (f" = {shown(sum(steps))}" if len(steps) > 1 else "")


def _counts(tariff: Tariff, counted: Figure, paid: Figure) -> bool:
    """Whether a count is of this tariff's steps. "Three rations" are not three ranks."""
    if not counted.unit:
        return paid.part is Part.TOTAL
    return not tariff.words.isdisjoint(stems(counted.unit))


def _is_step(near: frozenset[str]) -> bool:
    return any("#" in word for word in near)


def _totals(tariff: Tariff, ranks: range) -> Iterator[float]:
    """A table may give the cost of leaving a rank, or a running total."""
    steps = tariff.steps
    for shift in (0, -1) if ranks.start > 1 else (0, 1):
        if all(rank + shift in steps for rank in ranks):
            yield sum(steps[rank + shift] for rank in ranks)
    if tariff.is_running_total and ranks[-1] in steps:
        yield steps[ranks[-1]] - steps.get(ranks.start - 1, 0)
