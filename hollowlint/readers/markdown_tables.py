"""Block rules for pipe tables and for pandoc's grid, simple and multiline tables.

Each leaves one token whose `rows` holds, for every cell, its lines in the source.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from markdown_it.rules_block import StateBlock

from hollowlint.readers import limits
from hollowlint.readers.masks import is_masked
from hollowlint.readers.text import Line

Row = list[list[Line]]

_DELIMITER_ROW = re.compile(r"(?=.*\|)\|?(?:\s*+:?[-–—]++:?\s*+(?:\||$))++\s*")
_PIPE = re.compile(r"\\.|\[\[[^\[\]]{1,300}\]\]|(\|)")
_GRID_RULE = re.compile(r"\+(?:[-=:]++\+)++\s*")
_DASH_COLUMNS = re.compile(r"-{2,}+(?: ++-{2,}+)++\s*")
_DASH_RULE = re.compile(r"-{5,}+\s*")
_TALLEST_HEADER = 6


def line_at(state: StateBlock, number: int) -> Line:
    """A line without its indent and the marks of the quotations and lists around it."""
    start = state.bMarks[number] + state.tShift[number]
    return start, state.src[start : state.eMarks[number]]


def _words(state: StateBlock, number: int, end: int) -> str:
    """Nothing, for a line outside the current container."""
    return line_at(state, number)[1] if number < end and state.sCount[number] >= state.blkIndent else ""


def _finish(state: StateBlock, rows: Sequence[Row], next_line: int) -> bool:
    state.push("table", "", 0).meta["rows"] = rows
    state.line = next_line
    return True


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    below = _words(state, start + 1, end)
    if "|" not in below or not _DELIMITER_ROW.fullmatch(below) or "|" not in _words(state, start, end):
        return False
    if line_at(state, start)[1].startswith((">", "- ", "* ")):  # the table is inside that quotation or item
        return False
    if silent:
        return True
    header, delimiters = (_pipe_cells(line_at(state, number)) for number in (start, start + 1))
    rows = [header + [[(state.eMarks[start], "")]] * (len(delimiters) - len(header))]
    number, size = start + 2, 0
    while _is_row(words := _words(state, number, end), _words(state, number + 1, end)):
        size += words.count("|")
        limits.BLOCKS.enforce(size)
        rows.append(_pipe_cells(line_at(state, number)))
        number += 1
    return _finish(state, rows, number)


def _is_row(words: str, below: str) -> bool:
    if is_masked(words):  # a waiver between rows must not split the table
        return below.startswith("|")
    return "|" in words and not words.startswith((">", "# ", "##", "{{"))


def _pipes(words: str) -> list[int]:
    return [found.start() for found in _PIPE.finditer(words) if found[1]]


def _pipe_cells(line: Line) -> Row:
    start, words = line[0], line[1].rstrip()
    edges = _pipes(words)
    if edges[:1] != [0]:
        edges.insert(0, -1)
    if edges[-1] != len(words) - 1:
        edges.append(len(words))
    return [[_trimmed(start + left + 1, words[left + 1 : right])] for left, right in pairwise(edges)]


def _trimmed(start: int, words: str) -> Line:
    return start + len(words) - len(words.lstrip()), words.strip()


def grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    top = _words(state, start, end)
    if top[:1] != "+" or not _GRID_RULE.fullmatch(top) or _words(state, start + 1, end)[:1] != "|":
        return False
    if silent:
        return True
    last = start
    while _words(state, last + 1, end)[:1] in ("|", "+"):
        last += 1
    lines = [line_at(state, number) for number in range(start, last + 1)]
    corners = {found.start() for _, words in lines if words[0] == "+" for found in re.finditer(r"\+", words)}
    columns = {corner: column for column, corner in enumerate(sorted(corners))}
    rows: list[Row] = []
    for offset, words in lines:
        if words[0] == "+" or re.search(r"\+[-=]{3}", words):
            limits.BLOCKS.enforce(len(rows) * len(columns))
            rows.append([[(offset, "")] for _ in range(len(columns) - 1)])
            continue
        for count, (left, right) in enumerate(pairwise(_pipes(words))):
            # Wide letters push a pipe off its corner, and then its count tells the column.
            column = min(columns.get(left, count), len(columns) - 2)
            rows[-1][column].append(_trimmed(offset + left + 1, words[left + 1 : right]))
    return _finish(state, rows, last + 1)


def dashed_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Columns are marked by a row of dashes. Between a top and a bottom rule, rows may take several lines."""
    first = _words(state, start, end)
    if not first.startswith("--") and not _words(state, start + 1, end).startswith("--"):
        return False
    header_start = start + bool(_DASH_RULE.fullmatch(first))
    marker = header_start
    while not _DASH_COLUMNS.fullmatch(words := _words(state, marker, end)):
        marker += 1
        if not words or marker - header_start > (_TALLEST_HEADER if header_start > start else 1):
            return False
    if not _words(state, marker + 1, end):
        return False
    if silent:
        return True
    indent = state.tShift[marker]
    edges = [0, *(indent + found.end() for found in re.finditer(" (?=-)", words))]
    last = _bottom_rule(state, marker, end) if header_start > start or marker == start else None
    body = list(range(marker + 1, last or _next_blank(state, marker, end)))
    groups = [list(range(header_start, marker)), []]
    tall = any(state.isEmpty(number) for number in body) or (header_start > start and last is not None)
    for number in body:
        if not tall or state.isEmpty(number):
            groups.append([])
        if not state.isEmpty(number) and not _is_dashes(_words(state, number, end)):
            groups[-1].append(number)
    limits.BLOCKS.enforce(len(body) * len(edges))
    rows = [_cut(state, group, edges) for group in groups if group]
    return _finish(state, rows, last + 1 if last else body[-1] + 1)


def _is_dashes(words: str) -> bool:
    return bool(_DASH_RULE.fullmatch(words) or _DASH_COLUMNS.fullmatch(words))


def _next_blank(state: StateBlock, number: int, end: int) -> int:
    while _words(state, number, end):
        number += 1
    return number


def _bottom_rule(state: StateBlock, marker: int, end: int) -> int | None:
    width = state.eMarks[marker] - state.bMarks[marker]
    for number in range(marker + 2, end):
        words = _words(state, number, end)
        if _is_dashes(words):
            return number if abs(state.eMarks[number] - state.bMarks[number] - width) < 3 else None
        if words.startswith("#") or (not words and not state.isEmpty(number)):
            break
    return None


def _cut(state: StateBlock, numbers: Sequence[int], edges: Sequence[int]) -> Row:
    row: Row = [[] for _ in edges]
    for number in numbers:
        start, stop = state.bMarks[number], state.eMarks[number]
        cuts = [line_at(state, number)[0], *(min(start + edge, stop) for edge in edges[1:]), stop]
        for cell, (left, right) in zip(row, pairwise(cuts), strict=True):
            cell.append(_trimmed(left, state.src[left:right]))
    return row
