"""A printable page, apart from any file format. No text holds markup, and renderers must keep it so."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

_LONGEST_SLUG = 60


class Link(NamedTuple):
    page: str  # a page's name
    anchor: str = ""


@dataclass(frozen=True)
class Line:
    """One bullet, or with `bullet` false a plain paragraph. `pointer` says where it is from, such as "Ch. 04"."""

    text: str
    lead: str = ""  # printed in bold before the text
    pointer: str = ""
    bullet: bool = True
    depth: int = 0
    number: int = 0  # its place in a numbered list
    listed: bool = False  # the book itself has it as an item of a list
    task: bool = False  # it has a box to tick
    kind: str = "line"


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[str, ...], ...]  # all of one length
    caption: str = ""
    pointer: str = ""
    headed: bool = True  # row 0 is the header
    form: str = ""  # "track" for one row of steps to tick, or "odds" for rows that end in a percentage
    kind: str = "table"


@dataclass(frozen=True)
class Subheading:
    text: str
    kind: str = "subheading"


@dataclass(frozen=True)
class Notice:
    """Words that are not the book's: something is missing or in dispute."""

    text: str
    kind: str = "notice"


@dataclass(frozen=True)
class Term:
    """A glossary entry. It has `text`, or sends the reader on to the term named by `see`."""

    name: str
    anchor: str
    text: str = ""
    pointer: str = ""
    see: str = ""
    link: Link | None = None
    places: tuple[Link, ...] = ()  # in an index, where it has only these
    kind: str = "term"


Item = Line | Table | Subheading | Notice | Term


@dataclass(frozen=True)
class Section:
    title: str
    items: tuple[Item, ...]
    pointer: str = ""
    anchor: str = ""


class Layout(StrEnum):
    SHEET = "sheet"
    SCREEN = "screen"  # landscape panels
    CARDS = "cards"  # one for each section


@dataclass(frozen=True)
class Page:
    name: str  # its file's path in the output folder, without a suffix
    title: str
    sections: tuple[Section, ...]
    subtitle: str = ""
    columns: int = 2
    in_order: bool = True  # false if its sections may be moved about to fill the paper
    layout: Layout = Layout.SHEET
    budget: int = 0  # the pages that it should fill, if it has been chosen to fit

    @property
    def stamp(self) -> str:
        """Changes with the page's words, so that a printed copy can be told from a newer one."""
        words = [self.title, *(text for section in self.sections for text in texts(section))]
        return sha256("\n".join(words).encode(errors="replace")).hexdigest()[:6]


class Picture(NamedTuple):
    data: bytes
    suffix: str
    media_type: str


@dataclass(frozen=True)
class Look:
    """What all the pages of a book share."""

    book: str = ""
    paper: str = "letter"
    accent: str = "#7a1f2b"
    credit: str = ""  # a line for the foot of every page
    logo: str = ""  # one of the `pictures`
    fonts: tuple[str, ...] = ()  # folders
    templates: Mapping[str, bytes] = field(default_factory=dict)  # the book's own, by name
    pictures: Mapping[str, Picture] = field(default_factory=dict)  # by the path that the text gives


def texts(section: Section) -> Iterator[str]:
    """Every piece of wording in a section, in order."""
    pieces = [section.title]
    for item in section.items:
        if isinstance(item, Table):
            pieces += [item.caption, *(cell for row in item.rows for cell in row)]
        elif isinstance(item, Term):
            pieces += [item.name, item.text, item.see]
        else:
            pieces += [item.lead, item.text] if isinstance(item, Line) else [item.text]
    return filter(None, pieces)


class Slugs:
    """Distinct names of ASCII letters, digits and hyphens, safe as anchors and as file names on any system."""

    def __init__(self, *reserved: str) -> None:
        devices = ["con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))]
        self._uses = dict.fromkeys([*devices, *reserved], 1)

    def take(self, title: str) -> str:
        plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", title)).lower()
        slug = stem = "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_SLUG].rstrip("-") or "untitled"
        while slug in self._uses:
            self._uses[stem] += 1
            slug = f"{stem}-{self._uses[stem]}"
        self._uses[slug] = 1
        return slug


def anchored(page: Page) -> Page:
    """The page with an anchor of its own on every section, which renderers need."""
    slugs = Slugs()
    return replace(page, sections=tuple(replace(each, anchor=slugs.take(each.title)) for each in page.sections))
