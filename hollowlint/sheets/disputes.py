"""Keeps what a declaration overrules off the sheets. What `check` blames on its own judgment stays as written."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from hollowlint.model.facts import Grid
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement
from hollowlint.model.styled import carried
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.declared import ABOUT_A_NAME, Declarations
from hollowlint.sheets.likeness import gist

BLANK = "[…]"
_ARTICLE = re.compile(r"^(\w+?)[\s>*_\[]+")  # with any markup between it and the name
_ABOUT_A_RULE = frozenset(Kind) - {Kind.BROKEN_REFERENCE, Kind.DEVIATION_TABLE, Kind.HOUSEKEEPING}


class Dispute(NamedTuple):
    finding: Finding
    words: str  # the blamed words
    declared: bool  # the book says which side is right

    @property
    def new_name(self) -> str:
        """What the words become, if they are only an old name."""
        fix = self.finding.fix
        if self.finding.kind is not Kind.STALE_TERM or not fix or not fix.safe:
            return ""
        return fix.replacement if fix.span == self.finding.span else _ARTICLE.sub("", fix.replacement)

    @property
    def pattern(self) -> re.Pattern[str]:
        spaced = r"\s+".join(map(re.escape, self.words.split())) or "(?!)"
        return re.compile(rf"(?<![^\W_]){spaced}(?![^\W_])")


class Ruling(NamedTuple):
    """What the authority says."""

    text: str
    pointer: str
    value: str = ""  # its value alone, if it is a cell or an amount


class Disputes:
    def __init__(
        self, contents: Contents, findings: Iterable[Finding], quote: Callable[[Span], str], declaring: frozenset[str]
    ) -> None:
        """`quote` gives the book's words at a place. `declaring` are the deviation table's files and the settings'."""
        self._contents, self._quote = contents, quote
        declarations = Declarations(contents.whole, declaring)
        self._by_file: dict[str, list[Dispute]] = defaultdict(list)
        for finding in sorted(findings, key=lambda finding: finding.span):
            if finding.severity is not Severity.NOTE and finding.kind in _ABOUT_A_RULE:
                dispute = Dispute(finding, quote(finding.span), declarations.settle(finding))
                self._by_file[finding.span.path].append(dispute)
        self._reach = {
            path: list(accumulate((dispute.finding.span.end for dispute in found), max))
            for path, found in self._by_file.items()
        }
        self._part_starts = [contents.graph.order(part.span) for part in contents.parts]
        statements = contents.graph.facts(Statement) if self._by_file else ()
        self._values = {each.span: each.text for each in statements if each.phrasing}
        self.met: dict[Dispute, None] = {}  # those that touch a sheet

    def within(self, span: Span) -> list[Dispute]:
        """Only those that a declaration settles."""
        return [dispute for dispute in self._touching(span) if dispute.declared]

    def note_printed(self, span: Span) -> None:
        self.met.update(dict.fromkeys(self._touching(span)))

    def _touching(self, span: Span) -> list[Dispute]:
        found = self._by_file.get(span.path, [])
        first = bisect_left(self._reach.get(span.path, []), span.start + 1)
        last = bisect_left(found, span.end, key=lambda dispute: dispute.finding.span.start)
        return [dispute for dispute in found[first:last] if dispute.finding.span.overlaps(span)]

    def renamed(self, span: Span, text: str) -> tuple[str, list[Dispute]]:
        """The text with today's names, and the disputes that a new name does not settle."""
        self.note_printed(span)
        disputes = self.within(span)
        names = {dispute: dispute.new_name for dispute in disputes if dispute.new_name}
        text, missed = self.replaced(span, text, names)
        return text, [dispute for dispute in disputes if dispute in missed or dispute not in names]

    def replaced(self, span: Span, text: str, changes: Mapping[Dispute, str]) -> tuple[str, list[Dispute]]:
        """The text that is printed for a span, with each blamed place changed, and the places that were not found.

        The same words may stand twice and be right once, so the blamed copy is found by counting copies.
        """
        edits, missed = {}, []
        for dispute, new in changes.items():
            copies = list(dispute.pattern.finditer(text))
            written = len(dispute.pattern.findall(self._quote(span)))
            if sum(other.words == dispute.words for other in changes) < written:
                before = self._quote(span._replace(end=max(span.start, dispute.finding.span.start)))
                copies = copies[len(dispute.pattern.findall(before)) :][:1] if len(copies) == written else []
            edits.update({copy.span(): (dispute, new) for copy in copies})
            missed += [] if copies else [dispute]
        old, limit = text, len(text)
        for (start, end), (dispute, new) in sorted(edits.items(), reverse=True):
            if end <= limit:
                head = _with_article(text[:start], dispute)
                text, limit = head + new + text[end:], min(start, len(head))
        return carried(old, text) if edits else text, missed

    def title(self, span: Span, title: str) -> str:
        return self.renamed(span, title)[0]

    def ruling(self, dispute: Dispute) -> Ruling | None:
        """None where no undisputed sentence or cell states the rule."""
        finding = dispute.finding
        if finding.kind in ABOUT_A_NAME:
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


def _with_article(before: str, dispute: Dispute) -> str:
    """A fix that is wider than its finding also changes the "a" or "an" before it."""
    fix = dispute.finding.fix
    if not (fix and dispute.new_name) or fix.span == dispute.finding.span:
        return before
    article = _ARTICLE.split(fix.replacement)[1]
    return re.sub(rf"\b{article[0]}[Nn]?(?=\s+$)", article, before)
