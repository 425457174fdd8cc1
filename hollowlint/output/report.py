"""The outcome of a check, which every format prints."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.coverage import Coverage, Grade
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.outline import NO_OUTLINE, Outline
from hollowlint.model.source import Source, Span

_MARKUP = re.compile(r"\*\*+|(?<=\w)\*(?!\w)|(?<!\w)\*(?=\w)|`|(?<=\n)[> ]+|\\(?=[^\w\s])")


class Place(NamedTuple):
    """`path` is relative to the working folder. Lines and columns start at 1, and `end_column` is one past the end."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


class RulePage(NamedTuple):
    name: str
    kind: Kind
    severity: Severity
    page: str

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]


class Waived(NamedTuple):
    finding: Finding
    reason: str


@dataclass(frozen=True, repr=False)
class Texts:
    """Every file that a span may point into."""

    sources: Mapping[str, Source]
    outlines: Mapping[str, Outline]
    shown: Callable[[str], str]  # a file's path relative to the working folder

    def place(self, span: Span) -> Place:
        source = self.sources[span.path]
        return Place(self.shown(span.path), *source.position(span.start), *source.position(span.end))

    def headings(self, span: Span) -> tuple[str, ...]:
        return self.outlines.get(span.path, NO_OUTLINE).headings_at(span.start)

    def quote(self, span: Span) -> str:
        """The words, without hidden text and the commonest markup, which a span may cut in half."""
        return _MARKUP.sub("", self.sources[span.path].visible(span.start, span.end))


@dataclass(frozen=True, repr=False)
class Report:
    findings: Sequence[Finding]  # in reading order, notes too
    waived: Sequence[Waived]
    baselined: Sequence[Finding]
    mended: int  # findings in the baseline that are no longer in the book
    texts: Texts
    rules: Mapping[str, RulePage]  # those that are switched on, surest first
    entries: Sequence[Coverage]
    files: Sequence[Coverage]
    unread: Mapping[str, str]  # each file that was not read, and why
    unread_text: Sequence[Finding]  # the parts of other files that were not read, unless waived
    tables: Sequence[str]  # the deviation tables that were used
    not_utf8: Mapping[str, str]  # each text file in another encoding, and how it was read

    def place(self, span: Span) -> Place:
        return self.texts.place(span)

    def described(self, finding: Finding) -> str:
        """Its message and its other side, for a format that has room for one place only."""
        others = (f" {message[:1].upper()}{message[1:]}: {self.place(span)}." for span, message in finding.related[:3])
        return finding.message + "".join(others)

    def at_least(self, severity: Severity) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity.rank <= severity.rank]

    def surest_first(self, findings: Iterable[Finding]) -> list[Finding]:
        order = {name: place for place, name in enumerate(self.rules)}
        return sorted(findings, key=lambda finding: (finding.severity.rank, order[finding.rule]))

    @property
    def unchecked(self) -> list[Coverage]:
        """The entries that an editor must still read."""
        return [entry for entry in self.entries if entry.grade is not Grade.CHECKED]
