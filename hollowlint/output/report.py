"""The outcome of a check, which every format prints."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.findings import Finding
from hollowlint.model.source import Source, Span


class Place(NamedTuple):
    """`path` is relative to the working folder. Lines and columns start at 1, and `end_column` is one past the end."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Report:
    findings: tuple[Finding, ...]
    sources: Mapping[str, Source]
    shown: Mapping[str, str]  # each file's path relative to the working folder
    entries: int

    def place(self, span: Span) -> Place:
        source = self.sources[span.path]
        return Place(self.shown[span.path], *source.position(span.start), *source.position(span.end))
