"""Excel workbooks. Each visible sheet is a table, and each row is a line of the source."""

import datetime
import re

from openpyxl import load_workbook

from hollowlint.model.document import Document
from hollowlint.model.source import Source
from hollowlint.readers import limits
from hollowlint.readers.builder import Builder
from hollowlint.readers.grid import add_sheet
from hollowlint.readers.packages import opened_package
from hollowlint.readers.text import Text

_LINE_END = re.compile(r"\r\n?|\n")


def read_workbook(path: str, data: bytes) -> Document:
    builder = Builder(path)
    lines: list[str] = []
    offset = 0
    for name, sheet in _sheets(data):
        if sheet is None:
            builder.unread(offset, offset, f"the sheet “{name}” is hidden")
            continue
        rows = []
        for values in sheet:
            row = []
            for value in values:
                row.append(_text(value, offset))
                offset += len(value) + 1
            offset += not values
            lines.append("\t".join(values).replace("\n", " "))
            rows.append(row)
        add_sheet(builder, rows)
    return builder.document(Source(path, "\n".join(lines) + "\n", None))


def _sheets(data: bytes) -> list[tuple[str, list[list[str]] | None]]:
    sheets: list[tuple[str, list[list[str]] | None]] = []
    size = 0
    with opened_package(data, ".xlsx") as file:
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                sheets.append((sheet.title, None))
                continue
            sheet.reset_dimensions()  # the saved size is often wrong
            rows = []
            for cells in sheet.iter_rows():
                size += len(cells)
                limits.BLOCKS.enforce(size)
                rows.append(["" if cell.value is None else _shown(cell.value, cell.number_format) for cell in cells])
                limits.LINES.enforce(len(rows))
            sheets.append((sheet.title, rows))
    return sheets


def _shown(value: object, number_format: str) -> str:
    """A value as the author sees it in the sheet."""
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _LINE_END.sub("\n", str(value))
    if "%" in number_format:
        return f"{value * 100:.12g}%"
    if fixed := re.fullmatch(r"0\.(0{1,9})", number_format):  # section 2.10 is not section 2.1
        return f"{value:.{len(fixed[1])}f}"
    return f"{value:.12g}"


def _text(value: str, start: int) -> Text:
    text = Text(start)
    for line in value.split("\n"):
        text.copy(line, start)
        start += len(line) + 1
        text.line_break(start - 1, start)
    return text
