"""Whether two wordings say the same thing, as far as shared words can tell."""

from collections.abc import Sequence
from functools import cache

from hollowlint.language.meanings import ALIKE
from hollowlint.language.words import FUNCTION_WORDS, stem, word_key, words
from hollowlint.model.tokens import Token, TokenKind

_EMPTY = words("rule approach system mechanic scheme option use using used old core game get go thing way kind later")
_QUANTIFIERS = ("each", "extra")


@cache
def _root(key: str) -> str:
    if key == "successful":
        return key  # a successful attack is not a Success
    return ALIKE.get(stem(key)) or ("" if key in FUNCTION_WORDS or key in _EMPTY else stem(key))


@cache
def root_of(word: str) -> str:
    """The stem of a lower-case word as `stems` gives it, or nothing if the word carries no meaning."""
    return _root(word_key(word))


def stems(tokens: Sequence[Token]) -> list[str]:
    """The stems of the words that carry meaning, with near synonyms made one."""
    return [root for token in tokens if token.kind is TokenKind.WORD and (root := _root(token.key))]


def _counts(tokens: Sequence[Token], at: int) -> bool:
    return any(token.number is not None for token in tokens[at + 1 : at + 3])


def cues(tokens: Sequence[Token]) -> list[tuple[int, str]]:
    """Stems with their places. "+1" reads as "add", and a quantifier holds on to its noun: "each success"."""
    found: list[tuple[int, str]] = []
    waiting: list[tuple[int, str]] = []
    for at, token in enumerate(tokens):
        is_bonus = token.kind is TokenKind.SIGNED and token.norm[0] == "+"
        root = _root("add") if is_bonus else _root(token.key) if token.kind is TokenKind.WORD else ""
        if root in _QUANTIFIERS:
            waiting.append((at, root))
        elif found and token.norm in ("beyond", "past", "after") and _counts(tokens, at):
            found.append((at, f"extra {found[-1][1]}"))  # "each hit after the first"
        elif root:
            found += [*((place, f"{quantifier} {root}") for place, quantifier in waiting), (at, root)]
            waiting = []
    return found
