"""Lists written inside a sentence, with the words that introduce them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.extract.lists.categories import (
    GRAMMAR,
    Counted,
    category_end,
    is_content,
    is_sequence,
    label_of,
    says,
    title_label,
)
from hollowlint.extract.lists.series import SEPARATORS, Series, is_capitalised, name_start, read_series
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.lists import Count, Enumeration, Extent
from hollowlint.model.sentence import Sentence

_OPENERS = words(": ( — - are is namely run runs go goes whether being")
_REACH = 9  # the most words between a set's name and its members
_LONGEST_SENTENCE = 600


class Introduction(NamedTuple):
    members_at: int
    category: str = ""
    label: str = ""
    count: Count | None = None
    whole: bool = False


def series_in(sentence: Sentence, counts: Sequence[Counted]) -> Iterator[Enumeration]:
    if not counts and SEPARATORS.isdisjoint(sentence.words):
        return
    tokens = sentence.tokens
    done = 0
    for index, token in enumerate(tokens[:_LONGEST_SENTENCE]):
        if index < done or index == 0 or (token.norm not in _OPENERS and token.norm not in SEPARATORS):
            continue
        introduction = _counted(sentence, index, counts) or _named(sentence, index)
        series = _announced(sentence, introduction) if introduction and introduction.members_at >= done else None
        if not (introduction and series) and token.norm in SEPARATORS:
            series = _run_of_names(sentence, index, done)
            introduction = Introduction(0)
        if introduction and series:
            done = series.end
            yield _enumeration(sentence, introduction, series)


def _announced(sentence: Sentence, introduction: Introduction) -> Series | None:
    counted = introduction.count is not None
    series = read_series(sentence, introduction.members_at, announced=True, counted=counted)
    return series if series and (counted or len(series.members) > 2) else None


def _counted(sentence: Sentence, opener: int, counts: Sequence[Counted]) -> Introduction | None:
    """ "There are four ranks in the order: …", "the four ranks are …", "the four ranks, …"."""
    before = [counted for counted in counts if opener - _REACH <= counted.end <= opener]
    if not before:
        return None
    _, end, count = before[-1]
    tokens = sentence.tokens
    if link := GRAMMAR.match("link", sentence, end):
        members_at = link.end
    elif (tokens[opener].norm in ":—" and not any(token.number for token in tokens[end:opener])) or (opener == end and tokens[opener].norm == "," and is_capitalised(tokens[min(end + 1, len(tokens) - 1)])):
        members_at = opener + 1
    else:
        return None
    is_whole = count.extent is not Extent.PART
    return Introduction(members_at, count.category, count.label, count if is_whole else None, is_whole)


def _named(sentence: Sentence, opener: int) -> Introduction | None:
    """ "The ranks are …", "every rank: …", "Ranks: …"."""
    tokens = sentence.tokens
    if tokens[opener].norm not in _OPENERS or sum(t.norm in SEPARATORS for t in tokens[opener : opener + 80]) == 0:
        return None
    for start in range(max(opener - _REACH, 0), opener):
        if not is_content(tokens[start]) or (start and is_content(tokens[start - 1])):
            continue
        plural = category_end(tokens, start)
        end = plural or next((i for i in range(start, opener) if not is_content(tokens[i])), opener)
        link = GRAMMAR.match("link", sentence, end) if end - start <= 4 else None
        if not link or link.end <= opener:
            continue
        tags = {index: [("CATEGORY", end)] for index in range(start, end)}
        naming = next(
            filter(None, (GRAMMAR.match("naming", sentence, at, tags) for at in range(max(start - 2, 0), start))), None
        )
        is_label = start == 0 and tokens[opener].norm == ":"
        if naming or is_label or (start == 0 and plural):
            first = naming.one("CATEGORY").start if naming else start
            every = start > 0 and tokens[start - 1].norm in ("every", "each")
            whole = bool(plural) or every or is_sequence([label_of(tokens[first:end])])
            if whole or tokens[opener].norm != "is":
                return Introduction(link.end, sentence.text(first, end), label_of(tokens[first:end]), None, whole)
    if tokens[opener].norm == ":" and says("order", "IN_ORDER", sentence, max(opener - 3, 0), opener):
        start = name_start(sentence, opener - 1) if opener > 1 else 0
        return Introduction(opener + 1, sentence.text(start, opener), label_of(tokens[start:opener]), None, True)
    return None


def _run_of_names(sentence: Sentence, separator: int, done: int) -> Series | None:
    """Three or more of the book's terms in a row, with nothing to announce them."""
    if len(sentence.terms) < 2 or not done <= (start := name_start(sentence, separator)) < separator:
        return None
    series = read_series(sentence, start, announced=False)
    if not series or len(series.members) < 3:
        return None
    terms = sum(series.start <= term.start < series.end for term in sentence.terms)
    return series if 2 * terms > len(series.members) else None


def _enumeration(sentence: Sentence, introduction: Introduction, series: Series) -> Enumeration:
    near = max(series.start - _REACH, 0)
    sample = says("sample", "SAMPLE", sentence, near, series.start) or says(
        "sample", "SAMPLE", sentence, series.end - 1, series.end + 3
    )
    labels = [introduction.label] if introduction.label else []
    complete = says("completeness", "COMPLETE", sentence)
    if introduction.count and not labels:  # under "Seats", "**High** has four: …" lists the high seats
        labels.append(f"{key_of(sentence.lead)} {title_label(''.join(sentence.headings[-1:]))}".strip())
    ordered = (
        is_sequence(labels)
        or says("order", "IN_ORDER", sentence, near, series.end + 2)
        or says("order", "FROM", sentence, near, series.start)
    )
    return Enumeration(
        sentence.evidence(series.start, series.end),
        introduction.category,
        series.members,
        stated=introduction.count if series.exact and not sample else None,
        closed=(introduction.whole or complete) and series.exact and not sample,
        ordered=ordered,
        labels=tuple(filter(None, labels)),
        sample=sample or not series.exact,
    )
