"""Lists written inside a sentence, with the words that introduce them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hollowlint.extract.lists.categories import (
    GRAMMAR,
    Counted,
    category_end,
    is_content,
    is_plural,
    is_sequence,
    is_track,
    label_of,
    says,
    title_label,
)
from hollowlint.extract.lists.series import SEPARATORS, Series, is_capitalised, name_start, read_series
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.lists import Count, Enumeration, Extent
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind

_OPENERS = words(": ( — - are is namely run runs go goes whether being")
_BREAKS = SEPARATORS | words("and or nor")
_POINTERS = words("these those")  # "these ranks: …" names only the list itself
_LONGEST_MEMBER = 7
_REACH = 9  # the most words between a set's name and its members
_LONGEST_SENTENCE = 600


class Introduction(NamedTuple):
    members_at: int
    category: str = ""
    label: str = ""
    count: Count | None = None
    whole: bool = False


def sequel_of(count: Count, sentence: Sentence) -> Enumeration | None:
    """ "There are four ranks. They are …"."""
    if count.extent is Extent.PART or not (link := GRAMMAR.match("sequel", sentence)):
        return None
    introduction = Introduction(link.end, count.category, count.label, count, whole=True)
    series = _announced(sentence, introduction)
    return _enumeration(sentence, introduction, series) if series else None


def series_in(sentence: Sentence, counts: Sequence[Counted]) -> Iterator[Enumeration]:
    if not counts and SEPARATORS.isdisjoint(sentence.words):
        return
    tokens = sentence.tokens[:_LONGEST_SENTENCE]
    breaks = [index for index, token in enumerate(tokens) if token.norm in _BREAKS]
    if len(breaks) < 2 and not counts:
        return
    openers = [index for index, token in enumerate(tokens) if token.norm in _OPENERS and index]
    openers += [index for index in breaks if _is_apposition(tokens, index)]
    announced = []
    done = 0
    for index in sorted({*openers, *(counted.end for counted in counts if counted.end < len(tokens))}):
        introduction = _counted(sentence, index, counts) or (
            _named(sentence, index) if breaks[-2:-1] > [index] else None
        )
        if introduction and introduction.members_at >= done and (series := _announced(sentence, introduction)):
            done = series.end
            announced.append(series)
            yield _enumeration(sentence, introduction, series)
    done = 0
    for index, following in pairwise(breaks):
        is_short = following - index <= _LONGEST_MEMBER or tokens[following - 1].norm == ")"
        is_taken = index < done or any(series.start < index < series.end for series in announced)
        if is_short and not is_taken and (series := _run_of_names(sentence, index, following, done)):
            done = series.end
            yield _enumeration(sentence, _named_after(sentence, series, counts), series)


def _announced(sentence: Sentence, introduction: Introduction) -> Series | None:
    at, count = introduction.members_at, introduction.count
    # After "the four ranks are" may come anything, but after a colon come the ranks.
    is_certain = count is not None and sentence.tokens[at - 1].kind is TokenKind.SYMBOL
    series = read_series(sentence, at, announced=True, counted=is_certain)
    return series if series and (count or len(series.members) > 2) else None


def _counted(sentence: Sentence, opener: int, counts: Sequence[Counted]) -> Introduction | None:
    """ "There are four ranks in the order: …", "the four ranks are …", "the four ranks, …"."""
    before = [counted for counted in counts if opener - _REACH <= counted.end <= opener]
    if not before:
        return None
    _, end, count = before[-1]
    tokens = sentence.tokens
    if link := GRAMMAR.match("link", sentence, end):
        members_at = link.end
    elif (tokens[opener].norm in (":", "—") and not any(token.number for token in tokens[end:opener])) or (
        tokens[opener].norm == "," and opener + 1 < len(tokens) and is_capitalised(tokens[opener + 1])
    ):
        members_at = opener + 1
    else:
        return None
    is_whole = count.extent is not Extent.PART
    return Introduction(members_at, count.category, count.label, count if is_whole else None, is_whole)


def _named(sentence: Sentence, opener: int) -> Introduction | None:
    """ "The ranks are …", "every rank: …", "Ranks: …", "a track: …"."""
    tokens = sentence.tokens
    is_apposition = _is_apposition(tokens, opener)
    if tokens[opener].norm not in _OPENERS and not is_apposition:
        return None
    for start in range(max(opener - _REACH, 0), opener):
        if not is_content(tokens[start]) or (start and is_content(tokens[start - 1])):
            continue
        plural = category_end(tokens, start)
        end = plural or next((i for i in range(start, opener) if not is_content(tokens[i])), opener)
        link = GRAMMAR.match("link", sentence, end) if end == opener or plural else None
        members_at = link.end if link else opener + (is_apposition and end == opener)
        if members_at <= opener:
            continue
        tags = {start: [("CATEGORY", end)]}
        namings = (GRAMMAR.match("naming", sentence, at, tags) for at in range(max(start - 2, 0), start))
        if start == 0 or any(namings):
            label = label_of(tokens[start:end])
            determiner = tokens[start - 1].norm if start else ""
            whole = (bool(plural) and determiner not in _POINTERS) or is_track(label)
            whole = whole or determiner in ("every", "each", "any") or (start == 0 and tokens[opener].norm == ":")
            if whole or tokens[opener].norm != "is":
                category = sentence.text(start + (tokens[start].norm == "own"), end)
                return Introduction(members_at, category, label, None, whole and "following" not in label)
    return None


def _is_apposition(tokens: Sequence[Token], comma: int) -> bool:
    """ "the ranks, Page, Squire and Knight", as against "the Pages, Squires and Knights"."""
    if tokens[comma].norm != "," or not 2 <= comma < len(tokens) - 1 or not is_plural(tokens[comma - 1]):
        return False
    is_name = is_capitalised(tokens[comma - 1]) and "all" not in [
        token.norm for token in tokens[max(comma - 3, 0) : comma]
    ]
    return is_capitalised(tokens[comma + 1]) and not is_name


def _run_of_names(sentence: Sentence, separator: int, following: int, done: int) -> Series | None:
    """Three or more names in a row, or four single words, with nothing to announce them."""
    around = sum(separator - _LONGEST_MEMBER < term.end <= following + 4 for term in sentence.terms[:100])
    are_words = sum(token.norm in _BREAKS for token in sentence.tokens[separator : separator + 5 : 2]) == 3
    if (around < 2 and not are_words) or sentence.tokens[separator].norm not in SEPARATORS:
        return None
    start = name_start(sentence, separator)
    series = read_series(sentence, start, announced=False) if done <= start < separator else None
    if not series or len(series.members) < 3:
        return None
    terms = sum(series.start <= term.start < series.end for term in sentence.terms)
    are_names = series.members[1].name[0].isupper() or 2 * terms > len(series.members)
    return series if are_names or are_words else None


def _named_after(sentence: Sentence, series: Series, counts: Sequence[Counted]) -> Introduction:
    """ "Page, Squire and Knight are the three ranks"."""
    tokens, start = sentence.tokens, series.end + 2
    if [token.norm for token in tokens[series.end : start]] in (["are", "the"], ["are", "your"]):
        for _, end, count in counts:
            if start < end <= start + 5 and count.extent is not Extent.PART:
                return Introduction(series.start, count.category, count.label, count, whole=True)
        if category_end(tokens, start) == len(tokens) - 1:
            return Introduction(
                series.start, sentence.text(start, len(tokens) - 1), label_of(tokens[start:]), whole=True
            )
    return Introduction(series.start)


def _enumeration(sentence: Sentence, introduction: Introduction, series: Series) -> Enumeration:
    near = max(series.start - _REACH, 0)
    hedges = (near, series.start), (series.end - 1, series.end + 3)
    is_sample = not series.exact or any(says("sample", "SAMPLE", sentence, *place) for place in hedges)
    count, label = introduction.count, introduction.label
    heading = title_label(sentence.headings[-1], plural=False) if sentence.headings and (count or label) else ""
    if count and not label:  # under "Seats", "**High** has four: …" lists the high seats
        label = f"{key_of(sentence.lead)} {heading}".strip()
    is_counted = count is not None and abs(count.number - len(series.members)) <= max(2, count.number // 4)
    is_whole = introduction.whole if count is None else is_counted
    return Enumeration(
        sentence.evidence(series.start, series.end),
        introduction.category,
        series.members,
        stated=count if is_counted and not is_sample else None,
        closed=(is_whole or says("completeness", "COMPLETE", sentence)) and not is_sample,
        ordered=is_sequence([label])
        or says("order", "IN_ORDER", sentence, near, series.end + 2)
        or says("order", "FROM", sentence, near, series.start),
        labels=tuple(filter(None, [label, heading if is_track(label) and " " not in label else ""])),
        sample=is_sample,
        topic=frozenset(term.key for term in sentence.terms[:100] if not series.start <= term.start < series.end),
    )
