"""The deviation table: its entries, and the names they change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


@dataclass(frozen=True)
class Entry(Fact):
    """`span` is its title and `extent` the whole entry."""

    title: str
    extent: Span


class Relation(StrEnum):
    APPLIES_TO = "applies_to"
    REPLACES = "replaces"
    DEFINED_IN = "defined_in"


@dataclass(frozen=True)
class Home(Fact):
    """An entry's pointer to a chapter: of the manuscript for Defined in, else of the base book."""

    relation: Relation
    chapter: int
    role: str | None = None  # "canonical", "quick reference"
    source_of_truth: bool = False  # the entry defers to this chapter
    wording: str = ""  # the words beside the number: "Skills" in "Skills Ch. 4"


@dataclass(frozen=True)
class Rename(Fact):
    old: str
    new: str
    category: str = ""  # what kind of thing it is, such as "skill"
    exact: bool = True  # only the name changed, so the new one can be put in its place


@dataclass(frozen=True)
class Alias(Fact):
    """Two live names for one thing."""

    short: str
    full: str


@dataclass(frozen=True)
class Retirement(Fact):
    name: str
    scope: str = ""  # dead only as this kind of thing, such as "range bands"
    instead: str = ""
    category: str = ""  # what kind of thing it was, such as "track"


class Part(StrEnum):
    """What a block of the deviation table is to its entry."""

    TITLE = "title"
    NOW = "now"  # states the current rule
    WAS = "was"  # states the rule that it replaces
    OTHER = "other"  # a label, an id or a pointer


class EntryBlock(NamedTuple):
    entry: str
    part: Part


class DeviationTable(NamedTuple):
    facts: tuple[Fact, ...]  # entries, homes, renames, retirements and gaps
    blocks: dict[tuple[str, int], EntryBlock]  # by path and block index
