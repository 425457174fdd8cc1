"""Collects what a reader finds, and numbers the sections, lists, tables and boxes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hollowlint.model.document import Block, BlockKind, Document, ItemList, Link, Remark, Table
from hollowlint.model.source import Source, Span
from hollowlint.readers.text import Text

_REGION_MARKER = re.compile(r"hollowlint:\s?(begin|end)\b")


@dataclass
class _List:
    ordered: bool
    parent: int
    items: list[int] = field(default_factory=list)


class Builder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.blocks: list[Block] = []
        self.anchors: list[str] = []
        self.front_matter: dict[str, tuple[str, ...]] = {}
        self._tables: list[Table] = []
        self._lists: list[_List] = []
        self._links: list[Link] = []
        self._comments: list[Remark] = []
        self._unread: list[Remark] = []
        self._headings: list[int] = []
        self._open_lists: list[int] = []
        self._boxes: list[tuple[str, int, str]] = []  # what opened it, its number, its title
        self._box_count = 0
        self._region_start: int | None = None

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

    def open_list(self, ordered: bool) -> None:
        siblings = self._lists[self._open_lists[-1]].items if self._open_lists else []
        self._open_lists.append(len(self._lists))
        self._lists.append(_List(ordered, siblings[-1] if siblings else -1))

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

    def table(self, rows: Sequence[Sequence[Text]]) -> None:
        """Empty rows are dropped, so an empty header gives way to the row below. Short rows are padded."""
        rows = [row for row in rows if any(row)]
        if not rows:
            return
        width = max(map(len, rows))
        group = len(self._tables)
        indexes = []
        for number, row in enumerate(rows):
            first = len(self.blocks)
            for column in range(width):
                text = row[column] if column < len(row) else Text(self.blocks[-1].runs[-1].end)
                self._add(BlockKind.CELL, text, 0, group, number, column)
            indexes.append(tuple(range(first, first + width)))
        self._tables.append(Table(tuple(indexes)))

    def open_box(self, opener: str, title: str = "") -> None:
        self._boxes.append((opener, self._box_count, title or (self._boxes[-1][2] if self._boxes else "")))
        self._box_count += 1

    def name_box(self, title: str) -> None:
        if self._boxes:
            self._boxes[-1] = (*self._boxes[-1][:2], title)

    def close_box(self, opener: str) -> None:
        """Boxes left open inside it close with it."""
        for index in range(len(self._boxes) - 1, max(len(self._boxes) - 9, -1), -1):
            if self._boxes[index][0] == opener:
                del self._boxes[index:]
                return

    def link(self, start: int, end: int, target: str, text: str, form: str = "link") -> None:
        self._links.append(Link(Span(self.path, start, end), target, text, form))

    def comment(self, start: int, end: int, text: str) -> None:
        self._comments.append(Remark(Span(self.path, start, end), text.strip()))
        marker = _REGION_MARKER.match(text.strip())
        if marker and marker[1] == "begin":
            self._region_start = len(self.blocks)
        elif marker and self._region_start is not None:  # without its end, a region hides nothing
            region = slice(self._region_start, None)
            self.blocks[region] = [block._replace(generated=True) for block in self.blocks[region]]
            self._region_start = None

    def unread(self, start: int, end: int, reason: str) -> None:
        self._unread.append(Remark(Span(self.path, start, end), reason))

    def document(self, source: Source) -> Document:
        return Document(
            source,
            tuple(self.blocks),
            tuple(self._tables),
            tuple(ItemList(tuple(each.items), each.ordered, each.parent) for each in self._lists),
            tuple(self._links),
            tuple(self.anchors),
            tuple(self._comments),
            tuple(self._unread),
            self.front_matter,
        )

    def _add(
        self, kind: BlockKind, text: Text, level: int = 0, group: int = -1, row: int = -1, column: int = -1
    ) -> int:
        words, runs, marks = text.finish()
        section = self._headings[-1] if self._headings else -1
        _, quote, aside = self._boxes[-1] if self._boxes else ("", -1, "")
        self.blocks.append(Block(kind, words, self.path, runs, marks, level, section, group, row, column, quote, aside))
        return len(self.blocks) - 1
