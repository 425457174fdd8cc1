"""Every total that some steps can sensibly be read as giving."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.model.examples import Twist
from hollowlint.model.findings import Related

_MOST_TOTALS = 2000


class Step(NamedTuple):
    """One term of a sum."""

    plain: tuple[float, ...]  # what it adds when read plainly; empty if the plain reading leaves it out
    possible: tuple[float, ...] = ()  # what else it might add
    text: str = ""  # how to show it, if not as a bare number
    source: Related | None = None  # where it was looked up
    guessed: bool = False  # it rests on a rate or a price that may be meant for something else


def optional(*values: float) -> Step:
    """A step that may add any one of these values, take it away, or play no part."""
    return Step((), (0, *values, *(-value for value in values)))


def can_give(steps: Iterable[Step], twists: frozenset[Twist], wanted: float) -> bool:
    totals = {0.0}
    for step in steps:
        choices = _twisted({*step.plain, *step.possible}, twists)
        totals = _twisted({total + choice for total in totals for choice in choices}, twists)
        if len(totals) > _MOST_TOTALS:
            return True
    return any(abs(total - wanted) < 1 for total in totals)


def _twisted(values: set[float], twists: frozenset[Twist]) -> set[float]:
    halves = {rounded(value / 2) for value in values for rounded in (math.floor, math.ceil) if Twist.HALVE in twists}
    return values | halves | {value * 2 for value in values if twists & {Twist.DOUBLE, Twist.CRITICAL}}


def plain_reading(steps: Sequence[Step], wanted: float, twists: Iterable[Twist] = ()) -> tuple[float, str]:
    """The total of the plain steps and their sum written out. One that may go either way goes towards `wanted`."""
    plain = [step for step in steps if step.plain]
    values = min(product(*(step.plain for step in plain)), key=lambda values: abs(sum(values) - wanted))
    pairs = list(zip(plain, values, strict=True))
    opening = next((place for place, value in enumerate(values) if value >= 0), 0)
    pairs.insert(0, pairs.pop(opening))
    terms = [f"{'−' if value < 0 else '+'} {step.text or shown(abs(value))}" for step, value in pairs]
    total, written = sum(values), " ".join(terms).removeprefix("+ ")
    whole = f"({written})" if len(terms) > 1 else written
    scaled = {Twist.HALVE: (total / 2, f"Half of {whole}"), Twist.DOUBLE: (total * 2, f"Twice {whole}")}
    readings = [scaled[twist] for twist in scaled if twist in twists] + [(total, written)] * (
        len(terms) > 1 or "×" in written
    )
    return min(readings, key=lambda reading: abs(reading[0] - wanted), default=(total, written))
