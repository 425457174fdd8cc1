"""Which cells of a table belong together, and which header stands for each."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hollowlint.model.document import Document, Style, Table
from hollowlint.model.source import Source

Rows = Sequence[Sequence[str]]

_FIGURE = re.compile(r"[^\w(\[]{0,3}\d")
_KEY = re.compile(r"[\W\d]*\d[\W\d]*(?:or \w+)?")
_VALUE = re.compile(r"[-+−–$€£]\d")
_DIE = re.compile(r"\d*d(?:\d+|%)", re.I)
_HEADER_RULE = re.compile(r"[\s>|:]*-[-\s|:]*")
_PLAIN_FIRST_CELL = re.compile(r"<(?:table|tbody)\b[^<>]*>\s*<tr\b[^<>]*>\s*<td\b[^<>]*>\s*$", re.I)
_REACH = 200  # characters


class Entry(NamedTuple):
    """The cells of one row that are about one thing."""

    row: int
    columns: slice
    labels: Sequence[str]  # one for each cell; empty where no header names it


def entries(rows: Rows, headed: bool) -> Iterator[Entry]:
    """None where the rolls run across the top, since a row then holds results that have nothing in common."""
    if headed and len(rows[0]) > 2 and all(map(_KEY.fullmatch, rows[0])):
        return
    labels, first = _header(rows, headed)
    parts = _side_by_side(labels, rows[first:])
    for number in range(first, len(rows)):
        if _heads_anew(rows[number], labels, rows[number + 1 : number + 2]):
            labels = rows[number]
        else:
            yield from (Entry(number, part, labels[part]) for part in parts)


def entries_of(document: Document, table: Table) -> Iterator[Entry]:
    texts = [[document.blocks[cell].text for cell in row] for row in table.rows]
    return entries(texts, is_headed(document, table))


def is_headed(document: Document, table: Table) -> bool:
    """Writers who want no header leave it empty, and then set the first row in bold if they change their mind."""
    cells = [document.blocks[cell] for cell in table.rows[0]]
    if not _has_no_header_row(document.source, cells[0].runs[0].start):
        return True
    if (
        len(cells) > 2
        and all(cell.text[:1].isdecimal() and len(cell.text) < 8 for cell in cells)
        and len(table.rows) == 2
    ):
        return True  # rolls across the top, and their results beneath
    return all((Style.STRONG, 0, len(cell.text)) in cell.marks for cell in cells if cell.text) and not (
        cells[0].text.isdecimal()
    )


def _has_no_header_row(source: Source, start: int) -> bool:
    if _PLAIN_FIRST_CELL.search(source.text, max(start - _REACH, 0), start):
        return True
    line, _ = source.position(start)
    above = source.line(line - 1) if line > 1 else ""
    return "|" in above and _HEADER_RULE.fullmatch(above) is not None


def _header(rows: Rows, headed: bool) -> tuple[Sequence[str], int]:
    """Each column's label, and the first row under them. Markdown has one header row, whatever the table needs."""
    top = rows[0]
    if _is_data(top) if headed else not _heads(top, rows[1:]):
        return [""] * len(top), 0
    if not _is_stacked(rows):
        return top, 1
    if all(top):
        return [f"{upper} {lower}".strip() for upper, lower in zip(top, rows[1], strict=True)], 2
    # A label for several columns may stand over any one of them.
    return [lower or upper for upper, lower in zip(top, rows[1], strict=True)], 2


def _is_data(row: Sequence[str]) -> bool:
    """As with "Bonus | +2"."""
    return len(row) == 2 and _VALUE.match(row[1]) is not None


def _heads(row: Sequence[str], below: Rows) -> bool:
    """Whether one of its cells is a word over a column of figures."""
    return bool(below) and any(
        label[:1].isalpha() and not _FIGURE.search(label) and all(_FIGURE.match(each[column]) for each in below)
        for column, label in enumerate(row)
    )


def _is_stacked(rows: Rows) -> bool:
    if len(rows) < 3 or len(rows[0]) < 3:
        return False
    top, second, *body = rows
    if top[0] and not second[0]:
        return all(second[1:]) and all(row[0] for row in body)
    if len(named := [*filter(None, top)]) > len(set(named)):
        return False  # tables side by side, with no label over their names
    spanned = sum(bool(lower) and not upper for upper, lower in zip(top, second, strict=True))
    return spanned > 1 and _heads(second, body)


def _heads_anew(row: Sequence[str], labels: Sequence[str], below: Rows) -> bool:
    """A long table repeats its header, and may change some of it for the next group of rows."""
    repeated = sum(cell in labels for cell in row[1:] if cell[:1].isalpha())
    if not repeated:
        return False
    return _heads(row, below) or (repeated > 1 and list(row[1:]) == list(labels[1:])) or list(row) == list(labels)


def _side_by_side(labels: Sequence[str], body: Rows) -> list[slice]:
    """The columns of each table that is printed beside another in one grid."""
    count = len(labels)
    starts = [column for column in range(2, count - 1) if _starts_again(labels, body, column)]
    if not starts and (width := next((each for each in range(2, count) if _repeats(labels, body, each)), 0)):
        starts = list(range(width, count, width))
    return [slice(start, end) for start, end in pairwise([0, *starts, count])]


def _starts_again(labels: Sequence[str], body: Rows, column: int) -> bool:
    if labels[0] and labels[column] == labels[0]:
        return True
    if _DIE.fullmatch(labels[0]) and _DIE.fullmatch(labels[column]):
        return True
    if not body:
        return False
    last, following = body[-1][0], body[0][column]
    if not any(labels) and last.isdecimal() and following.isdecimal() and len(last + following) < 8:
        return int(following) == int(last) + 1
    is_after_gap = not labels[column - 1] and not any(row[column - 1] for row in body)
    return is_after_gap and _are_names(body, 0) and _are_names(body, column)


def _repeats(labels: Sequence[str], body: Rows, width: int) -> bool:
    """Whether the headers come round again. Those over the names may differ: "Weapon | Cost | Armour | Cost"."""
    if len(labels) % width or not any(labels[1:width]):
        return False
    return all(
        labels[start + 1 : start + width] == labels[1:width]
        and (labels[start] == labels[0] or (_are_names(body, 0) and _are_names(body, start)))
        for start in range(width, len(labels), width)
    )


def _are_names(body: Rows, column: int) -> bool:
    cells = [row[column] for row in body if row[column]]
    return bool(cells) and all(cell[0].isalpha() and not _DIE.match(cell) for cell in cells)
