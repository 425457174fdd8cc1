"""HTML blocks inside Markdown. Block tags give the structure, and the text between them is read as inline Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from markdown_it.utils import EnvType

from hollowlint.readers.builder import Builder, first_number
from hollowlint.readers.grid import Cell, add_merged_table
from hollowlint.readers.inline import read_inline
from hollowlint.readers.lines import Lines
from hollowlint.readers.masks import HIDDEN
from hollowlint.readers.tags import BLOCK_TAGS, CONTAINER_TAGS, HEADING_TAGS, TAG, attributes_of
from hollowlint.readers.text import Line, Text

_PIECE = re.compile(rf"{TAG.pattern}|`[^`\n]{{1,200}}`")
_BOX_TAGS = ("aside", "blockquote", "details")
_WIDEST_CELL = 1000  # as in browsers


def holds_block_tag(words: str) -> bool:
    return "<" in words and any((found["name"] or "").lower() in BLOCK_TAGS for found in _PIECE.finditer(words))


@dataclass
class _Table:
    rows: list[list[Cell]] = field(default_factory=list)
    header_rows: int = 0
    in_head: bool = False
    cell: Text | None = None
    inner_tables: int = 0  # their text joins the cell that holds them


class HtmlReader:
    """One reader serves a whole file, since a tag may close many blocks after it opened."""

    def __init__(self, builder: Builder, env: EnvType) -> None:
        self._builder = builder
        self._env = env
        self._table: _Table | None = None
        self._role = "p"  # the tag that the next text belongs to
        self._open_lists = 0

    def read(self, source_lines: Sequence[Line]) -> None:
        lines = Lines(source_lines)
        content = lines.text
        done = 0
        for found in _PIECE.finditer(content):
            if (name := (found["name"] or "").lower()) in BLOCK_TAGS:
                self._read_text(lines, done, found.start())
                self._read_tag(name, found, lines)
                done = found.end()
        self._read_text(lines, done, len(content))
        self._close_table()
        self._role = "p"
        while self._open_lists:
            self._close_list()

    def _read_text(self, lines: Lines, start: int, end: int) -> None:
        words = lines.text[start:end]
        if not words.strip(f"{HIDDEN} \t\n"):
            return
        parts = lines.between(start, end) if "\n" in words else [(lines.place(start), words)]
        if self._table and self._table.cell is not None:
            self._table.cell.line_break(parts[0][0], parts[0][0])
            read_inline(parts, self._builder, self._env, self._table.cell)
        elif self._role == "pre":
            for part in parts:
                self._builder.code(read_inline([part], self._builder, self._env))
        else:
            self._add(read_inline(parts, self._builder, self._env))

    def _add(self, text: Text) -> None:
        if self._role in HEADING_TAGS:
            self._builder.heading(text, int(self._role[1]))
        elif self._role == "li":
            self._builder.item(text)
        else:
            if self._role == "summary":
                self._builder.name_box(str(text))
            self._builder.paragraph(text)
        self._role = "p"

    def _read_tag(self, name: str, tag: re.Match[str], lines: Lines) -> None:
        opens = not tag["closing"]
        attributes = attributes_of(tag) if "=" in tag["attributes"] else {}
        if "id" in attributes:
            self._builder.anchors.append(attributes["id"])
        if self._table:
            self._read_table_tag(self._table, name, opens, attributes, lines.place(tag.end()))
        elif name == "table" and opens:
            self._table = _Table()
        elif name in ("ul", "ol"):
            if opens:
                self._builder.open_list(name == "ol", first=first_number(attributes.get("start", "")))
                self._open_lists += 1
            else:
                self._close_list()
        elif name in CONTAINER_TAGS and name != "hr":
            if not opens:
                self._builder.close_box(name)
            elif name in _BOX_TAGS:
                self._builder.open_box(name, "Details" if name == "details" else "")
            else:
                self._builder.open_container(name, attributes.get("class", ""))
        elif name != "p":
            self._role = name if opens else "p"

    def _read_table_tag(self, table: _Table, name: str, opens: bool, attributes: dict[str, str], place: int) -> None:
        if name == "table":
            table.inner_tables += 1 if opens else -1
            if table.inner_tables < 0:
                self._close_table()
        elif table.inner_tables:
            return
        elif name in ("td", "th"):
            table.cell = Text(place) if opens else None
            if table.cell is not None:
                if not table.rows:
                    table.rows.append([])
                size = (_size(attributes, "colspan"), _size(attributes, "rowspan")) if attributes else (1, 1)
                table.rows[-1].append(Cell(table.cell, *size))
        elif name == "tr" and opens:
            table.cell = None
            table.rows.append([])
            table.header_rows += table.in_head
        elif name in ("thead", "tbody"):
            table.in_head = opens and name == "thead"

    def _close_table(self) -> None:
        if self._table:
            add_merged_table(self._builder, self._table.rows, self._table.header_rows)
            self._table = None

    def _close_list(self) -> None:
        if self._open_lists:
            self._builder.close_list()
            self._open_lists -= 1


def _size(attributes: dict[str, str], name: str) -> int:
    value = attributes.get(name, "").strip()
    return min(max(int(value), 1), _WIDEST_CELL) if value.isdecimal() and len(value) < 10 else 1
