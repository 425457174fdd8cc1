"""The numbers of worked examples, stat blocks and sample characters."""

from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span

DAMAGE = frozenset({"damage", "dam", "dmg"})


class Figure(NamedTuple):
    value: float
    text: str  # with its label or unit
    span: Span  # of the number
    label: str = ""  # the id of "Might" in "Might 3"
    unit: str = ""  # the id of "Wounds" in "3 Wounds"
    signed: bool = False
    per: str = ""  # "day" in "20 a day"; "each" when it does not say of what


class Thing(NamedTuple):
    """Something that an example or a stat block names, and gives no number for."""

    ids: tuple[str, ...]  # "a coil of rope" may be listed whole, as rope or as a coil
    text: str
    span: Span
    times: float = 1
    kinds: tuple[str, ...] = ()  # the words that say what kind it is: the "routine" of "a routine docking"


@dataclass(frozen=True)
class Profile(Fact):
    """The labelled numbers of one thing: a table's row, a stat block or a sample character."""

    owner: str  # an id; for a numbered row, its number
    name: str
    figures: tuple[Figure, ...]
    column: str = ""  # for a row, the id of the header above its name
    table: int = -1  # for a row, its table's place in the file
    has: tuple[Thing, ...] = ()  # what its fields list
    needs: tuple[Figure, ...] = ()  # its prerequisites

    @property
    def is_row(self) -> bool:
        return self.table >= 0


class Term(NamedTuple):
    value: float  # below zero if it is taken away
    text: str


@dataclass(frozen=True)
class Result(Fact):
    """A number that an example arrives at. `span` is the number."""

    figure: Figure


@dataclass(frozen=True)
class Total(Result):
    """The example adds it up from numbers of its own, or from one number and a modifier that it names."""

    terms: tuple[Term, ...]
    modifiers: tuple[Thing, ...] = ()
    counted: tuple[Thing, ...] = ()  # each adds what the book's rate says


@dataclass(frozen=True)
class Bill(Result):
    """What some goods come to, or what they leave of a purse."""

    goods: tuple[Thing, ...]
    purse: float | None = None


@dataclass(frozen=True)
class Purchase(Result):
    """What some steps of a rising cost come to."""

    ranks: range
    noun: str = ""  # what the steps are counted in, where they are counted and not numbered
    named: tuple[Thing, ...] = ()


@dataclass(frozen=True)
class Outcome(Result):
    """It follows by some rule from what the example has said."""

    given: tuple[Figure, ...]  # the other numbers of its sentence, or of its paragraph for harm
    earlier: tuple[Figure, ...]  # the stats that the example gave before
    named: tuple[Thing, ...]
    is_harm: bool = False


@dataclass(frozen=True)
class Rate(Fact):
    """What each one of a thing adds to a roll or a price. The figure's `per` is the thing."""

    figure: Figure


@dataclass(frozen=True)
class Budget(Fact):
    """The points that a new character has to spend on some stats."""

    points: float
    stats: frozenset[str]  # the ids of the names in its section
    extent: Span  # its section, which may have a table of costs
