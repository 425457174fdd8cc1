"""Collects what a reader finds, and numbers the sections, lists, tables and boxes."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from hollowlint.model.document import Block, BlockKind, Document, ItemList, Link, Remark, Table
from hollowlint.model.source import Source, Span
from hollowlint.readers import limits
from hollowlint.readers.text import Text

_REGION_MARKER = re.compile(r"hollowlint:\s?(begin|end)\b")
# Classes that make a container a box. Any other container is only layout.
_CALLOUT = re.compile(r"\b(?:note|tip|info|warning|caution|important|example|sidebar|aside|descriptive|quote)\b", re.I)


@dataclass
class _List:
    ordered: bool
    parent: int
    indent: int
    first: int
    items: list[int] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)

    def finished(self) -> ItemList:
        numbers = self.numbers if len(self.numbers) == len(self.items) else ()
        return ItemList(tuple(self.items), self.ordered, self.parent, self.first, tuple(numbers))


class _Box(NamedTuple):
    opener: str
    number: int
    title: str


def callout_title(kind: str, title: str) -> str:
    """An example keeps that word in front of its own title, because it changes how the text is taken."""
    if title and kind.lower() == "example" and not title.lower().startswith("example"):
        return f"Example: {title}"
    return title or kind.capitalize()


def first_number(label: str) -> int:
    """Where a list starts, going by a label such as "4." or "(4)"."""
    return int(found[1]) if (found := re.fullmatch(r"\W*(\d{1,9})\W*", label)) else 1


class Builder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.blocks: list[Block] = []
        self.anchors: list[str] = []
        self.front_matter: dict[str, tuple[str, ...]] = {}
        self._tables: list[Table] = []
        self._cells: dict[Text, int] = {}  # of the last table
        self._lists: list[_List] = []
        self._links: list[Link] = []
        self._comments: list[Remark] = []
        self._unread: list[Remark] = []
        self._headings: list[int] = []
        self._open_lists: list[int] = []
        self._boxes = [_Box("", -1, "")]
        self._box_count = 0

    def heading(self, text: Text, level: int) -> None:
        if not text:
            return
        while self._headings and self.blocks[self._headings[-1]].level >= level:
            self._headings.pop()
        self._headings.append(self._add(BlockKind.HEADING, text, level))

    def paragraph(self, text: Text) -> None:
        if text:
            self._add(BlockKind.PARAGRAPH, text)

    def code(self, text: Text) -> None:
        if text:
            self._add(BlockKind.CODE, text)

    @property
    def list_depth(self) -> int:
        return len(self._open_lists)

    @property
    def _innermost(self) -> _List | None:
        return self._lists[self._open_lists[-1]] if self._open_lists else None

    def open_list(self, ordered: bool, indent: int = -1, first: int = 1) -> None:
        limits.NESTING.enforce(len(self._open_lists) + 1)
        siblings = self._innermost.items if self._innermost else []
        self._open_lists.append(len(self._lists))
        self._lists.append(_List(ordered, siblings[-1] if siblings else -1, indent, first))

    def item(self, text: Text) -> None:
        if not self._open_lists:
            self.paragraph(text)
        elif text:
            group = self._open_lists[-1]
            items = self._lists[group].items
            items.append(self._add(BlockKind.ITEM, text, self.list_depth, group, len(items)))

    def close_list(self) -> None:
        if self._open_lists:
            group = self._open_lists.pop()
            if group == len(self._lists) - 1 and not self._lists[group].items:
                self._lists.pop()

    def item_at(self, text: Text, indent: int, ordered: bool, restarts: bool = False, label: str = "") -> None:
        """Add an item where the format gives each item's indent, and no start or end of a list."""
        while (last := self._innermost) and last.indent >= indent:
            if last.indent == indent and last.ordered == ordered and not restarts:
                break
            self.close_list()
        else:
            self.open_list(ordered, indent, first_number(label))
        self.item(text)
        if text and label.strip("().").isdecimal():
            self._lists[self._open_lists[-1]].numbers.append(first_number(label))

    def close_lists(self, keep: int = 0) -> None:
        while self.list_depth > keep:
            self.close_list()

    @contextmanager
    def apart_from_lists(self) -> Iterator[None]:
        """Read a note or a text box in the middle of a list, which then goes on."""
        outer, self._open_lists = self._open_lists, []
        yield
        self._open_lists = outer

    def table(
        self,
        rows: Sequence[Sequence[Text]],
        merged: Container[Text] = (),
        spanned: Container[Text] = (),
        over: Sequence[tuple[int, int]] = (),
    ) -> None:
        """Empty rows are dropped, so an empty header gives way to the row below. Short rows are padded.

        `over` pairs a column with the block of a label that stood over its header.
        """
        rows, self._cells = [row for row in rows if any(row)], {}
        if not rows:
            return
        width = max(map(len, rows))
        limits.BLOCKS.enforce(len(self.blocks) + width * len(rows))
        group = len(self._tables)
        indexes: list[tuple[int, ...]] = []
        covered, crossed = [], []
        for number, row in enumerate(rows):
            first = len(self.blocks)
            for column in range(width):
                text = row[column] if column < len(row) else Text(self.blocks[-1].runs[-1].end)
                index = self._cells[text] = self._add(BlockKind.CELL, text, 0, group, number, column)
                if number > 1 and text in merged:
                    covered.append(index)
                elif number and text in spanned and self.blocks[indexes[0][column]].text:
                    crossed.append(index)
            indexes.append(tuple(range(first, first + width)))
        labels = tuple((indexes[0][column], label) for column, label in over)
        self._tables.append(Table(tuple(indexes), tuple(covered), tuple(crossed), labels))

    @contextmanager
    def note_on(self, citing: Iterable[Text]) -> Iterator[None]:
        """Read a footnote. Of the texts that cite it, those that are cells of the last table are tied to it."""
        cells, first = [self._cells[text] for text in citing if text in self._cells], len(self.blocks)
        yield
        for cell in cells if len(self.blocks) > first else ():
            group = self.blocks[cell].group
            self._tables[group] = self._tables[group]._replace(notes=(*self._tables[group].notes, (cell, first)))

    def open_box(self, opener: str, title: str = "") -> None:
        """Start a quotation, callout or sidebar, which lasts until `close_box` names the same opener."""
        self._push(_Box(opener, self._box_count, title or self._boxes[-1].title))
        self._box_count += 1

    def open_container(self, opener: str, classes: str, title: str = "") -> None:
        if kind := _CALLOUT.search(classes):
            self.open_box(opener, callout_title(kind[0], title))
        else:
            self._push(self._boxes[-1]._replace(opener=opener))

    def name_box(self, title: str) -> None:
        if len(self._boxes) > 1:
            self._boxes[-1] = self._boxes[-1]._replace(title=title)

    def close_box(self, opener: str) -> None:
        """Boxes left open inside it close with it."""
        for index in range(len(self._boxes) - 1, 0, -1):
            if self._boxes[index].opener == opener:
                del self._boxes[index:]
                return

    def _push(self, box: _Box) -> None:
        self._boxes.append(box)
        if len(self._boxes) > limits.NESTING.most * 4:  # these were never closed, and only the innermost matter
            del self._boxes[1]

    def link(self, start: int, end: int, target: str, text: str, form: str = "link") -> None:
        self._links.append(Link(Span(self.path, start, end), target, text, form))

    def comment(self, start: int, end: int, text: str) -> None:
        self._comments.append(Remark(Span(self.path, start, end), text.strip()))

    def unread(self, start: int, end: int, reason: str, kind: type[Remark] = Remark) -> None:
        self._unread.append(kind(Span(self.path, start, end), reason))

    def document(self, source: Source) -> Document:
        self._mark_regions()
        return Document(
            source,
            tuple(self.blocks),
            tuple(self._tables),
            tuple(each.finished() for each in self._lists),
            tuple(sorted(self._links)),
            tuple(self.anchors),
            tuple(sorted(self._comments)),
            tuple(sorted(self._unread)),
            self.front_matter,
        )

    def _mark_regions(self) -> None:
        edges: list[int] = []
        begin = None
        for span, text in sorted(self._comments):
            marker = _REGION_MARKER.match(text)
            if marker and marker[1] == "begin":
                begin = span.start
            elif marker and begin is not None:  # without its end, a region hides nothing
                edges += [begin, span.start]
                begin = None
        for index, block in enumerate(self.blocks if edges else ()):
            if bisect_right(edges, block.runs[0].start) % 2:
                self.blocks[index] = block._replace(generated=True)

    def _add(
        self, kind: BlockKind, text: Text, level: int = 0, group: int = -1, row: int = -1, column: int = -1
    ) -> int:
        words, runs, marks = text.finish()
        section = self._headings[-1] if self._headings else -1
        _, quote, aside = self._boxes[-1]
        self.blocks.append(Block(kind, words, self.path, runs, marks, level, section, group, row, column, quote, aside))
        limits.BLOCKS.enforce(len(self.blocks))
        return len(self.blocks) - 1
