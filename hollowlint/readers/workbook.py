"""Excel workbooks. Each visible sheet is a table, and each row is a line of the source."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.xml.functions import iterparse, localname

from hollowlint.model.document import Document, Style
from hollowlint.model.source import Source
from hollowlint.readers import limits
from hollowlint.readers.builder import Builder
from hollowlint.readers.dates import as_typed
from hollowlint.readers.grid import add_sheet
from hollowlint.readers.packages import opened_package
from hollowlint.readers.text import Text

_LINE_END = re.compile(r"\r\n?|\n")
_LAST_COLUMN = 16_384


class _Value(NamedTuple):
    words: str = ""
    struck: bool = False


@dataclass
class _Sheet:
    """Rows and columns are counted from 0."""

    rows: list[list[_Value]] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)  # a row, and the cause
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)


def read_workbook(path: str, data: bytes) -> Document:
    builder = Builder(path)
    lines: list[str] = []
    offset = 0
    for sheet in _sheets(data):
        rows, starts = [], [offset]
        for values in sheet.rows:
            row = []
            for value in values:
                row.append(_text(value, offset))
                offset += len(value.words) + 1
            offset += not values
            lines.append("\t".join(value.words for value in values).replace("\n", " "))
            rows.append(row)
            starts.append(offset)
        for number, cause in sheet.unread:
            start = starts[min(number, len(rows))]
            builder.unread(start, start, cause)
        add_sheet(builder, rows)
    return builder.document(Source(path, "\n".join(lines) + "\n", None))


def _sheets(data: bytes) -> list[_Sheet]:
    sheets = []
    size = 0
    with opened_package(data, ".xlsx") as file:
        for saved in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheets.append(sheet := _Sheet())
            if saved.sheet_state != "visible":
                sheet.unread.append((0, f"the sheet “{saved.title}” is hidden"))
                continue
            saved.reset_dimensions()  # the saved size is often wrong
            for cells in saved.iter_rows():
                size += len(cells)
                limits.BLOCKS.enforce(size)
                sheet.rows.append([_Value() if cell.value is None else _value(cell) for cell in cells])
                limits.LINES.enforce(len(sheet.rows))
            _read_layout(sheet, saved)
            size = _fill_merged(sheet, size)
            sheet.unread += _clear_hidden(sheet, saved.title)
    return sheets


def _read_layout(sheet: _Sheet, saved: Any) -> None:
    """openpyxl gives these only by loading a sheet whole, with an object for every place that a merged cell covers."""
    row = 0
    with saved._get_source() as xml:
        for _, element in iterparse(xml):
            name, is_hidden = localname(element), element.get("hidden") in ("1", "true")
            if name == "row":
                row = int(element.get("r", row + 1))
                if is_hidden:
                    sheet.hidden_rows.add(row - 1)
                for cell in element:
                    if cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                        sheet.unread.append((row - 1, f"the formula in {cell.get('r', 'a cell')} has no saved value"))
                element.clear()
            elif name == "col" and is_hidden:
                sheet.hidden_columns.update(
                    range(int(element.get("min")) - 1, min(int(element.get("max")), _LAST_COLUMN))
                )
            elif name == "mergeCell":
                sheet.merged.append(element.get("ref"))


def _fill_merged(sheet: _Sheet, size: int) -> int:
    """A cell that reaches down several rows belongs to each. Returns the new number of cells."""
    for place in sheet.merged:
        left, top, _, bottom = range_boundaries(place)
        if not left or not top:
            continue
        rows = sheet.rows[top - 1 : bottom]
        for row in rows[1:] if rows and len(rows[0]) >= left else ():
            size += max(left - len(row), 1)
            limits.BLOCKS.enforce(size)
            if any(value.words for value in row):
                row += [_Value()] * (left - len(row))
                row[left - 1] = rows[0][left - 1]
    return size


def _clear_hidden(sheet: _Sheet, title: str) -> Iterator[tuple[int, str]]:
    """Each hidden row or column that held text is named once."""
    named = set()
    for number, row in enumerate(sheet.rows):
        in_hidden_row = number in sheet.hidden_rows
        for column, value in enumerate(row):
            if value.words and (in_hidden_row or column in sheet.hidden_columns):
                row[column] = _Value()
                place = f"row {number + 1}" if in_hidden_row else f"column {get_column_letter(column + 1)}"
                if place not in named:
                    named.add(place)
                    yield number, f"{place} of the sheet “{title}” is hidden"


def _value(cell: Any) -> _Value:
    return _Value(_shown(cell.value, cell.number_format), bool(cell.font and cell.font.strike))


def _shown(value: object, number_format: str) -> str:
    """A value as the author sees it in the sheet."""
    if number_format == ";;;":  # the format that shows nothing
        return ""
    if isinstance(value, datetime.date):
        return as_typed(value.date() if isinstance(value, datetime.datetime) else value, number_format)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _LINE_END.sub("\n", str(value))
    if "%" in number_format:
        return f"{value * 100:.12g}%"
    if fixed := re.fullmatch(r"0\.(0{1,9})", number_format):  # section 2.10 is not section 2.1
        return f"{value:.{len(fixed[1])}f}"
    return f"{value:.12g}"


def _text(value: _Value, start: int) -> Text:
    text = Text(start)
    if value.struck:
        text.open(Style.STRIKE)
    for line in value.words.split("\n"):
        text.copy(line, start)
        start += len(line) + 1
        text.line_break(start - 1, start)
    text.close(Style.STRIKE)
    return text
