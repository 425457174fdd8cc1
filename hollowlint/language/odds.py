"""The exact odds of a plain roll."""

from fractions import Fraction
from functools import cache

from hollowlint.model.tokens import Dice

_MOST_DICE = 10
_MOST_OUTCOMES = 1000
_JOINED = (66, 666)  # read digit by digit


@cache
def distribution(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total, lowest first. Empty for dice that are not simply added, or too many to work out."""
    if not 0 < dice.number * dice.sides <= _MOST_OUTCOMES or dice.number > _MOST_DICE or dice.sides in _JOINED:
        return {}
    # It is slow to import, and few books state odds.
    import icepool  # type: ignore[import-untyped]

    roll = dice.number @ icepool.d(dice.sides) + dice.modifier
    return {total: Fraction(ways, roll.denominator()) for total, ways in roll.items()}


def chance_of(dice: Dice, low: float, high: float) -> float:
    """Of a total from `low` to `high`."""
    return float(sum(chance for total, chance in distribution(dice).items() if low <= total <= high))
