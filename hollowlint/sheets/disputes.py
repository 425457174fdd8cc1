"""Keeps what `check` blames off the sheets."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from hollowlint.model.facts import Grid
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.source import Span
from hollowlint.model.values import Quantity
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.likeness import gist

BLANK = "[…]"
_ARTICLE = re.compile(r"^(\w+?)[\s>*_\[]+")  # with any markup between it and the name
_ABOUT_A_RULE = frozenset(Kind) - {Kind.BROKEN_REFERENCE, Kind.DEVIATION_TABLE, Kind.HOUSEKEEPING}
_ABOUT_A_NAME = (Kind.STALE_TERM, Kind.RETIRED_RULE)


class Dispute(NamedTuple):
    finding: Finding
    words: str  # the blamed words

    @property
    def new_name(self) -> str:
        """What the words become, if they are only an old name."""
        fix = self.finding.fix
        if self.finding.kind is not Kind.STALE_TERM or not fix or not fix.safe:
            return ""
        return fix.replacement if fix.span == self.finding.span else _ARTICLE.sub("", fix.replacement)

    def replaced(self, text: str, new: str) -> str:
        """Every copy of the words goes, since a plain text cannot tell which one is blamed."""
        pattern = r"\s+".join(map(re.escape, self.words.split()))
        return re.sub(rf"(?<!\w){pattern}(?!\w)", lambda _: new, text) if pattern else text


class Ruling(NamedTuple):
    """What the authority says."""

    text: str
    pointer: str
    value: str = ""  # its value alone, if it is a cell or a quantity


class Disputes:
    def __init__(self, contents: Contents, disputes: Iterable[Dispute]) -> None:
        self._contents = contents
        self._by_file: dict[str, list[Dispute]] = defaultdict(list)
        for dispute in sorted(disputes, key=lambda dispute: dispute.finding.span):
            if dispute.finding.severity is not Severity.NOTE and dispute.finding.kind in _ABOUT_A_RULE:
                self._by_file[dispute.finding.span.path].append(dispute)
        self._reach = {
            path: list(accumulate((dispute.finding.span.end for dispute in found), max))
            for path, found in self._by_file.items()
        }
        self._part_starts = [contents.graph.order(part.span) for part in contents.parts]
        quantities = contents.graph.facts(Quantity) if self._by_file else ()
        self._values = {quantity.span: quantity.text for quantity in quantities}
        self.met: dict[Finding, None] = {}  # those that changed a sheet

    def within(self, span: Span) -> list[Dispute]:
        found = self._by_file.get(span.path, [])
        first = bisect_left(self._reach.get(span.path, []), span.start + 1)
        last = bisect_left(found, span.end, key=lambda dispute: dispute.finding.span.start)
        return [dispute for dispute in found[first:last] if dispute.finding.span.overlaps(span)]

    def renamed(self, span: Span, text: str) -> tuple[str, list[Dispute]]:
        """The text with today's names, and the disputes that a new name does not settle."""
        unsettled = []
        for dispute in self.within(span):
            self.met[dispute.finding] = None
            mended = dispute.replaced(text, dispute.new_name) if dispute.new_name else text
            if not dispute.new_name or (mended == text and dispute.new_name not in text):
                unsettled.append(dispute)
            text = _with_article(mended, dispute)
        return text, unsettled

    def title(self, span: Span, title: str) -> str:
        return self.renamed(span, title)[0]

    def ruling(self, dispute: Dispute) -> Ruling | None:
        """None where no undisputed sentence or cell states the rule."""
        finding = dispute.finding
        if not finding.related or finding.kind in _ABOUT_A_NAME or finding.kind is Kind.TABLE_GAP:
            return None
        span = finding.related[0].span
        index = bisect_left(self._part_starts, self._contents.graph.order(span._replace(start=span.start + 1))) - 1
        if index < 0:
            return None
        part, pointer = self._contents.parts[index], self._contents.pointer(span)
        if isinstance(part, Grid):
            return self._cell_ruling(part, span, pointer)
        for statement in part.statements:
            if statement.span.contains(span) and not statement.text.endswith(":"):
                text, unsettled = self.renamed(statement.span, statement.text)
                lead = part.evidence.lead
                owner = "" if gist(lead).stems <= gist(text).stems else f"{lead}: "
                return None if unsettled else Ruling(owner + text, pointer, self._values.get(span, ""))
        return None

    def _cell_ruling(self, grid: Grid, span: Span, pointer: str) -> Ruling | None:
        for row, spans in zip(grid.rows, grid.cells, strict=True):
            for column, cell in enumerate(spans):
                if column and cell.contains(span) and not self.within(cell):
                    header = grid.rows[0] if grid.headed else [""] * len(row)
                    key = f"{header[0]} {row[0]}" if row[0][:1].isdigit() else row[0]
                    return Ruling(f"{key}, {header[column]}".strip(", ") + f": {row[column]}", pointer, row[column])
        return None


def _with_article(text: str, dispute: Dispute) -> str:
    """A fix that is wider than its finding also changes "a" or "an"."""
    fix = dispute.finding.fix
    if not (fix and dispute.new_name) or fix.span == dispute.finding.span:
        return text
    article = _ARTICLE.split(fix.replacement)[1]
    return re.sub(rf"\b{article[0]}[Nn]?(?= {re.escape(dispute.new_name)})", article, text)
