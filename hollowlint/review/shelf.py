"""Looks quotations up in a whole book: strictly when they are first given, and wherever they have gone since."""

from collections.abc import Callable, Mapping, Sequence

from hollowlint.model.findings import Kind
from hollowlint.model.source import Source, Span
from hollowlint.output.terminal import printable, shortened
from hollowlint.review.answers import Allegation, AnswerError
from hollowlint.review.quotations import Concordance, Occurrence, Quotation, wordings_of

_SELF_CONTAINED = (Kind.ARITHMETIC, Kind.LIST_CONFLICT, Kind.TABLE_GAP)  # one sentence can be both sides of these
_A_STATEMENT = 7  # so many words say the same wherever they stand; fewer may be any record's field


class Shelf:
    def __init__(self, sources: Mapping[str, Source], concordance: Callable[[str], Concordance]) -> None:
        """`concordance` is slow, and is asked only for the files that may hold a quotation."""
        self._sources, self._concordance = sources, concordance
        self._folded: dict[str, str] = {}

    def verified(self, allegation: Allegation, was_shown: Callable[[Span], bool]) -> Allegation:
        """With each quotation pinned to its place. Of several places, those that the reader was shown are meant."""
        wrong, against = (self._pinned(side, was_shown) for side in (allegation.wrong, allegation.against))
        pinned = allegation._replace(wrong=wrong, against=against)
        if not (spans := self.places(pinned)) or (spans[0].overlaps(spans[1]) and pinned.kind not in _SELF_CONTAINED):
            raise AnswerError(f'"{shortened(wrong.quote, 200)}" is set against itself')
        return pinned

    def places(self, allegation: Allegation) -> tuple[Span, Span] | None:
        """Where its two sides stand now, if both do."""
        wrong = self._place(allegation.wrong)
        against = self._place(allegation.against) if wrong else None
        return (wrong, against) if wrong and against else None

    def _place(self, quotation: Quotation) -> Span | None:
        path, quote, under = quotation
        found = self._concordance(path).find(quote) if path in self._sources else []
        # Words that stood once are followed to any file. Those with a twin are not, or the twin would be blamed.
        if not found and not (under and path in self._sources):
            found = self._everywhere(quote)
        return next((each.span for each in found if not under or under == _heading(each)), None)

    def _pinned(self, quotation: Quotation, was_shown: Callable[[Span], bool]) -> Quotation:
        named = quotation.path.replace("\\", "/")
        files = [path for path in self._sources if f"/{named}".endswith(f"/{path}") or path.endswith(f"/{named}")]
        files = [named] if named in files else files
        everywhere = self._everywhere(quotation.quote, files)
        found = [each for each in everywhere if each.span.path in files] or everywhere
        found = [each for each in found if was_shown(each.span)] or found
        quote = printable(" ".join(quotation.quote.split()))
        if not found:
            raise AnswerError(f'"{shortened(quote, 200)}" is not in the book')
        first, words = found[0], wordings_of(quotation.quote)
        twins = [each for each in everywhere if (each.span.path, each.under) == (first.span.path, first.under)]
        if (len(found) > 1 or twins[0] != first) and len(words[-1].split()) < _A_STATEMENT:
            raise AnswerError(f'"{shortened(quote, 200)}" stands in {len(everywhere):,} places; quote more of it')
        if not self._concordance(first.span.path).find(quote):  # its list markers were known by their line breaks
            quote = "\n".join(map(printable, quotation.quote.strip().splitlines()))
        return Quotation(first.span.path, quote, _heading(first) if len(everywhere) > 1 else "")

    def _everywhere(self, quote: str, likely: Sequence[str] = ()) -> list[Occurrence]:
        words = [word for each in wordings_of(quote)[-1:] for word in each.split() if word.isascii() and word.isalpha()]
        paths = (path for path in self._sources if path in likely or self._holds(path, words))
        return [each for path in paths for each in self._concordance(path).find(quote)]

    def _holds(self, path: str, words: Sequence[str]) -> bool:
        if path not in self._folded:
            self._folded[path] = self._sources[path].text.casefold()
        return all(word in self._folded[path] for word in words)


def _heading(occurrence: Occurrence) -> str:
    return shortened(occurrence.under) or "(no heading)"
