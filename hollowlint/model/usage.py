"""The names that a section uses, before any is resolved."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


class Use(NamedTuple):
    """A name as written, with the key of the word before it, and the word after it in lower case."""

    text: str
    span: Span
    before: str = ""
    after: str = ""
    marked: bool = True  # false where any word would look the same, as at the start of a sentence
    glossed: bool = False  # a link, or a bracket of rules, explains it on the spot
    words: tuple[Span, ...] = ()  # where each stands, if markup or a line break comes between them


class Setting(StrEnum):
    SERIES = "series"
    FIELD = "field"
    LIST = "list"
    COLUMN = "column"
    RESULTS = "results"  # a column of a random table
    FRAME = "frame"  # the names that stand beside one word: "… check", "roll …"


class Listing(NamedTuple):
    """Names that stand as equals. `label` is the key of their column header, field label or introduction."""

    setting: Setting
    label: str
    members: tuple[Use, ...]


@dataclass(frozen=True)
class Usage(Fact):
    """One for each section. A book has tens of thousands of uses, too many to make a fact of each."""

    names: tuple[Use, ...]  # capitalised or styled
    listings: tuple[Listing, ...]
    strange: tuple[Use, ...]  # the words that are not English
    wording: str  # the key of every token, for counting
