"""Keeps the columns of a grid or dashed table in line, since there a cell is known only by where it stands."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.model.document import Document
from hollowlint.model.findings import Fix
from hollowlint.model.source import Span
from hollowlint.model.span_set import SpanSet

_RULE = re.compile(r"^[ >]*(?:\+(?:[-=:]++\+)++|-{2,}+(?: ++-{2,}+)++)\s*$", re.MULTILINE)
_PADDING = re.compile(r" *\|| {2,}|(?=[\r\n])|\Z")


def may_have_fixed_widths(text: str) -> bool:
    return bool(_RULE.search(text))


def within_columns(document: Document, fixes: Sequence[Fix]) -> Iterator[Fix]:
    """The fixes of one file, with the padding of their cells adjusted. Those that do not fit are left out."""
    text, tables = document.source.text, SpanSet(_fixed_width_tables(document))
    cells: dict[tuple[int, int], list[Fix]] = defaultdict(list)
    for fix in fixes:
        if tables.overlaps(fix.span) and (padding := _PADDING.search(text, fix.span.end)):
            cells[padding.span()].append(fix)
        else:
            yield fix
    for (start, end), group in cells.items():
        growth = sum(len(fix.replacement) - (fix.span.end - fix.span.start) for fix in group)
        spaces = text.count(" ", start, end)
        if start == end or not growth:
            yield from group
        elif spaces - growth >= (0 if text[end - 1] == "|" else 2):
            yield from (*group, Fix(Span(document.path, start, start + spaces), " " * (spaces - growth), True))


def _fixed_width_tables(document: Document) -> Iterator[Span]:
    text = document.source.text
    for table in document.tables:
        cells = [document.blocks[cell].span() for row in table.rows for cell in row if document.blocks[cell].text]
        if cells:
            start, end = min(cells).start, max(cells).end
            line_above = text.rfind("\n", 0, max(text.rfind("\n", 0, start), 0)) + 1
            if _RULE.search(text, line_above, end):
                yield Span(document.path, start, end)
