"""CSV and TSV. The csv module gives no positions, so cells are matched here."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from hollowlint.model.document import Document
from hollowlint.model.source import Source
from hollowlint.readers import limits
from hollowlint.readers.builder import Builder
from hollowlint.readers.dates import exported_range
from hollowlint.readers.grid import add_sheet
from hollowlint.readers.limits import UnreadableError
from hollowlint.readers.text import Text

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\n', re.I)
_QUOTED_PIECE = re.compile(r'""|\n|[^"\n]+')
_SAMPLE_ROWS = 200


def read_delimited(source: Source) -> Document:
    declared = _DECLARED.match(source.text)
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _fit(source.text, each))
    limits.BLOCKS.enforce_on(_cell_pattern(separator), source.text)
    rows = []
    width = 0  # of the first row of several cells, unless it sets them off with spaces
    for cells in _rows(source.text, separator, declared.end() if declared else 0):
        for cell in cells:
            if cell["bare"] and cell["bare"].startswith('"') and cell["bare"].count('"') == 1:
                line, _ = source.position(cell.start())
                raise UnreadableError(f"line {line} opens a quotation mark that does not close at the end of a cell")
        if not width and sum(bool(cell[0].strip(f"{separator}\n")) for cell in cells) > 1:
            width = len(source.text) if any(map(_follows_space, cells)) else len(cells)
        rows.append(_texts(cells, len(cells) - width if width else 0))
    builder = Builder(source.path)
    add_sheet(builder, rows)
    return builder.document(source)


def _cell_pattern(separator: str) -> re.Pattern[str]:
    return re.compile(rf'(?: *+"(?P<quoted>(?:[^"]++|"")*+)" *|(?P<bare>[^\n{separator}]*))(?P<end>[\n{separator}]|\Z)')


def _rows(text: str, separator: str, start: int = 0) -> Iterator[list[re.Match[str]]]:
    row = []
    for count, found in enumerate(_cell_pattern(separator).finditer(text, start)):
        limits.BLOCKS.enforce(count)
        row.append(found)
        if found["end"] != separator:
            yield row
            row = []


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts into the same number of cells, and that number."""
    widths = Counter(len(row) for row in islice(_rows(text, separator), _SAMPLE_ROWS) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _follows_space(cell: re.Match[str]) -> bool:
    return cell[0].startswith(" ")


def _texts(cells: list[re.Match[str]], surplus: int) -> list[Text]:
    """In a row that is too long, a separator with a space after it is a sentence's own, typed without quotes."""
    texts: list[Text] = []
    for cell in cells:
        if surplus > 0 and texts and cell["bare"] and _follows_space(cell):
            start = cell.start() - 1
            texts[-1].copy(cell.string[start : cell.end("bare")], start)
            surplus -= 1
        else:
            texts.append(_text(cell))
    return texts


def _text(cell: re.Match[str]) -> Text:
    if typed := exported_range(cell["bare"] or cell["quoted"] or ""):
        text = Text(cell.start())
        text.put(typed, cell.start(), cell.start("end"))
        return text
    if cell["quoted"] is None:
        return Text.of((cell.start(), cell["bare"]))
    text = Text(cell.start("quoted"))
    for piece in _QUOTED_PIECE.finditer(cell.string, *cell.span("quoted")):
        if piece[0] == '""':
            text.put('"', *piece.span())
        elif piece[0] == "\n":
            text.line_break(*piece.span())
        else:
            text.copy(piece[0], piece.start())
    return text
