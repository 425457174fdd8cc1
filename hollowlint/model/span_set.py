"""Many spans, asked one question quickly."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from hollowlint.model.source import Span


class SpanSet:
    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans = sorted(spans)
        self._reaches = [("", 0), *accumulate(((path, end) for path, _, end in self._spans), max)]

    def overlaps(self, span: Span) -> bool:
        """Whether any of them shares a character with it."""
        return self._reaches[bisect_left(self._spans, (span.path, span.end))] > (span.path, span.start)
