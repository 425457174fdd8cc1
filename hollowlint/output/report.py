"""The outcome of a check, which every format prints."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.coverage import Coverage, Grade
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.outline import NO_OUTLINE, Outline
from hollowlint.model.source import Source, Span, is_word
from hollowlint.output.markup import without_markup
from hollowlint.output.terminal import shortened

_STOP = re.compile(r"[.!?][\"'”’)]* +|\t")
_OPENING = re.compile(r"[ \t•●▪◦]*(\S{1,40}(?:[ \u00a0]+\S{1,40}){0,4})")  # Word's search stops at a tab
_REACH, _FEWEST_WORDS = 1000, 3


class Place(NamedTuple):
    """`path` is relative to the working folder. Lines and columns start at 1, and `end_column` is one past the end."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"

    @property
    def in_file(self) -> str:
        return f"line {self.line}"

    @property
    def brief(self) -> str:
        return f"{self.path}:{self.line}"


class WordPlace(Place):
    """Word shows no paragraph numbers, so people are given the heading, and words to search for."""

    heading: str
    opening: str

    def __str__(self) -> str:
        return f"{self.path} ({self.in_file})"

    @property
    def in_file(self) -> str:
        return ": ".join(filter(None, [self.heading, self.opening and f"“{self.opening}”"])) or "at the start"

    @property
    def brief(self) -> str:
        return str(self)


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
        place = Place(self.shown(span.path), *source.position(span.start), *source.position(span.end))
        if not is_word(span.path):
            return place
        place = WordPlace(*place)
        place.heading, place.opening = shortened("".join(self.headings(span)[-1:]), 40), self._opening(span)
        return place

    def headings(self, span: Span) -> tuple[str, ...]:
        return self.outlines.get(span.path, NO_OUTLINE).shown_under(span.start)

    def _opening(self, span: Span) -> str:
        """The first words of its sentence, as typed. A table's short cell goes by its row."""
        source = self.sources[span.path]
        _, column = source.position(span.start)
        first = span.start - column + 1
        if len(source.text[first : first + _REACH].partition("\n")[0].split()) < _FEWEST_WORDS:
            row = min(first, self.outlines.get(span.path, NO_OUTLINE).block_at(span.start)[0])
            if words := _OPENING.match(source.text, row, row + _REACH):
                return words[1]
        stops = _STOP.finditer(source.text, max(first, span.start - _REACH), span.start)
        start = max((stop.end() for stop in stops), default=first)
        words = _OPENING.match(source.text, start, start + _REACH)
        return words[1] if words else ""

    def quote(self, span: Span) -> str:
        """The words, without hidden text and markup."""
        words = self.sources[span.path].visible(span.start, span.end)
        return words if is_word(span.path) else without_markup(words)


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
    since: str = ""  # the earlier draft that it was compared with
    not_compared: str = ""  # why one that was tried could not be had
    history: Sequence[str] = ()  # the files whose rules are not compared: archives, change notes, playtest feedback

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
        return [entry for entry in self.entries if entry.grade is not Grade.CHECKED]

    @property
    def to_read(self) -> list[Coverage]:
        """The entries that an editor must still read. Even a checked one may have sentences of plain prose."""
        return [entry for entry in self.entries if entry.prose or entry.grade is not Grade.CHECKED]
