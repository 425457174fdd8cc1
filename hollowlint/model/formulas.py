"""Values worked out from other values."""

from dataclasses import dataclass

from hollowlint.model.facts import Fact


@dataclass(frozen=True)
class Formula(Fact):
    name: str  # what it gives, as written
    text: str  # its right-hand side, as written
    inputs: tuple[str, ...]  # the keys of the terms in it
    condition: str = ""  # when it applies, as written
