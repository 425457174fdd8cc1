"""Values worked out from other values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.tokens import Dice


class Input(NamedTuple):
    key: str
    text: str


class Operation(NamedTuple):
    operator: str  # one of + − × ÷
    left: "Expression"
    right: "Expression"


Expression = float | Dice | Input | Operation


def leaves(expression: Expression) -> Iterator[float | Dice | Input]:
    if isinstance(expression, Operation):
        yield from leaves(expression.left)
        yield from leaves(expression.right)
    else:
        yield expression


@dataclass(frozen=True)
class Formula(Fact):
    name: str  # what it gives, as written
    text: str  # its right-hand side, as written
    inputs: tuple[str, ...]  # the keys of the terms in it
    condition: str = ""  # when it applies, as written
    expression: Expression = 0.0
    rounding: str = ""  # "down", "up" or not stated
    rolled: bool = False  # a pool or a roll, not a fixed value
    named: bool = True  # false when `name` is only the heading or entry that it stands under
