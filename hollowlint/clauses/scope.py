"""Clauses, and whether one denies what it names."""

from typing import NamedTuple

from hollowlint.language.words import NEGATIONS, words
from hollowlint.model.sentence import Sentence

_BREAKS = words("; : —")
_TURNS = words("but so because although though whereas while yet")
_SUBORDINATORS = words("if when whenever unless until once")
_AFTER_COMMA = _TURNS | _SUBORDINATORS | words("and which where then it they you we there the this")
_LIMITING = words("more fewer less matter only")
_MODALS = words("may can must")
_LONGEST_CLAUSE = 60


class Clause(NamedTuple):
    sentence: Sentence
    start: int
    end: int

    @classmethod
    def whole(cls, sentence: Sentence) -> "Clause":
        return cls(sentence, 0, len(sentence.tokens))


def clause_around(sentence: Sentence, index: int) -> tuple[int, int]:
    """The tokens of the clause that holds this one. A comma inside a list does not end it, nor a whole bracket."""
    return _edge(sentence, index, -1, ")(") + 1, _edge(sentence, index, 1, "()")


def _edge(sentence: Sentence, index: int, step: int, brackets: str) -> int:
    depth = 0
    at = index + step
    while 0 <= at < len(sentence.tokens) and abs(at - index) < _LONGEST_CLAUSE:
        norm = sentence.tokens[at].norm
        depth += (norm == brackets[0]) - (norm == brackets[1])
        if depth < 0 or (depth == 0 and _breaks_at(sentence, at)):
            break
        at += step
    return at


def _breaks_at(sentence: Sentence, index: int) -> bool:
    tokens = sentence.tokens
    norm = tokens[index].norm
    if norm != ",":
        return norm in _BREAKS or norm in _TURNS
    opens_with_aside = tokens[0].norm in _SUBORDINATORS or tokens[0].norm == "unlike"
    if opens_with_aside and index < _LONGEST_CLAUSE and all(token.norm != "," for token in tokens[:index]):
        return True
    following = tokens[index + 1 : index + 3]
    ends_list = len(following) == 2 and following[0].norm == "and" and following[1].text[0].isupper()
    return bool(following) and following[0].norm in _AFTER_COMMA and not ends_list


def is_conditional(sentence: Sentence, index: int) -> bool:
    """Whether the token stands in an "if" or "when" clause, which supposes a thing and does not assert it."""
    start, _ = clause_around(sentence, index)
    return any(token.norm in _SUBORDINATORS for token in sentence.tokens[start:index])


def is_negated(sentence: Sentence, index: int) -> bool:
    """Whether a negation comes before the token in its clause. "No more than" sets a limit and negates nothing."""
    tokens = sentence.tokens
    if sentence.words.isdisjoint(NEGATIONS):
        return False
    negated = in_relative = False
    for at in range(clause_around(sentence, index)[0], index):
        norm = tokens[at].norm
        if norm in NEGATIONS:
            negated = negated or tokens[at + 1].norm not in _LIMITING
        elif norm in ("who", "that", "which", "with"):
            in_relative = not negated
        elif norm in _MODALS and in_relative:
            negated = False  # "heroes who don't like a roll may…"
    return negated
