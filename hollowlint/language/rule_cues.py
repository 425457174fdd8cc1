"""Whether some words sound like a rule, or like a limit to one. Each takes the tokens' `norm`."""

import re
from collections.abc import Sequence

from hollowlint.language.words import EXCEPTION_WORDS, NEGATIONS, words

CONDITIONS = words("if when whenever while once until provided")
MODALS = words("must may can cannot can't")
_CAP = re.compile(
    r"\b(?:max|min|maximum|minimum|caps?|capped|limit(?:s|ed)?|ceiling|exceeds?|at (?:most|least|best|worst)|up to"
    r"|(?:no|not|never)(?: \w+){0,3} (?:than|below|above|beyond|past)|(?:once|twice|times) (?:per|a|each)"
    r"|(?:tops?|maxes|bottoms?) out|stops at|round(?:ed|ing)? (?:up|down))\b"
)
_EXEMPTING = words("immune exempt ignore ignores skip skips unaffected")
_SCALING = words("half halve halves halved double doubles doubled twice triple triples tripled")


def sets_cap(norms: Sequence[str]) -> bool:
    return _CAP.search(" ".join(norms)) is not None


def bends_a_rule(norms: Sequence[str]) -> bool:
    """Whether they cap, deny, scale, exempt or make an exception."""
    return sets_cap(norms) or not (EXCEPTION_WORDS | NEGATIONS | _EXEMPTING | _SCALING).isdisjoint(norms)
