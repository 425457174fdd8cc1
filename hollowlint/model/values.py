"""Numbers and dice, with what they belong to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.tokens import Dice


class Form(StrEnum):
    """Values of different forms are never compared."""

    NUMBER = "number"
    PERCENT = "percent"
    DICE = "dice"
    FREQUENCY = "frequency"
    DURATION = "duration"  # held in seconds


class Value(NamedTuple):
    """An interval, which for a plain number has one point, or dice."""

    form: Form
    low: float = 0
    high: float = 0
    dice: Dice | None = None


class Role(StrEnum):
    """What a value is to its owner. A cap, a default and a total are different attributes."""

    PLAIN = "is"
    HOLDING = "has"
    COST = "costs"
    GAIN = "gives"
    LOSS = "takes away"
    DAMAGE = "deals"
    SPAN = "lasts"
    ROLL = "rolls"
    START = "starts at"
    THRESHOLD = "applies at"
    MAXIMUM = "is at most"
    MINIMUM = "is at least"
    TOTAL = "comes to"


class Voice(StrEnum):
    """How a sentence puts a value forward."""

    STATES = "states"
    REPEATS = "repeats"  # "the usual 3", "as always"
    EXCEPTS = "excepts"  # "instead", "unlike"
    FORMER = "former"  # "down from 5", or the "was" side of an entry


Words = frozenset[str]  # stems; a numbered condition such as Tier 2 is the one word "tier#2"


class RowKey(NamedTuple):
    """The figures that pick a table's row, and what they count."""

    unit: Words
    value: Value


@dataclass(frozen=True)
class Quantity(Fact):
    owner: str  # as written
    attribute: str  # its unit or column, as written
    text: str  # the value, as written
    value: Value
    role: Role
    voice: Voice
    unit: Words
    rate: str  # "round" in "3 per round"
    subject: Words  # what its clause or row is about
    title: Words  # its lead or row key
    near: Words  # all its clause but the unit
    around: Words  # the rest of its sentence
    names: Words  # the words of its clause that the book marks as terms
    phrases: tuple[tuple[str, ...], ...]  # the unbroken runs of telling words in its clause
    labelled: bool  # written as a stat: "Guard 13", "Hard (16)"
    extra: bool  # on top of something else: "2 more"
    bracketed: bool = False  # in brackets straight after its subject
    on_scale: bool = False  # a step of a table that only ranks its rows, such as one of difficulties
    named: str = ""  # its subject as written, where that is short enough to be a name
    ladder: str = ""  # the whole run, as written, that it is a step of
    catalogued: str = ""  # the monster, spell or item whose entry it stands in
    row: RowKey | None = None

    @property
    def signed(self) -> bool:
        return self.text[0] in "+-−–"


@dataclass(frozen=True)
class Trait(Fact):
    """A word that a table's column gives to a named row, such as a spell's school."""

    owner: str
    column: str
    text: str


@dataclass(frozen=True)
class Caption(Fact):
    """The short description that follows a name: the line under an entry's heading, or a bracket."""

    owner: str
    key: str  # the description's words
