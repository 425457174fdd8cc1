"""Places in files."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n|\r|\n")


def is_word(path: str) -> bool:
    return path.lower().endswith(".docx")


class Span(NamedTuple):
    """Half-open character offsets in a file. `path` is relative to the book's root, with `/`."""

    path: str
    start: int
    end: int

    def contains(self, other: "Span") -> bool:
        return self.path == other.path and self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.path == other.path and self.start < other.end and other.start < self.end

    def to(self, other: "Span") -> "Span":
        """The smallest span that covers both."""
        return Span(self.path, min(self.start, other.start), max(self.end, other.end))


@dataclass(frozen=True)
class Source:
    """A file's decoded text with its own line ends. A Word file has a paragraph on each line, a workbook a row."""

    path: str
    text: str
    encoding: str | None = "utf-8"  # the codec that gives the file's bytes back; None if none does, as for Word
    hidden: tuple[tuple[int, int], ...] = ()  # the stretches that the book's readers do not see, in order

    def visible(self, start: int, end: int) -> str:
        """`text[start:end]` without what is hidden."""
        pieces = []
        for index in range(bisect_right(self.hidden, start, key=itemgetter(1)), len(self.hidden)):
            first, last = self.hidden[index]
            if first >= end:
                break
            pieces.append(self.text[start:first])
            start = last
        return "".join([*pieces, self.text[start:end]])

    def encode(self, text: str) -> bytes:
        """New text for the file, saved as the file was. Big-endian UTF-16 has no codec that writes its mark."""
        return ("\ufeff" * (self.encoding == "utf-16-be") + text).encode(self.encoding or "utf-8")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        starts = self.line_starts
        end = starts[number] if number < len(starts) else len(self.text)
        return self.text[starts[number - 1] : end].rstrip("\r\n")
