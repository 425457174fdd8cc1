from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.checks.arithmetic.scenes import Moment, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.costs import Costs, Tariff
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Figure, Part, Twist
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.source import Span

_PAYMENTS = (Part.TOTAL, Part.YIELD, Part.OUTCOME, Part.CHANGE, Part.HARM)
_MOST_STEPS = 6


class _Purchase(NamedTuple):
    ranks: Sequence[int]
    noun: str  # what the example calls a step, or "" if it raises something by name
    is_exact: bool = True  # false for "raises it to 3", which may be one step or several


class _Bill(NamedTuple):
    prices: tuple[float, ...]
    source: Span

    def __str__(self) -> str:
        return " + ".join(map(shown, self.prices)) + (f" = {shown(sum(self.prices))}" if len(self.prices) > 1 else "")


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
        since: list[Figure] = []
        for figure in moment.now.figures if moment.now.twists <= {Twist.PERSONAL, Twist.EACH} else ():
            is_payment = since and figure.unit and figure.part in _PAYMENTS and not figure.per
            if is_payment and (purchase := _purchase(since, figure)):
                yield from filter(None, [_problem(graph, moment, purchase, figure)])
            if figure.part is not Part.ASIDE:
                since = [] if is_payment else [*since, figure]


def _purchase(figures: list[Figure], paid: Figure) -> _Purchase | None:
    first, last = figures[0], figures[-1]
    if any(figure.signed or figure.unit == paid.unit or not 0 <= figure.value <= 20 for figure in figures):
        return None
    if [figure.part for figure in figures] == [Part.START, Part.YIELD]:
        return _Purchase(range(int(first.value) + 1, int(last.value) + 1), "")
    if len(figures) > 1:  # "a Tier 1 and a Tier 2 talent"
        is_list = first.label and all(figure.label == first.label and figure.part is Part.PLAIN for figure in figures)
        return _Purchase([int(figure.value) for figure in figures], first.label) if is_list else None
    if first.part is Part.YIELD:
        return _Purchase([int(first.value)], "", is_exact=False)
    is_count = first.value > 1 and (first.sourced or not first.label) and (first.unit or paid.part is Part.TOTAL)
    return _Purchase(range(1, int(first.value) + 1), first.unit) if is_count else None


def _problem(graph: RuleGraph, moment: Moment, purchase: _Purchase, paid: Figure) -> Problem | None:
    if not 0 < len(purchase.ranks) <= _MOST_STEPS:
        return None
    is_one_of_several = sum(figure.unit == paid.unit for figure in moment.now.figures) > 1
    if is_one_of_several and purchase.noun:
        return None  # "three pushes cost 3, 4 and 5"
    tariffs = graph.view(Costs).in_unit(paid.unit)
    bills = _with_a_ranked_thing(graph, moment, purchase, tariffs)
    if bills:
        if is_one_of_several:
            return None  # the example lists the parts
        explained = {sum(bill.prices) for bill in bills}
        explained.update(price for bill in bills for price in bill.prices if paid.part is not Part.TOTAL)
    elif purchase.is_exact:
        about = [tariff for tariff in tariffs if not purchase.noun or tariff.words & stems(purchase.noun)]
        bills = [_Bill(prices, tariff.span) for tariff in about if (prices := tariff.prices(purchase.ranks))]
        explained = _other_readings(graph, moment, purchase, paid, tariffs) if bills else set()
    if not bills or paid.value in explained:
        return None
    bills = sorted({bill.prices: bill for bill in bills}.values(), key=lambda bill: abs(sum(bill.prices) - paid.value))
    if not is_slip(sum(bills[0].prices), paid.value) and paid.value not in bills[0].prices:
        return None
    message = f"By the book's costs this is {' or '.join(map(str, bills[:2]))}, not {shown(paid.value)}."
    return Problem(paid.span, message, tuple(Related(bill.source, "the costs") for bill in bills[:2]))


def _with_a_ranked_thing(graph: RuleGraph, moment: Moment, purchase: _Purchase, tariffs: list[Tariff]) -> list[_Bill]:
    """A Tier 2 talent that raises a stat is paid for on one tariff, and the stat on another."""
    told = (moment.now, *moment.paragraph[:1])
    ranked = [graph.view(Costs).rank_of(mention.key) for working in told for mention in working.mentions]
    rank = next(filter(None, ranked), None)
    if not rank or purchase.noun or len(purchase.ranks) > 1:
        return []
    own = [tariff for tariff in tariffs if tariff.words & stems(rank.scale)]
    return [
        _Bill((*price, *steps), other.span)
        for tariff in own
        if (price := tariff.prices([rank.place]))
        for other in tariffs
        if other not in own and (steps := other.prices(purchase.ranks))
    ]


def _other_readings(
    graph: RuleGraph, moment: Moment, purchase: _Purchase, paid: Figure, tariffs: list[Tariff]
) -> set[float]:
    """Any tariff in the same unit, a flat price for each step, or either with the price of something else named."""
    mentions = [mention.key for working in (moment.now, *moment.paragraph) for mention in working.mentions]
    numbers = graph.view(NamedNumbers)
    extras = {0.0, *(price for key in (purchase.noun, *mentions) for price in numbers.prices(key, paid.unit))}
    if len(purchase.ranks) == 1 and paid.part is Part.TOTAL:  # a total of one step has some other part
        extras.update(price for tariff in tariffs for price in tariff.steps.values())
    flat = {price * len(purchase.ranks) for price in extras}
    totals = {total for tariff in tariffs for total in tariff.totals(purchase.ranks)}
    return flat | {total + extra for total in totals for extra in extras | flat}
