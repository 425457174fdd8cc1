"""The rows of a table that each stand for a named thing."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hollowlint.model.document import Block, Document, Table
from hollowlint.model.sections import Field, Form, Opening
from hollowlint.sections.table_layout import entries_of

_NAMED = re.compile(r"[^\W\d_]{2}")
_FIGURES = re.compile(r"[\W\d]*(?:or \w+|st|nd|rd|th)?|\W*\d*d\d.{0,8}", re.I)
_DIE = re.compile(r"\b\d*d(?:\d|%)|\broll\b", re.I)
_LONGEST_NAME = 60
_FEWEST_SORTED = 4


def named_rows(document: Document, table: Table, parent: int) -> Iterator[Opening]:
    if is_parallel_lists(document, table):
        return
    for number, columns, labels in entries_of(document, table):
        indexes = table.rows[number][columns]
        if row := _row(labels, [document.blocks[cell] for cell in indexes], indexes[0], parent):
            yield row


def is_parallel_lists(document: Document, table: Table) -> bool:
    """Columns that are each in alphabetical order are separate lists, and a row of them means nothing."""
    if len(table.rows) <= _FEWEST_SORTED or len(table.rows[0]) < 2:
        return False
    for column in zip(*table.rows[1:], strict=True):
        names = [text.casefold() for cell in column if (text := document.blocks[cell].text)]
        if not all(map(_NAMED.match, names)) or any(first >= second for first, second in pairwise(names)):
            return False
    return True


def is_die_header(text: str) -> bool:
    return _DIE.search(text) is not None


def _row(header: Sequence[str], cells: Sequence[Block], first: int, parent: int) -> Opening | None:
    keyed = len(cells) > 1 and _FIGURES.fullmatch(cells[0].text) is not None
    name = cells[keyed]
    if not (0 < len(name.text) <= _LONGEST_NAME and _NAMED.search(name.text)) or _FIGURES.fullmatch(name.text):
        return None
    fields = tuple(
        Field(title, cell.text, cell.span()) for title, cell in zip(header, cells, strict=True) if cell is not name
    )
    return Opening(
        Form.ROW,
        name.text,
        name.span(),
        cells[0].span().to(cells[-1].span()),
        range(first, first + len(cells)),
        parent,
        text=fields[0]._replace(label=name.text) if len(fields) == 1 and not keyed else None,
        cells=fields,
        column=header[keyed],
        group=name.group,
        rolled=keyed and is_die_header(header[0]),
    )
