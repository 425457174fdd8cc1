"""What a sentence is good for on a sheet, and whether other text already says it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hollowlint.language.tokens import tokenize
from hollowlint.language.words import EXCEPTION_WORDS, FUNCTION_WORDS, NEGATIONS, stem, words
from hollowlint.model.tokens import TokenKind

_POINTERS = words("chapter ch page p pp appendix section")
_TITLE_PADDING = frozenset(map(stem, words("rule mechanic system subsystem table chart option framework chapter")))
_RESTATED = 0.6
_BINDING = words("must may can equal per = + ×")
_FOLLOWS_ON = words("it its they their this that these those both otherwise but however instead then either neither (")


class Gist(NamedTuple):
    figures: frozenset[str]  # numbers and dice without their signs, chapter numbers aside
    names: frozenset[str]  # the stems of words capitalised in mid-sentence
    stems: frozenset[str]
    limits: frozenset[str]  # words that deny or make an exception
    measures: bool  # it has a figure in digits, or one before a name: "two Favors"
    is_rule: bool  # it has a figure or an exception, or says what can or must be done
    follows_on: bool  # it leans on the sentence before

    @property
    def is_exception(self) -> bool:
        return not self.limits.isdisjoint(EXCEPTION_WORDS)


@lru_cache(maxsize=50_000)
def gist(text: str) -> Gist:
    tokens = tokenize(text)
    figures, names, stems = set(), set(), set()
    pointing = measures = False
    for index, token in enumerate(tokens):
        pointing = token.key in _POINTERS or (pointing and (token.kind is TokenKind.NUMBER or token.norm == "."))
        if pointing or token.kind is TokenKind.SYMBOL:
            continue
        if token.kind is not TokenKind.WORD:
            figures.add(token.key.lstrip("+-"))
            following = tokens[index + 1].text if index + 1 < len(tokens) else ""
            measures = measures or not token.text.isalpha() or following[:1].isupper()
        elif index and token.text[0].isupper():
            names.add(stem(token.key))
        elif token.norm not in FUNCTION_WORDS:
            stems.add(stem(token.key))
    keys = {token.key for token in tokens} | {token.norm for token in tokens}
    limits = frozenset(keys & (EXCEPTION_WORDS | NEGATIONS))
    is_rule = bool(figures or keys & _BINDING or limits & EXCEPTION_WORDS)
    follows_on = bool(tokens) and tokens[0].norm in _FOLLOWS_ON
    return Gist(frozenset(figures), frozenset(names), frozenset(stems | names), limits, measures, is_rule, follows_on)


def is_said_by(text: str, others: Iterable[str], share: float = 0.7) -> bool:
    """Whether one of the others holds all of a text's figures, names and exceptions, and this share of its words."""
    own = gist(text)
    return any(
        own.figures <= other.figures
        and own.names <= other.stems
        and own.limits <= other.limits
        and len(own.stems & other.stems) >= share * len(own.stems)
        for other in map(gist, others)
    )


def is_restated_by(exception: str, others: Iterable[str]) -> bool:
    """Whether one of the others makes an exception in much the same words, with the same figures."""
    own = gist(exception)
    return any(
        other.limits and own.figures <= other.figures and len(own.stems & other.stems) > _RESTATED * len(own.stems)
        for other in map(gist, others)
    )


def title_stems(title: str) -> frozenset[str]:
    return gist(title).stems - _TITLE_PADDING


def title_likeness(one: str, other: str) -> float:
    """From 0 to 1. Titles that each have a word the other lacks must share two."""
    first, second = title_stems(one), title_stems(other)
    shared = first & second
    return len(shared) / len(first | second) if shared and (len(shared) > 1 or shared in (first, second)) else 0
