"""Values worked out from other values."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.tokens import Dice

_LARGEST = 1e18


class Input(NamedTuple):
    key: str
    text: str


class Operation(NamedTuple):
    operator: str  # one of + − × ÷
    left: "Expression"
    right: "Expression"


Expression = float | Dice | Input | Operation


def apply(operator: str, left: float, right: float) -> float:
    """Always finite, so that the result can be rounded."""
    results = {"+": left + right, "−": left - right, "×": left * right, "÷": left / right if right else 0}
    return max(min(results[operator], _LARGEST), -_LARGEST)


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
    excepts: bool = False  # it is put forward as an exception, or stands in the entry of something else
    instead: bool = False  # "if ready, roll A + B instead": an exception, or one of the rule's own cases
    setting: str = ""  # the key of the words that lead up to it, which may say which case it is
    is_base: bool = False  # it gives only where a value starts
    impersonal: bool = False  # it speaks of "its" value, as of a monster or a ship


@dataclass(frozen=True)
class Recipe(Fact):
    """A formula with no name of its own: "the foe loses Vigour equal to Damage plus Margin"."""

    formula: Formula


@dataclass(frozen=True)
class Equation(Fact):
    """A sum written out beside its answer. `span` is the answer."""

    working: str  # as written
    stated: float
    readings: tuple[float, ...]  # what the working may come to, the usual reading first
    certain: bool  # an equals sign joins the two, and their units agree


class Measure(StrEnum):
    AVERAGE = "average"
    LOWEST = "lowest"
    HIGHEST = "highest"


@dataclass(frozen=True)
class DiceFigure(Fact):
    """A number given as the average or an extreme of some dice. `span` is the number."""

    dice: str  # as written
    measure: Measure
    stated: float
    exact: float
    layout: str = ""  # how a bare pair such as "7 (2d6)" is set; empty when words say what the number is


@dataclass(frozen=True)
class Odds(Fact):
    """A stated chance. `span` is the chance."""

    event: str  # as written
    text: str
    stated: float  # from 0 to 1
    exact: float
    leeway: float  # how far a writer who rounds may be out


@dataclass(frozen=True)
class BrokenPattern(Fact):
    """The one cell of a table that does not follow from the others as its neighbours do."""

    stated: float
    expected: float
    working: str
    declared: bool  # a header or row key, such as "Total", says that the cell is derived
