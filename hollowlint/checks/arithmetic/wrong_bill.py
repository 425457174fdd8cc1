from collections import Counter
from collections.abc import Iterator

from hollowlint.checks.arithmetic.readings import Step, can_give, plain_reading
from hollowlint.checks.arithmetic.scenes import Moment, figures_in, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.costs import Costs
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.examples import RESULTS, Figure, Item, Mention, Part, Profile, Twist
from hollowlint.model.findings import Kind, Problem, Related, Severity

_NOTHING = Step((), (0,))
_BILLS = (*RESULTS, Part.ADD, Part.CHANGE, Part.HARM)


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_bill(graph: RuleGraph) -> Iterator[Problem]:
    """The cost, weight or time of several things is not what the book's tables and rates make it.

    Prices change in the table and stay as they were in the shopping lists. A bill that rests on a rate from the
    prose, or that names something with no price, gets a note.

    Wrong:
        | Item | Cost |
        |---|---|
        | Rope | 5 sp |
        | Lamp | 12 sp |

        A lamp and two ropes come to 24 sp.
    Right:
        | Item | Cost |
        |---|---|
        | Rope | 5 sp |
        | Lamp | 12 sp |

        A lamp and two ropes come to 22 sp.
    """
    numbers = graph.view(NamedNumbers)
    for moment in graph.view(moments):
        if not moment.now.twists.isdisjoint((Twist.WRITTEN, Twist.SHARE, Twist.LIMIT)):
            continue
        bills = [figure for figure in moment.now.figures if figure.unit and figure.part in _BILLS]
        for bill in bills:
            alone = sum(other.unit == bill.unit for other in bills) == 1
            if alone and not bill.per and (problem := _problem(numbers, moment, bill)) and not _rises(graph, bill):
                yield problem


def _rises(graph: RuleGraph, bill: Figure) -> bool:
    """Whether a bill is the first few steps of a rising cost, to which a flat rate is the exception."""
    tariffs = graph.view(Costs).in_unit(bill.unit)
    return any(bill.value == sum(tariff.prices(range(1, steps + 1))) for tariff in tariffs for steps in (2, 3, 4))


def _problem(numbers: NamedNumbers, moment: Moment, bill: Figure) -> Problem | None:
    items = list(moment.now.items[: moment.now.items.index(bill)])
    steps = _steps(numbers, items, bill)
    if not any(step.plain for step in steps) and moment.paragraph and len(moment.now.figures) == 1:
        items = [*moment.paragraph[0].items, *items]
        steps = _steps(numbers, items, bill)
    purses = [item for item in items if isinstance(item, Figure) and item.unit == bill.unit]
    if bill.part is Part.REMAINDER and not purses:
        purses = [figure for figure in figures_in(moment.paragraph) if figure.unit == bill.unit]
    plain = [step for step in steps if step.plain]
    if len(plain) + any("×" in step.text for step in plain) < 2 or len(plain) > 12:
        return None
    if bill.part is Part.REMAINDER and len(purses) == 1:
        spent = [
            step._replace(plain=tuple(-each for each in step.plain), possible=tuple(-each for each in step.possible))
            for step in steps
        ]
        steps = [Step((purses[0].value,)), *spent]
    elif purses or bill.part is Part.REMAINDER:
        return None  # the example gives prices of its own
    expected, written = plain_reading(steps, bill.value)
    if not is_slip(expected, bill.value) or can_give(steps, moment.now.twists, bill.value):
        return None
    related = tuple(step.source for step in plain if step.source)
    message = f"By the book's figures, {written} comes to {shown(expected)}, not {shown(bill.value)}."
    return Problem(bill.span, message, related, severity=Severity.NOTE if any(step.guessed for step in steps) else None)


def _steps(numbers: NamedNumbers, items: list[Item], bill: Figure) -> list[Step]:
    """A count goes with the name after it, as in "three coils of rope". Empty if a listed thing has no price."""
    counts = [
        item for item in items if isinstance(item, Figure) and item.unit != bill.unit and item.part is not Part.ASIDE
    ]
    steps: list[Step] = []
    seen: set[Profile] = set()
    count = 1.0
    for item in items:
        count = item.value if item in counts and isinstance(item, Figure) else count
        key = item.key if isinstance(item, Mention) else f"{item.unit} {item.label}".strip()
        exact = _prices(numbers.profiles(key), bill)
        prices = exact or _prices(numbers.alike(key), bill)
        if prices and seen.isdisjoint(prices):
            seen.update(prices if len(prices) == 1 else ())
            steps.append(_priced(prices, count, counts, sure=bool(exact)))
        elif isinstance(item, Figure) and item in counts:
            steps.append(_at_a_rate(numbers, item, bill) or _NOTHING)
            continue
        elif not prices and isinstance(item, Mention) and any(step.plain for step in steps):
            if item.listed:
                return []
            steps.append(_NOTHING._replace(guessed=item.is_thing))  # "…from a friend", "…and a week of food"
        count = 1
    return _from_one_chapter(steps)


def _from_one_chapter(steps: list[Step]) -> list[Step]:
    """The buyer's own name may head a row somewhere else, such as a table of starting funds."""
    files = Counter(step.source.span.path for step in steps if step.source)
    strays = {path for path, count in files.items() if count == 1 and files.total() > 2 and len(files) == 2}
    return [Step((), (0, *step.plain)) if step.source and step.source.span.path in strays else step for step in steps]


def _priced(prices: dict[Profile, Figure], count: float, counts: list[Figure], sure: bool) -> Step:
    row, cell = next(iter(prices.items()))
    if per := stems(cell.label.partition(" per ")[2]):  # "days per league"
        times = [each.value for each in counts if stems(each.unit) & per]
        if not times:
            return _NOTHING
        count = times[0] * (count if count != times[0] else 1)
    possible = tuple(price.value * times for price in prices.values() for times in (count, 1, 0))
    if len({price.value for price in prices.values()}) > 1:
        return Step((), possible)
    is_bundle = any(word.isdecimal() for word in key_of(row.name).split())  # "Candles (5)"
    count = 1 if is_bundle and shown(count) in key_of(row.name).split() else count
    text = f"{shown(count)} × {shown(cell.value)}" if count != 1 else shown(cell.value)
    others = possible if is_bundle else () if sure else (0,)
    return Step((count * cell.value,), others, f"{text} for {row.name}", Related(cell.span, row.name))


def _at_a_rate(numbers: NamedNumbers, count: Figure, bill: Figure) -> Step | None:
    """A count of something that a rule prices: "repairs cost 100 marks per point"."""
    if count.unit in ("", bill.unit) or count.part in (Part.ROLL, Part.TARGET) or count.per or count.signed:
        return None
    worths = numbers.rates(count.label if count.unit == "point" else count.unit)
    rates = {rate.amount: rate for rate in worths if rate.per and rate.unit & stems(bill.unit)}
    if len(rates) != 1:
        return Step((), (0, *(count.value * amount for amount in rates))) if rates else None
    (rate,) = rates.values()
    text = f"{shown(count.value)} × {shown(rate.amount)}"
    return Step((count.value * rate.amount,), (), text, Related(rate.span, "the rate"), guessed=True)


def _prices(rows: list[Profile], bill: Figure) -> dict[Profile, Figure]:
    unit = bill.unit.split()[0]
    return {
        row: cell
        for row in rows
        for cell in row.figures
        if row.is_row and (cell.unit == unit or (not cell.unit and unit in cell.label.partition(" per ")[0].split()))
    }
