"""Looks quotations up in a whole book: strictly when they are first given, and wherever they have gone since."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from hollowlint.checks.names.fixes import article_for
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.words import plural
from hollowlint.model.deviations import Rename
from hollowlint.model.findings import Kind
from hollowlint.model.source import Source, Span
from hollowlint.output.terminal import printable, shortened
from hollowlint.review.answers import Allegation, AnswerError
from hollowlint.review.quotations import Concordance, Occurrence, Quotation, wording, wordings_of

_SELF_CONTAINED = (Kind.ARITHMETIC, Kind.LIST_CONFLICT, Kind.TABLE_GAP)  # one sentence can be both sides of these
ABOUT_A_DEAD_RULE = (Kind.STALE_TERM, Kind.RETIRED_RULE)
_A_STATEMENT = 7  # so many words say the same wherever they stand, unless they are a record's


class Shelf:
    def __init__(
        self, sources: Mapping[str, Source], concordance: Callable[[str], Concordance], graph: RuleGraph
    ) -> None:
        """`concordance` is slow, and is asked only for the files that may hold a quotation."""
        self._sources, self._concordance, self._graph = sources, concordance, graph
        self._folded: dict[str, str] = {}

    def verified(self, allegation: Allegation, was_shown: Callable[[Span], bool]) -> Allegation:
        """With each quotation pinned to its place."""
        sides = (allegation.wrong, allegation.against)
        wrong, against = (self._pinned(side, was_shown, allegation.message) for side in sides)
        pinned = allegation._replace(wrong=wrong, against=against)
        if not (spans := self.places(pinned)) or (spans[0].overlaps(spans[1]) and pinned.kind not in _SELF_CONTAINED):
            raise AnswerError(f'"{shortened(wrong.quote, 200)}" is set against itself')
        return pinned

    def places(self, allegation: Allegation) -> tuple[Span, Span] | None:
        """Where its two sides stand now, if both do. A new name for a term mends no fault but that of the name."""
        renames = () if allegation.kind in ABOUT_A_DEAD_RULE else self._graph.facts(Rename)
        spans = []
        for side in (allegation.wrong, allegation.against):
            if not (span := next(filter(None, map(self._place, _with_new_names(side, renames))), None)):
                return None
            spans.append(span)
        return spans[0], spans[1]

    def _place(self, quotation: Quotation) -> Span | None:
        path, quote, under = quotation
        found = self._concordance(path).find(quote) if path in self._sources else []
        # Words that stood once are followed to any file. Those with a twin are not, or the twin would be blamed.
        if not found and not (under and path in self._sources):
            found = self._everywhere(quote)
        return next((each.span for each in found if not under or under == _heading(each)), None)

    def _pinned(self, quotation: Quotation, was_shown: Callable[[Span], bool], message: str) -> Quotation:
        """Of several places, it means one in the named file, that the reader was shown, and that the message names."""
        named = quotation.path.replace("\\", "/")
        files = [path for path in self._sources if f"/{named}".endswith(f"/{path}") or path.endswith(f"/{named}")]
        files = [named] if named in files else files
        everywhere = self._everywhere(quotation.quote, files)
        found = [each for each in everywhere if each.span.path in files] or everywhere
        found = [each for each in found if was_shown(each.span)] or found
        said = f" {wording(message)} "
        found = [each for each in found if any(f" {wording(title)} " in said for title in each.headings)] or found
        quote = printable(" ".join(quotation.quote.split()))
        if not found:
            raise AnswerError(f'"{shortened(quote, 200)}" is not in the book')
        first = found[0]
        twin = next(each for each in everywhere if (each.span.path, each.headings) == (first.span.path, first.headings))
        if len(found) > 1 or twin != first:
            is_short = len(wordings_of(quotation.quote)[-1].split()) < _A_STATEMENT
            if is_short or any(self._graph.sections.at(each.span).record for each in (twin, *found)):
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
    return " › ".join(map(shortened, occurrence.headings)) or "(no heading)"


def _with_new_names(quotation: Quotation, renames: Iterable[Rename]) -> Iterator[Quotation]:
    """As it was given, then as `check --fix` and `rename` would leave it."""
    yield quotation
    words = f" {''.join(wordings_of(quotation.quote)[-1:])} "
    for rename in renames:
        before = words
        for form in (str, plural):
            old, new = wording(form(rename.old)), wording(form(rename.new))
            words = re.sub(rf" an? {re.escape(old)}(?= )", f" {article_for(new, 'a')} {new}", words)
            words = words.replace(f" {old} ", f" {new} ")
        if words != before:
            yield quotation._replace(quote=words)
