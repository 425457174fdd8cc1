"""What a set is called, and how many members a sentence gives it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hollowlint.extract.lists.tokens import is_content, is_plural
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import words
from hollowlint.model.lists import Count, Extent, noun_of
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.syntax.grammar import Grammar
from hollowlint.vocabulary.leads import name_in

GRAMMAR = Grammar("lists")

_MEASURES = words(
    """foot inch yard mile meter kilometer pound ounce gallon second minute hour day night week month year round turn
    time point die percent coin piece square space hex session xp hp"""
)
_KINDS = words("kind type sort variety category flavor form list")
_EMPTY_ADJECTIVES = words("usual same core standard main canonical full whole different distinct current familiar own")
_SEQUENCES = words("stage phase step act tier rank band grade level degree")
_TRACKS = words("track ladder scale sequence order cycle progression")
LONGEST_SENTENCE = 600  # a count or a list is looked for only if it starts within this many tokens
_LONGEST_CATEGORY = 4
_LONGEST_FRAME = 4  # the most words that the grammar puts before a count's number
_LARGEST_SET = 60


class Counted(NamedTuple):
    end: int  # the index of the token after it
    stated: Count


def category_end(tokens: Sequence[Token], start: int) -> int:
    """Where a plural noun phrase ends ("range bands", "kinds of attack"), or 0 if none starts here."""
    for index in range(start, min(start + _LONGEST_CATEGORY, len(tokens))):
        if not is_content(tokens[index]):
            break
        if is_plural(tokens[index]):
            rest = tokens[index + 1 : index + 3]
            of_what = tokens[index].key in _KINDS and len(rest) == 2 and rest[0].norm == "of" and is_content(rest[1])
            return index + (3 if of_what else 1)
    return 0


def label_of(tokens: Sequence[Token]) -> str:
    """ "Drive types", "kinds of drive" and "drives" all give "drive"."""
    keys = [token.key for token in tokens if is_content(token)]
    return " ".join([key for key in keys if key not in _KINDS and key not in _EMPTY_ADJECTIVES] or keys[-1:])


@lru_cache(maxsize=10_000)
def title_label(title: str, plural: bool = True) -> str:
    """The label in a heading, caption or column header; empty if that is not a noun phrase."""
    tokens = tokenize(name_in(title[:100]))
    tokens = tokens[next((index for index, token in enumerate(tokens) if is_content(token)), 0) :]
    is_noun_phrase = category_end(tokens, 0) == len(tokens) or (not plural and all(map(is_content, tokens)))
    return label_of(tokens) if is_noun_phrase else ""


def is_sequence(labels: Sequence[str]) -> bool:
    """Stages and phases have an order, whether or not the text says so."""
    return any(noun_of(label) in _SEQUENCES for label in labels)


def is_track(label: str) -> bool:
    """A singular name for a whole sequence."""
    return noun_of(label) in _TRACKS


def says(kind: str, terminal: str, sentence: Sentence, start: int = 0, end: int | None = None) -> bool:
    """Whether a phrase of a kind, which opens with `terminal`, starts among some of a sentence's tokens."""
    openers = GRAMMAR.words(terminal)
    return not openers.isdisjoint(sentence.words) and any(
        token.norm in openers and GRAMMAR.match(kind, sentence, index)
        for index, token in enumerate(sentence.tokens[start:end], start)
    )


def counts_in(sentence: Sentence) -> Iterator[Counted]:
    if TokenKind.NUMBER not in sentence.words:
        return
    tokens = sentence.tokens
    for index, token in enumerate(tokens[: min(len(tokens) - 1, LONGEST_SENTENCE)]):
        if token.kind is TokenKind.NUMBER and token.number in range(2, _LARGEST_SET):
            of_the = tokens[index - 1].norm == "all" and tokens[index + 1].norm == "of"  # "all five of the ranks"
            if tokens[index + 1].hyphenated:
                if tokens[index + 1].key in _SEQUENCES and token.text.isalpha():  # "the five-step rite"
                    yield from _count(sentence, index, index + 2)
            elif end := category_end(tokens, index + (3 if of_the else 1)):
                if tokens[end - 1].key not in _MEASURES:
                    yield from _count(sentence, index, end)
            elif tokens[index + 1].norm == ":" or (tokens[index + 1].norm == "." and token.text.isalpha()):
                yield from _count(sentence, index, index + 1)


def _count(sentence: Sentence, at: int, end: int) -> Iterator[Counted]:
    tokens = sentence.tokens
    tags = {at: [("SIZE", at + 1)], at + 1: [("CATEGORY", end)] if end > at + 1 else []}
    phrases = (GRAMMAR.match("count", sentence, start, tags) for start in range(max(at - _LONGEST_FRAME, 0), at + 1))
    phrase = next(filter(None, phrases), None)
    if not phrase:
        return
    extent = Extent(phrase.name)
    if extent is Extent.BARE and tokens[at].text.isdecimal() and at > 0:
        return  # "deals 3 wounds", "Tier 2 talents"
    if extent is Extent.KNOWN and end == at + 1 and tokens[end].norm != ":":
        return  # "the larger of the two."
    if extent in (Extent.BARE, Extent.HELD) and tokens[at + 1].key in _KINDS and end > at + 2:
        extent = Extent.WHOLE  # "five kinds of rank"
    if (extent is Extent.BARE and at == 0) or (tokens[end - 1].hyphenated and end == at + 2):
        extent = Extent.HELD  # "Five guilds rule the city"
    if GRAMMAR.match("restriction", sentence, end) and not phrase.first("WHICHEVER"):
        extent = Extent.PART
    heading = tokenize(sentence.headings[-1]) if sentence.headings else []
    label = label_of(tokens[at + 1 : end])
    if label in _KINDS and is_content(tokens[0]) and not is_plural(tokens[0]) and phrase.start == 1:
        label = tokens[0].key  # "Damage comes in four types"
    topic = frozenset(token.key for token in (*tokens[max(at - 30, 0) : end + 8], *heading) if is_content(token))
    category = sentence.text(at + 1, end) if label else ""
    number = int(tokens[at].number or 0)
    count = Count(sentence.evidence(at, end), number, category, label, extent, topic - set(label.split()))
    yield Counted(end, count)
