"""Sets and ordered tracks, and what a book says about their size and order."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


class Member(NamedTuple):
    name: str
    key: str
    span: Span
    gloss: str = ""  # what the list says about it


def noun_of(label: str) -> str:
    """The noun of a set's label: "band" for "range band"."""
    return label.rpartition(" ")[2]


class Layout(StrEnum):
    SERIES = "series"  # in a sentence
    BULLETS = "bullets"
    COLUMN = "column"  # the names of a table's rows
    ROW = "row"  # a table's header
    VALUES = "values"  # the different names in one of a table's other columns
    SECTIONS = "sections"  # a run of headings, or of paragraphs with leads


class Extent(StrEnum):
    """How much of a set a stated number claims to count."""

    WHOLE = "whole"  # "there are five ranks", "all five ranks"
    KNOWN = "known"  # "the five ranks", which may be five that were just mentioned
    HELD = "held"  # "a knight has five ranks"
    BARE = "bare"  # "it takes five ranks"
    PART = "part"  # "choose two ranks", "the first two ranks", "the two ranks that you lost"


@dataclass(frozen=True)
class Count(Fact):
    """A number of things: "all five ranks"."""

    number: int
    category: str  # as written
    label: str  # the category's key, its noun last
    extent: Extent
    topic: frozenset[str] = frozenset()  # the keys of the other words in its sentence and heading


@dataclass(frozen=True)
class Enumeration(Fact):
    category: str  # what its members are, as written: "range bands"; empty if the text does not say
    members: tuple[Member, ...]
    stated: Count | None = None  # the words that announce how many there are
    closed: bool = False  # it claims to be complete
    ordered: bool = False
    only_numbered: bool = False  # nothing but its numbering says that it has an order
    layout: Layout = Layout.SERIES
    labels: tuple[str, ...] = ()  # the key of each name that the text gives the set
    sample: bool = False  # it says that it is not complete: "such as", "and so on"
    topic: frozenset[str] = frozenset()  # the keys of the other terms in its sentence

    @property
    def count(self) -> int | None:
        return self.stated.number if self.stated else None

    @property
    def is_a_set(self) -> bool:
        """Any series in a sentence may restate a set, but only a named one, or one of names, is known to be one."""
        return bool(self.category) or self.closed or all(member.name[:1].isupper() for member in self.members)


@dataclass(frozen=True)
class Position(Fact):
    """A member's place in a track: "the fourth stage, Ruin"."""

    place: int  # from 1, or -1 for the last
    label: str
    member: Member


@dataclass(frozen=True)
class Pairing(Fact):
    """A table's column of names, each with the key of its row."""

    column: str
    pairs: tuple[tuple[Member, Member], ...]


@dataclass(frozen=True)
class Attribution(Fact):
    """A name given as somebody's: "whose badge is the White Ship"."""

    label: str
    member: Member
    topic: frozenset[str]  # the keys of its heading and of the terms in its paragraph


@dataclass(frozen=True)
class Affiliation(Fact):
    """The names at the top of an entry, some of which may be lists that it is on."""

    name: str
    key: str
    groups: tuple[Member, ...]
