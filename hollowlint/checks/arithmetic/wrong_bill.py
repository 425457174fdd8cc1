from collections.abc import Iterator

from hollowlint.checks.arithmetic.operands import RESULTS
from hollowlint.checks.arithmetic.readings import Step, can_give, optional, plain_reading
from hollowlint.checks.arithmetic.scenes import Moment, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Figure, Mention, Part, Profile, Twist
from hollowlint.model.findings import Kind, Problem, Related, Severity

_BILLS = (*RESULTS, Part.CHANGE, Part.HARM)


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_bill(graph: RuleGraph) -> Iterator[Problem]:
    """The cost, weight or time of several things is not what the book's tables and rates make it.

    Prices change in the table and stay as they were in the shopping lists.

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
            if alone and not bill.per and (problem := _problem(numbers, moment, bill)):
                yield problem


def _problem(numbers: NamedNumbers, moment: Moment, bill: Figure) -> Problem | None:
    items = list(moment.now.items[: moment.now.items.index(bill)])
    steps = _steps(numbers, items, bill)
    if not any(step.plain for step in steps) and moment.paragraph and bill is moment.now.figures[-1]:
        items = [*moment.paragraph[0].items, *items]
        steps = _steps(numbers, items, bill)
    purses = [item for item in items if isinstance(item, Figure) and item.unit == bill.unit]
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
    return Problem(
        bill.span, f"By the book's figures, {written} comes to {shown(expected)}, not {shown(bill.value)}.", related
    )


def _steps(numbers: NamedNumbers, items: list[Figure | Mention], bill: Figure) -> list[Step]:
    """A count goes with the name after it, as in "three coils of rope", or with a rate, as in "days per league"."""
    counts = [item for item in items if isinstance(item, Figure) and item.unit != bill.unit]
    steps, count, seen = [], 1.0, set()
    for item in items:
        if isinstance(item, Figure):
            count = item.value
        key = item.key if isinstance(item, Mention) else f"{item.unit} {item.label}".strip()
        exact = _prices(numbers.profiles(key), bill)
        prices = [price for price in exact or _prices(numbers.alike(key), bill) if price[1].span not in seen]
        if not prices and isinstance(item, Figure) and (rated := _at_a_rate(numbers, item, bill)):
            steps.append(rated)
            count = 1
            continue
        if not prices:
            if isinstance(item, Figure) and item.unit != bill.unit and item.part is not Part.ASIDE:
                steps.append(optional(item.value))
            elif isinstance(item, Mention) and item.listed and any(step.plain for step in steps):
                return []  # something in the list has no price
            count = count if isinstance(item, Figure) else 1
            continue
        row, cell = prices[0]
        if " per " in cell.label:
            count = next(
                (each.value for each in counts if stems(each.unit) & stems(cell.label.partition(" per ")[2])), 0
            )
        possible = tuple(price.value * times for _, price in prices for times in (count, 1, 0))
        if count and len({price.value for _, price in prices}) == 1:
            bundled = any(character.isdigit() for character in row.name) or "(" in row.name or "," in row.name
            count = 1 if bundled and " per " not in cell.label else count
            text = f"{shown(count)} × {shown(cell.value)}" if count != 1 else shown(cell.value)
            others = possible if bundled or not exact else ()
            steps.append(Step((count * cell.value,), others, f"{text} for {row.name}", Related(cell.span, row.name)))
            seen.add(cell.span)
        else:
            steps.append(Step((), possible))
        count = 1
    return steps


def _at_a_rate(numbers: NamedNumbers, count: Figure, bill: Figure) -> Step | None:
    """A count of something that a rule prices: "repairs cost 100 marks per point"."""
    if count.unit in ("", bill.unit) or count.part in (Part.ASIDE, Part.TARGET) or count.per or count.signed:
        return None
    rules = [
        *numbers.rates(count.label if count.unit == "point" else count.unit),
        *(rule for rule in numbers.effects(count.label or count.unit) if rule.rate == "point"),
    ]
    rates = {
        rule.value.low: rule
        for rule in rules
        if rule.rate and rule.unit & stems(bill.unit) and rule.value.low == rule.value.high
    }
    if len(rates) != 1:
        return Step((), (0, *(count.value * rate for rate in rates))) if rates else None
    ((rate, rule),) = rates.items()
    return Step((count.value * rate,), (), f"{shown(count.value)} × {shown(rate)}", Related(rule.span, "the rate"))


def _prices(rows: list[Profile], bill: Figure) -> list[tuple[Profile, Figure]]:
    unit = bill.unit.split()[0]
    return [
        (row, cell)
        for row in rows
        for cell in row.figures
        if row.is_row and (cell.unit == unit or (not cell.unit and unit in cell.label.partition(" per ")[0].split()))
    ]
