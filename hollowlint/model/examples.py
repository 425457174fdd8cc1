"""The numbers of worked examples and stat blocks, and the part that each plays."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


class Part(StrEnum):
    """What the words before a number, or before a name with no number, do with it. Named as in examples.lark."""

    PLAIN = "plain"
    ROLL = "roll"
    KEPT = "kept"  # a die that counts, of those rolled
    ADD = "add"
    SUBTRACT = "subtract"
    CHANGE = "change"  # spent, gained or suffered: up or down, according to what is being counted
    WITH = "with"
    START = "start"
    TARGET = "target"
    HOLDING = "holding"  # "has 12", "is 12"
    HARM = "harm"  # dealt or taken
    OUTCOME = "outcome"  # "so she takes 4": perhaps the answer to a sum, perhaps only what happens next
    YIELD = "yield"  # "making 9"
    TOTAL = "total"  # "for a total of 9"
    REMAINDER = "remainder"
    MARGIN = "margin"
    ASIDE = "aside"  # a range, a page, or anything else that no sum uses


RESULTS = (Part.TOTAL, Part.YIELD, Part.REMAINDER, Part.MARGIN, Part.OUTCOME)


class Twist(StrEnum):
    """A word that changes how a sentence's numbers combine."""

    HALVE = "halve"
    DOUBLE = "double"
    CRITICAL = "critical"  # which may double
    SELECT = "select"  # only some of the dice count
    EACH = "each"
    SHARE = "share"
    LIMIT = "limit"  # a cap, a reroll or some favour, after which no sum need hold
    WRITTEN = "written"  # the sum is in symbols, and is checked as an equation
    PERSONAL = "personal"  # "she", "his": it goes on about the same person


class Figure(NamedTuple):
    value: float
    text: str  # with its label and unit
    span: Span
    part: Part = Part.PLAIN
    label: str = ""  # the key of "Might" in "Might 3" or "3 for Might"
    unit: str = ""  # the key of "Wounds" in "3 Wounds"
    signed: bool = False
    per: str = ""  # "day" in "20 a day"; "each" when it does not say of what
    sourced: bool = False  # the label says where it comes from or goes: "3 for Might"
    spent: bool = False  # its verb says that it is paid out


class Mention(NamedTuple):
    """A name with no number."""

    key: str
    text: str
    part: Part
    marked: bool
    listed: bool  # it stands alone between commas or "and"
    owns: bool  # "the ghoul's"
    is_thing: bool  # an article, an owner or a preposition shows that it is no verb


Item = Figure | Mention


@dataclass(frozen=True)
class Working(Fact):
    """One sentence of an example."""

    items: tuple[Item, ...]
    twists: frozenset[Twist]
    paragraph: int
    scene: int  # the paragraphs of one example share a number

    @property
    def figures(self) -> list[Figure]:
        return [item for item in self.items if isinstance(item, Figure)]

    @property
    def mentions(self) -> list[Mention]:
        return [item for item in self.items if isinstance(item, Mention)]


@dataclass(frozen=True)
class Profile(Fact):
    """The labelled numbers of one thing: a table's row or a stat block."""

    name: str
    figures: tuple[Figure, ...]
    kind: str = ""  # for a row, the key of the header above its name
    is_row: bool = False


@dataclass(frozen=True)
class RisingCost(Fact):
    """Each step costs a multiple of the rank that it reaches: "5 XP times the new rank"."""

    factor: float
    unit: str


@dataclass(frozen=True)
class Rate(Fact):
    """What one of a thing is worth: "15 XP at the end of every session"."""

    amount: float
    unit: frozenset[str]  # stems; empty for a modifier to a roll
    per: frozenset[str]


@dataclass(frozen=True)
class Rank(Fact):
    """Where a thing stands on a scale that may set its price: "Second Wind (Tier 2)"."""

    key: str
    scale: str
    place: int


@dataclass(frozen=True)
class DamageTerm(Fact):
    """A stat that the rules add to damage or take from it."""

    key: str
    sign: int
