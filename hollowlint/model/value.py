"""The one value that a statement gives, and whether two values agree."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import isinf
from typing import NamedTuple

from hollowlint.model.formulas import Expression, Input, leaves, may_be_one, terms_of
from hollowlint.model.source import Span
from hollowlint.model.tokens import Dice


class Scale(StrEnum):
    PLAIN = "number"
    PERCENT = "percentage"
    TIMES = "frequency"  # "twice"
    SECONDS = "duration"


@dataclass(frozen=True, slots=True)
class Number:
    """An interval, which for a plain number has one point. An open end is infinite."""

    low: float
    high: float
    scale: Scale = Scale.PLAIN

    @classmethod
    def of(cls, number: float, scale: Scale = Scale.PLAIN) -> "Number":
        return cls(number, number, scale)

    @property
    def is_open(self) -> bool:
        return isinf(self.high - self.low)


@dataclass(frozen=True, slots=True)
class Ladder:
    """A run of values, one for each tier or repetition: "10 / 20 / 30"."""

    steps: tuple[Number | Dice, ...]


@dataclass(frozen=True, slots=True)
class Formula:
    """Two are equal when they multiply out alike, however they are written."""

    expression: Expression = field(compare=False)
    rounding: str = ""  # "down", "up" or not stated
    terms: frozenset[tuple[tuple[str, ...], float]] = field(init=False)

    def __post_init__(self) -> None:
        terms = ((names, round(factor, 3)) for names, factor in terms_of(self.expression).items() if factor)
        object.__setattr__(self, "terms", frozenset(terms))

    @property
    def inputs(self) -> list[Input]:
        return [leaf for leaf in leaves(self.expression) if isinstance(leaf, Input)]


class Member(NamedTuple):
    name: str
    key: str
    span: Span
    gloss: str = ""  # what the list says about it


@dataclass(frozen=True, slots=True)
class Members:
    """A set or a track, or a part of one. A bare count has a size and no members."""

    members: tuple[Member, ...]
    size: int | None = None  # as stated; or as listed, where the book says that there are no others
    closed: bool = False  # the book says that these are all
    ordered: bool = False
    counted_at: Span | None = None  # the words that state the size
    inline: bool = False  # within one sentence, as against one member to a line, a row or a section
    sample: bool = False  # it says that there are others: "such as"
    places: tuple[int, ...] = ()  # the number that each member is given, from 1; -1 is the last place
    apart: int = 0  # of two members, how many steps are said to lead from one to the other

    @property
    def is_labelled(self) -> bool:
        """It is one name, which is only said to be of the set: "its blessing, Fair Wind"."""
        return len(self.members) == 1 and self.inline and not self.places

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(member.key for member in self.members)

    @property
    def are_names(self) -> bool:
        return all(member.name[:1].isupper() for member in self.members)


@dataclass(frozen=True, slots=True)
class Named:
    """Another thing of the book, such as a spell's school."""

    key: str


Value = Number | Dice | Ladder | Formula | Members | Named | bool
_SORTS = {Members: "set", Named: "name", bool: "truth"}


def sort_of(value: Value) -> str:
    """Values of different sorts say different things, and are never compared."""
    if isinstance(value, Number):
        return value.scale
    return _SORTS.get(type(value)) or type(value).__name__.lower()


def agree(one: Value, other: Value) -> bool:
    """Of two values of one sort."""
    if isinstance(one, Number) and isinstance(other, Number):  # by far the commonest, and `match` is slow
        return _within(one, other) or _within(other, one) or one == other
    match one, other:
        case Ladder(steps=first_steps), Ladder(steps=second_steps):
            return all(map(agree, first_steps, second_steps))
        case Members() as listed, Members() as relisted:
            return _same_set(listed, relisted)
        case Formula() as formula, Formula() as restated:
            return not _is_miscopy(formula, restated)
        case Named(key=first_name), Named(key=second_name):  # a caption names it among other words
            return f" {first_name} " in f" {second_name} " or f" {second_name} " in f" {first_name} "
    return one == other


def _is_miscopy(one: Formula, other: Formula) -> bool:
    """A factor, a name or the rounding differs. A formula that only has more parts may just be more complete."""
    own, theirs = dict(one.terms - other.terms), dict(other.terms - one.terms)
    if not own or not theirs:
        return own == theirs and {one.rounding, other.rounding} == {"down", "up"}
    if not own.keys().isdisjoint(theirs):
        return True
    vague = {each.id for each in one.inputs + other.inputs if not each.is_term}
    pairs = [(first, second) for names in own for first in names for others in theirs for second in others]
    alike = (may_be_one(*pair) or set(pair[0].split()) & set(pair[1].split()) or vague & set(pair) for pair in pairs)
    return bool(pairs) and len(one.terms) == len(other.terms) and not any(alike)


def _within(point: Number, interval: Number) -> bool:
    """A number agrees with a range that holds it, but with "15 or more" only if it is 15."""
    if point.low != point.high:
        return point.low == interval.low and point.is_open
    return point.low in (interval.low, interval.high) or (
        interval.low < point.low < interval.high and not interval.is_open
    )


def _same_set(one: Members, other: Members) -> bool:
    if not (one.members and other.members):
        return (one.size or len(one.members)) == (other.size or len(other.members))
    return one.keys == other.keys if one.ordered and other.ordered else set(one.keys) == set(other.keys)
