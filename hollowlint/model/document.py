"""A file of any format, as blocks of plain text that know where they came from."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from hollowlint.model.source import Source, Span


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # the first paragraph of a list item
    CELL = "cell"
    CODE = "code"  # one line of a code block, where books often keep stat lines


class Style(StrEnum):
    STRONG = "strong"
    EMPHASIS = "emphasis"
    CODE = "code"
    STRIKE = "strike"
    LINK = "link"


class Mark(NamedTuple):
    """A styled stretch of a block's text."""

    style: Style
    start: int
    end: int


class Run(NamedTuple):
    """From `at` in a block's text to the next run, the text came from `start:end` in the source."""

    at: int
    start: int
    end: int


class Block(NamedTuple):
    """Text without markup. A wrapped line is joined by a space and a hard break is a line feed."""

    kind: BlockKind
    text: str
    path: str
    runs: tuple[Run, ...]  # never empty, even for an empty cell
    marks: tuple[Mark, ...] = ()
    level: int = 0  # a heading's level or an item's depth, from 1
    section: int = -1  # index of the heading this block is under; for a heading, its parent
    group: int = -1  # index of a cell's table or an item's list
    row: int = -1  # a cell's row, the header being 0, or an item's place in its list
    column: int = -1
    quote: int = -1  # blocks of one quotation, callout or box share a number
    aside: str = ""  # the title of the callout or <details> around the block
    generated: bool = False  # inside a region that `build --update` writes

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where `text[start:end]` stands in the source."""
        end = len(self.text) if end is None else end
        if end <= start:
            place = self._character(start)[0]
            return Span(self.path, place, place)
        at, first, last = self.runs[-1]
        if start >= at and last - first == len(self.text) - at:  # most blocks end in text copied straight from the file
            return _new_span((self.path, first + start - at, first + end - at))
        return _new_span((self.path, self._character(start)[0], self._character(end - 1)[1]))

    def _character(self, offset: int) -> tuple[int, int]:
        runs = self.runs
        index = bisect_right(runs, (offset + 1,), lo=1) - 1
        at, start, end = runs[index]
        length = (runs[index + 1].at if index + 1 < len(runs) else len(self.text)) - at
        if length != end - start:  # an escape, an entity or a line break stands as a whole
            return start, end
        return start + offset - at, start + offset - at + 1


class Table(NamedTuple):
    """Block indexes, row by row. Row 0 is the header, and all rows are as wide as it."""

    rows: tuple[tuple[int, ...], ...]
    merged: tuple[int, ...] = ()  # the empty cells that the cell above reaches down into
    spanned: tuple[int, ...] = ()  # those that a value to their left reaches across
    over: tuple[tuple[int, int], ...] = ()  # a header, and a paragraph that stood over it and tells it from its like
    notes: tuple[tuple[int, int], ...] = ()  # a cell, and the first block of a footnote that it cites

    def filled_down(self) -> list[tuple[int, ...]]:
        """A cell that spans several rows stands in each, since a blank would read as "none"."""
        rows, merged = [self.rows[0]], set(self.merged)
        for row in self.rows[1:]:
            rows.append(tuple(above if cell in merged else cell for cell, above in zip(row, rows[-1], strict=True)))
        return rows

    def filled(self) -> list[tuple[int, ...]]:
        """So does one that spans several columns."""
        spanned = set(self.spanned)
        return [
            tuple(accumulate(row, lambda left, cell: left if cell in spanned else cell)) for row in self.filled_down()
        ]


class ItemList(NamedTuple):
    items: tuple[int, ...]  # block indexes
    ordered: bool
    parent: int = -1  # block index of the item that this list is nested in
    first: int = 1  # the number of its first item
    numbers: tuple[int, ...] = ()  # each item's, where the format prints them as typed


class Link(NamedTuple):
    span: Span
    target: str  # as written
    text: str
    form: str = "link"  # link, image, wiki, embed or include


class Remark(NamedTuple):
    """A comment's text, or the reason that a stretch of the file went unread."""

    span: Span
    text: str


class ProgramCode(Remark):
    """An unread stretch that its author marked as a program, and so holds no rule."""


@dataclass(frozen=True)
class Document:
    source: Source
    blocks: tuple[Block, ...] = ()
    tables: tuple[Table, ...] = ()
    lists: tuple[ItemList, ...] = ()
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()  # explicit ids; those that headings imply are not listed
    comments: tuple[Remark, ...] = ()
    unread: tuple[Remark, ...] = ()
    front_matter: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return self.source.path

    def __reduce__(self) -> tuple[object, ...]:
        """Named tuples are slow and bulky to pickle, so the blocks travel as plain columns."""
        columns = list(zip(*self.blocks, strict=True))
        if columns:
            columns[_RUNS] = tuple(tuple(map(tuple, runs)) for runs in columns[_RUNS])
        source = replace(self.source)  # without its line index
        rest = (self.tables, self.lists, self.links, self.anchors, self.comments, self.unread, self.front_matter)
        return _unpickled, (source, columns, *rest)

    def headings(self, block: Block) -> tuple[str, ...]:
        """The headings above a block, outermost first."""
        trail: list[str] = []
        while block.section >= 0:
            block = self.blocks[block.section]
            trail.append(block.text)
        return tuple(reversed(trail))


_RUNS = Block._fields.index("runs")
_new_span = partial(tuple.__new__, Span)
_new_run, _new_block = partial(tuple.__new__, Run), partial(tuple.__new__, Block)


def _unpickled(source: Source, columns: list[Any], *rest: Any) -> Document:
    if columns:
        columns[_RUNS] = [tuple(map(_new_run, runs)) for runs in columns[_RUNS]]
    return Document(source, tuple(map(_new_block, zip(*columns, strict=True))), *rest)
