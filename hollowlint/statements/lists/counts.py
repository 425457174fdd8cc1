"""Numbers of things, and how much of a set each claims to count."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.lists import Count, Extent
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.statements.lists.categories import GRAMMAR, KINDS, category_end, is_sequence, label_of
from hollowlint.statements.lists.tokens import is_capitalised, is_content, is_plural
from hollowlint.syntax.phrase import Phrase

LONGEST_SENTENCE = 600  # a count or a list is looked for only if it starts within this many tokens
_LONGEST_FRAME = 4  # the most words that the grammar puts before a count's number
_SIZES = range(2, 60)
_CHOOSING = words("choose pick take select rate learn gain note write assign roll name use")
_MEASURES = words(
    """foot inch yard mile meter kilometer pound ounce gallon second minute hour day night week month year round turn
    time point die percent coin piece square space hex session xp hp"""
)


class Counted(NamedTuple):
    end: int  # the index of the token after it
    stated: Count


def counts_in(sentence: Sentence) -> Iterator[Counted]:
    if TokenKind.NUMBER not in sentence.words:
        return
    tokens = sentence.tokens
    for at, token in enumerate(tokens[: min(len(tokens) - 1, LONGEST_SENTENCE)]):
        if token.kind is TokenKind.NUMBER and token.number in _SIZES and (end := _counted_end(tokens, at)):
            tags = {at: [("SIZE", at + 1)], at + 1: [("CATEGORY", end)] if end > at + 1 else []}
            starts = range(max(at - _LONGEST_FRAME, 0), at + 1)
            phrase = next(filter(None, (GRAMMAR.match("count", sentence, start, tags) for start in starts)), None)
            if phrase and (extent := _extent(phrase, at, end)):
                yield Counted(end, _count(phrase, at, end, extent))


def _counted_end(tokens: Sequence[Token], at: int) -> int:
    """Where the things that a number counts end, or 0 if it counts none."""
    after, is_word = tokens[at + 1], tokens[at].text.isalpha()
    if after.hyphenated:  # "the five-step rite"
        return at + 2 if is_word and is_sequence([after.key]) else 0
    if after.norm == ":" or (after.norm == "." and is_word):  # "There are five."
        return at + 1
    if at and not is_word and _is_label(tokens[at - 1]) and _is_label(after):
        return 0  # "Guard 4 Talents: …" ends one field of a stat block and starts the next
    of_the = tokens[at - 1].norm == "all" and after.norm == "of"  # "all five of the ranks"
    end = category_end(tokens, at + (3 if of_the else 1))
    return end if tokens[end - 1].key not in _MEASURES else 0


def _is_label(token: Token) -> bool:
    return is_content(token) and is_capitalised(token) and token.key not in _CHOOSING


def _extent(phrase: Phrase, at: int, end: int) -> Extent | None:
    tokens, extent = phrase.sentence.tokens, Extent(phrase.name)
    if extent is Extent.BARE and tokens[at].text.isdecimal() and at > 0 and phrase.sentence.key(end, end + 1) != ":":
        return None  # "deals 3 wounds", "Tier 2 talents"
    if extent is Extent.KNOWN and end == at + 1 and tokens[end].norm != ":":
        return None  # "the larger of the two."
    if GRAMMAR.match("restriction", phrase.sentence, end) and not phrase.first("WHICHEVER"):
        return Extent.PART
    if extent in (Extent.BARE, Extent.HELD) and tokens[at + 1].key in KINDS and end > at + 2:
        return Extent.WHOLE  # "five kinds of rank"
    if (extent is Extent.BARE and at == 0) or tokens[at + 1].hyphenated:
        return Extent.HELD  # "Five guilds rule the city"
    return extent


def _count(phrase: Phrase, at: int, end: int, extent: Extent) -> Count:
    sentence, tokens = phrase.sentence, phrase.sentence.tokens
    label = label_of(tokens[at + 1 : end])
    if label in KINDS and phrase.start == 1 and is_content(tokens[0]) and not is_plural(tokens[0]):
        label = tokens[0].key  # "Damage comes in four types"
    topic = {token.key for token in tokens[max(at - 30, 0) : end + 8] if is_content(token)}
    topic.update(*(key_of(heading).split() for heading in sentence.headings[-1:]))
    category = sentence.text(at + 1, end) if label else ""
    others = frozenset(topic - FUNCTION_WORDS - set(label.split()))
    return Count(sentence.evidence(at, end), int(tokens[at].number or 0), category, label, extent, others)
