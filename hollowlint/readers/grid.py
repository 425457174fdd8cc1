"""Tables with merged cells, titles and stacked headers, laid out as plain rows under one header."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hollowlint.readers import limits
from hollowlint.readers.builder import Builder
from hollowlint.readers.text import Text


class Cell(NamedTuple):
    text: Text
    columns: int = 1
    rows: int = 1
    continues: bool = False  # it is the lower part of the cell above


def add_merged_table(builder: Builder, rows: Sequence[Sequence[Cell]], header_rows: int = 1) -> None:
    """A merged cell's text stands in its first place only, so that nothing is counted twice."""
    grid, merged, covering = _spread(rows)
    width = max(map(len, grid), default=0)
    top = 0
    while top < len(rows) - 1 and width > 1 and len(rows[top]) == 1 and rows[top][0].columns >= width:
        builder.paragraph(rows[top][0].text)
        top += 1
    if top < len(rows) - 2 and any(cell.rows > 1 for cell in rows[top]):
        header_rows = max(header_rows, top + 2)
    body = header_rows if top < header_rows < len(rows) else top + 1
    header, over = _header(builder, grid[top:body], covering)
    # A row's name may run across a few columns, or across all as a sub-heading, and is no value of theirs.
    spanned = {text for row in grid[body:] for text in row if covering.get(text, row[0]) is not row[0]}
    builder.table([header, *grid[body:]], merged, spanned, over)


def _header(
    builder: Builder, rows: Sequence[Sequence[Text]], covering: Mapping[Text, Text]
) -> tuple[list[Text], list[tuple[int, int]]]:
    """The lowest label names a column, and those above become paragraphs. Also these, by column, if a name recurs."""
    header: list[Text] = []
    blocks: dict[Text, int] = {}
    above: list[tuple[int, Text]] = []
    for row in rows:
        for column, text in enumerate(row):
            if column == len(header):
                header.append(text)
            elif text:
                if upper := header[column]:
                    blocks[upper] = len(builder.blocks)
                    builder.paragraph(upper)
                above.append((column, covering.get(upper, upper)))
                header[column] = text
    names = [str(text) for text in header if text]
    is_ambiguous = len(set(names)) < len(names)
    return header, [(column, blocks[label]) for column, label in above if is_ambiguous and label in blocks]


def _spread(rows: Sequence[Sequence[Cell]]) -> tuple[list[list[Text]], set[Text], dict[Text, Text]]:
    """Also the empty places that a cell reaches down into, and those that it reaches across, each with that cell."""
    grid: list[list[Text]] = []
    merged = {cell.text for cells in rows for cell in cells if cell.continues}
    covering: dict[Text, Text] = {}
    taken_until: dict[int, int] = {}  # a column, and the first row below the cell that reaches down it
    size = 0

    def pass_merged(row: list[Text], number: int, place: int) -> None:
        while taken_until.get(len(row), 0) > number:
            row.append(Text(place))
            merged.add(row[-1])

    for number, cells in enumerate(rows):
        row: list[Text] = []
        for text, columns, height, _ in cells:
            pass_merged(row, number, text.place)
            limits.BLOCKS.enforce(size + len(row) + columns)
            if height > 1:
                taken_until.update(dict.fromkeys(range(len(row), len(row) + columns), number + height))
            row.append(text)
            if columns > 1:
                row += [blank := Text(text.place)] * (columns - 1)
                covering[blank] = text
        if row:
            pass_merged(row, number, row[-1].place)
        size += len(row)
        grid.append(row)
    return grid, merged, covering


def add_sheet(builder: Builder, rows: Sequence[Sequence[Text]]) -> None:
    """A title above a spreadsheet's first row of several cells is read as a paragraph."""
    top = next((number for number, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    for row in rows[:top]:
        for text in row:
            builder.paragraph(text)
    used = {column for row in rows[top:] for column, text in enumerate(row) if text}
    builder.table([[text for column, text in enumerate(row) if column in used] for row in rows[top:]])
