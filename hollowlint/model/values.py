"""Numbers and dice, with what they belong to."""

from dataclasses import dataclass

from hollowlint.model.facts import Fact


@dataclass(frozen=True)
class Quantity(Fact):
    owner: str  # as written
    attribute: str  # its unit or column, as written
    text: str  # the value, as written


@dataclass(frozen=True)
class Ladder(Fact):
    """A run of values, such as 10 / 20 / 30 XP."""

    owner: str
    unit: str
    steps: tuple[float, ...]
