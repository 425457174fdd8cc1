"""Lists written inside a sentence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hollowlint.language.tokens import key_of
from hollowlint.model.lists import Count, Enumeration, Extent
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.statements.lists.categories import GRAMMAR, is_sequence, is_track, says, title_label
from hollowlint.statements.lists.counts import LONGEST_SENTENCE, Counted
from hollowlint.statements.lists.introductions import (
    REACH,
    Introduction,
    counted_by,
    introductions,
    named_apart,
    named_by_cell,
)
from hollowlint.statements.lists.series import CONJUNCTIONS, SEPARATORS, Series, member_at, name_start, read_series

_BREAKS = SEPARATORS | CONJUNCTIONS
_LONGEST_MEMBER = 7


def series_in(sentence: Sentence, counts: Sequence[Counted], column: str) -> Iterator[Enumeration]:
    """`column` is the header above the sentence, if it is in a table."""
    if not counts and SEPARATORS.isdisjoint(sentence.words):
        return
    tokens = sentence.tokens
    breaks = [index for index, token in enumerate(tokens[:LONGEST_SENTENCE]) if token.norm in _BREAKS]
    if len(breaks) < 2 and not counts:
        return
    taken: set[int] = set()
    for introduction in introductions(sentence, counts, last_opener=breaks[-2] if len(breaks) > 1 else 0):
        if introduction.members_at not in taken and (series := _announced(sentence, introduction)):
            taken.update(range(series.start, series.end))
            yield _enumeration(sentence, introduction, series)
    taken.update(counted.end for counted in counts)
    for index, following in pairwise(breaks):
        is_short = following - index <= _LONGEST_MEMBER or tokens[following - 1].norm == ")"
        if is_short and index not in taken and (series := _run_of_names(sentence, index, following)):
            taken.update(range(series.start, series.end))
            fills_cell = column and series.start == 0 and series.end + 1 >= len(tokens)
            name = named_by_cell(sentence, column) if fills_cell else named_apart(sentence, series, counts)
            yield _enumeration(sentence, name, series)


def sequel_of(count: Count, sentence: Sentence) -> Enumeration | None:
    """ "There are four ranks. They are …"."""
    if count.extent is Extent.PART or not (link := GRAMMAR.match("sequel", sentence)):
        return None
    introduction = counted_by(count, link.end)
    series = _announced(sentence, introduction)
    return _enumeration(sentence, introduction, series) if series else None


def glossary_of(count: Count, following: Sequence[Sentence]) -> Enumeration | None:
    """ "There are three ranks. Pages fetch. Squires carry. Knights ride." Each sentence must open with a term."""
    openings = [(sentence, term) for sentence in following for term in sentence.terms[:1] if term.start == 0]
    members = tuple(member_at(sentence, 0, term.end) for sentence, term in openings)
    is_whole = count.extent not in (Extent.PART, Extent.BARE) and count.label
    if not is_whole or not len({member.key for member in members}) == len(members) == count.number > 2:
        return None
    span = members[0].span.to(members[-1].span)
    evidence = following[0].evidence()._replace(span=span, sentence=span)
    return Enumeration(evidence, count.category, members, count, closed=True, labels=(count.label,))


def _announced(sentence: Sentence, introduction: Introduction) -> Series | None:
    at, stated = introduction.members_at, introduction.stated
    # After "the four ranks are" may come anything, but after a colon come the ranks.
    is_certain = stated is not None and sentence.tokens[at - 1].kind is TokenKind.SYMBOL
    if stated and introduction.doubtful:
        series = read_series(sentence, at, least=3)
        return series if series and len(series.members) == stated.number else None
    return read_series(sentence, at, least=2 if stated else 3, certain=is_certain)


def _run_of_names(sentence: Sentence, separator: int, following: int) -> Series | None:
    """Three or more names in a row, or four single words, with nothing to announce them."""
    tokens = sentence.tokens
    around = sum(separator - _LONGEST_MEMBER < term.end <= following + 4 for term in sentence.terms[:100])
    are_words = sum(token.norm in _BREAKS for token in tokens[separator : separator + 5 : 2]) == 3
    if (around < 2 and not are_words) or tokens[separator].norm not in SEPARATORS:
        return None
    start = name_start(sentence, separator)
    series = read_series(sentence, start, least=3) if start < separator else None
    if not series:
        return None
    terms = sum(series.start <= term.start < series.end for term in sentence.terms)
    are_names = series.members[1].name[0].isupper() or 2 * terms > len(series.members)
    return series if are_names or are_words else None


def _enumeration(sentence: Sentence, introduction: Introduction, series: Series) -> Enumeration:
    near = max(series.start - REACH, 0)
    hedges = (near, series.start), (series.end - 1, series.end + 3)
    is_sample = not series.exact or any(says("sample", "SAMPLE", sentence, *place) for place in hedges)
    stated = introduction.stated
    is_counted = stated is not None and _is_own_count(stated, sentence, series)
    is_whole = introduction.whole if stated is None else is_counted
    labels = _labels(sentence, introduction)
    return Enumeration(
        sentence.evidence(series.start, series.end),
        introduction.category,
        series.members,
        stated=stated if is_counted and not is_sample else None,
        closed=(is_whole or says("completeness", "COMPLETE", sentence)) and not is_sample,
        ordered=is_sequence(labels)
        or says("order", "IN_ORDER", sentence, near, series.end + 2)
        or says("order", "FROM", sentence, near, series.start),
        labels=labels,
        sample=is_sample,
        topic=frozenset(term.key for term in sentence.terms[:100] if not series.start <= term.start < series.end),
    )


def _is_own_count(stated: Count, sentence: Sentence, series: Series) -> bool:
    """A count far from the list's size, or with another number after it, is of something else."""
    nearest = next((token for token in reversed(sentence.tokens[: series.start][-REACH:]) if token.number), None)
    error = abs(stated.number - len(series.members))
    return error == 0 or (error <= max(2, stated.number // 4) and (not nearest or nearest.number == stated.number))


def _labels(sentence: Sentence, introduction: Introduction) -> tuple[str, ...]:
    """The heading names the set when the sentence says only "there are four" or "the ladder"."""
    label = introduction.label
    needs_heading = (is_track(label) and " " not in label) or (introduction.stated and not label)
    heading = title_label(sentence.headings[-1], plural=False) if needs_heading and sentence.headings else ""
    if introduction.stated and not label:  # under "Seats", "**High** has four: …" lists the high seats
        heading = f"{key_of(sentence.lead)} {heading}".strip()
    return tuple(filter(None, [label, heading]))
