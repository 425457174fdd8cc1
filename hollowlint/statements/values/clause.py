"""The stretch of a sentence that each value belongs to."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hollowlint.language.words import stem, words
from hollowlint.statements.values.amounts import Amount
from hollowlint.statements.values.cues import VERB_ROLES
from hollowlint.statements.values.stems import Stems

_BREAKS = words("; — |")
_JOINTS = words("where whereas , and or but while then so plus . / ) :")
_OPENERS = words(", and but while so that where when if because since : though unless until")
_REACH = 14


class Clause(NamedTuple):
    start: int
    end: int
    verb: int | None  # the nearest verb before the value
    subject: tuple[int, int]
    bracketed: bool = False
    gloss_of: tuple[int, int] | None = None  # the name before the bracket that the clause is deep inside


def clauses(stems: Stems, amounts: list[Amount]) -> Iterator[Clause]:
    """A clause runs to the first joint that parts its value from the next, and no further than a break."""
    norms = stems.words(0, len(stems.tokens))
    cuts = {index for index, norm in enumerate(norms) if norm in _BREAKS}
    for left, right in pairwise(amounts):
        between = range(left.phrase.end, right.phrase.start)
        if cuts.isdisjoint(between):
            cuts.update([index for index in between if norms[index] in _JOINTS][:1])
    for amount in amounts:
        first, last = amount.phrase.start, amount.phrase.end
        start = max(max((cut + 1 for cut in cuts if cut < first), default=0), first - _REACH)
        end = min(min((cut for cut in cuts if cut >= last), default=len(norms)), last + _REACH)
        edge = amount.label[0] if amount.label else first
        if edge > start and norms[edge - 1] == "(":  # "a sling (damage 2)" is about the words before the bracket
            end = next((index for index in range(last, end) if norms[index] == ")"), end)
            yield Clause(start, end, None, (stems.nouns_to(edge - 1), edge - 1), bracketed=True)
        else:
            verb = _verb(stems, start, first)
            subject = _subject(stems, start, edge if verb is None else min(verb, edge))
            bracket = next((index for index in range(first - 1, 0, -1) if norms[index] in "()"), 0)
            gloss_of = (stems.nouns_to(bracket), bracket) if bracket and norms[bracket] == "(" else None
            yield Clause(start, end, verb, subject, gloss_of=gloss_of)


def _verb(stems: Stems, start: int, end: int) -> int | None:
    for index in range(end - 1, start - 1, -1):
        if stems.word(index) == "," and stems.word(index + 1) in ("and", "you", "he", "she", "they"):
            break
        if stems.is_verb(index) or (index == end - 1 and stem(stems.tokens[index].key) in VERB_ROLES):
            return index
    return None


def _subject(stems: Stems, start: int, end: int) -> tuple[int, int]:
    """The nearest stretch before the verb that names anything."""
    for index in range(end - 1, start - 1, -1):
        norm = stems.tokens[index].norm
        if norm in _OPENERS and stems.telling(index + 1, end):
            return index + 1, end
        if norm == "'s" and index > 1 and stems.tokens[index - 2].text == "The":
            return index + 1, end  # "The Deep's default" names the game, not an owner
    return start, end
