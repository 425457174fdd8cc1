"""What a sentence is good for on a sheet, and whether other text already says it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hollowlint.language.rule_cues import CONDITIONS, bends_a_rule, sets_cap
from hollowlint.language.sentences import split_sentences
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import EXCEPTION_WORDS, FUNCTION_WORDS, NEGATIONS, stem, words
from hollowlint.model.tokens import Token, TokenKind

_POINTERS = words("chapter ch page p pp appendix section")
_TITLE_PADDING = frozenset(map(stem, words("rule mechanic system subsystem table chart option framework chapter")))
_RESTATED = 0.6
_BINDING = words("must may can equal per = + ×")
_OPENS_CONDITION = CONDITIONS | words("unless except only with without against during after before")
_NO_CONDITION = FUNCTION_WORDS | _OPENS_CONDITION
_CAP = "cap"
_FOLLOWS_ON = words(
    """it its they their this that these those both otherwise but however instead then either neither (
    thus so therefore alternatively and also likewise again conversely"""
)

_POINTS_BACK = re.compile(
    r"(?:in addition|in fact|additionally|similarly|furthermore|moreover|finally|even so)\b"
    r"|(?:[\w’']+ ){1,5}(?:they|them|these|those|this|such(?! as)|that (?:case|point|time))\b"
    r"|(?:if|when|once|for each)(?: [\w’']+){0,3} (?:it|he|she)\b"
    r"|if(?: \w+)? (?:so|not|do|does|can|cannot|\w+n[’']t),"
    r"|[^,]{1,50}, (?:this|these|though|however)\b"
    r"|[^,]*\binstead(?! of)\b",
    re.IGNORECASE,
)


class Gist(NamedTuple):
    figures: frozenset[str]  # numbers and dice, chapter numbers aside
    names: frozenset[str]  # the stems of words capitalised in mid-sentence
    stems: frozenset[str]
    limits: frozenset[str]  # words that deny or make an exception, and "cap" for any upper or lower bound
    conditions: frozenset[str]  # the stems in its clauses that open with "if", "unless" and the like
    bends: bool  # it caps, denies, scales, exempts or makes an exception
    measures: bool  # it has a figure in digits, or one before a name: "two Favors"
    is_rule: bool  # it has a figure or an exception, or says what can or must be done
    follows_on: bool  # it leans on the sentence before

    @property
    def is_exception(self) -> bool:
        return _CAP in self.limits or not self.limits.isdisjoint(EXCEPTION_WORDS)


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
            figures.add(token.key.lstrip("+"))
            following = tokens[index + 1].text if index + 1 < len(tokens) else ""
            measures = measures or not token.text.isalpha() or following[:1].isupper()
        elif index and token.text[0].isupper():
            names.add(stem(token.key))
        elif token.norm not in FUNCTION_WORDS:
            stems.add(stem(token.key))
    keys = {token.key for token in tokens} | {token.norm for token in tokens}
    norms = [token.norm for token in tokens]
    limits = frozenset(keys & (EXCEPTION_WORDS | NEGATIONS) | ({_CAP} if sets_cap(norms) else set()))
    return Gist(
        frozenset(figures),
        frozenset(names),
        frozenset(stems | names),
        limits,
        frozenset(_conditions(tokens)),
        bends_a_rule(norms),
        measures,
        is_rule=bool(figures or keys & _BINDING or limits & EXCEPTION_WORDS),
        follows_on=bool(tokens) and tokens[0].norm in _FOLLOWS_ON,
    )


def _conditions(tokens: Sequence[Token]) -> Iterator[str]:
    inside = False
    for index, token in enumerate(tokens):
        if token.norm == "with" and [each.norm for each in tokens[max(index - 2, 0) : index]] == ["to", "do"]:
            continue
        inside = token.norm in _OPENS_CONDITION or (inside and token.norm not in ",;:.()")
        if inside and token.kind is TokenKind.WORD and token.norm not in _NO_CONDITION:
            yield stem(token.key)


def points_back(text: str) -> bool:
    """Whether it cannot be understood without the sentence before: "If they fail, …", "In addition, …"."""
    return gist(text).follows_on or _POINTS_BACK.match(text) is not None


def is_said_by(text: str, others: Iterable[str], share: float = 0.7) -> bool:
    """Whether one of the others holds all its figures, names, conditions and limits, and this share of its words."""
    own = gist(text)
    return any(
        own.figures <= other.figures
        and own.names | own.conditions <= other.stems
        and own.limits <= other.limits
        and len(own.stems & other.stems) >= share * len(own.stems)
        for other in map(gist, others)
    )


def is_restated_by(exception: str, others: Iterable[str]) -> bool:
    """Whether a sentence of the others makes it in much the same words, for the same names, figures and conditions."""
    own = gist(exception)
    subject = gist(exception.split()[0]).stems
    others = list(others)
    if own.limits == {_CAP}:  # a bound may stand in a table, or be one clause of a longer sentence
        bounds = [clause for clause in exception.split(", ") if gist(clause).limits]
        for other in others:
            has_case = own.figures <= gist(other).figures and subject | own.conditions <= gist(other).stems
            if bounds and has_case and all(is_said_by(bound, [other]) for bound in bounds):
                return True
    sentences = (" ".join(token.text for token in each) for text in others for each in split_sentences(tokenize(text)))
    return any(
        other.limits
        and own.figures <= other.figures
        and subject | own.names | own.conditions <= other.stems
        and other.conditions <= own.stems
        and len(own.stems & other.stems) > _RESTATED * len(own.stems)
        for other in map(gist, sentences)
    )


def title_stems(title: str) -> frozenset[str]:
    return gist(title).stems - _TITLE_PADDING


def title_likeness(one: str, other: str) -> float:
    """From 0 to 1. Titles that each have a word the other lacks must share two."""
    first, second = title_stems(one), title_stems(other)
    shared = first & second
    return len(shared) / len(first | second) if shared and (len(shared) > 1 or shared in (first, second)) else 0
