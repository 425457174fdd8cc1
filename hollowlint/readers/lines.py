"""A block's lines as one string, without the quote marks and indents between them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from hollowlint.readers.text import Line


class Lines:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.text = "\n".join([words for _, words in lines])
        self._lines = lines
        self._starts = [0, *accumulate(len(words) + 1 for _, words in lines[:-1])] if len(lines) > 1 else [0]

    def place(self, offset: int) -> int:
        """The offset in the source of an offset in `text`."""
        index = bisect_right(self._starts, offset) - 1
        return self._lines[index][0] + offset - self._starts[index]

    def between(self, start: int, end: int) -> list[Line]:
        lines = []
        for words in self.text[start:end].split("\n"):
            lines.append((self.place(start), words))
            start += len(words) + 1
        return lines
