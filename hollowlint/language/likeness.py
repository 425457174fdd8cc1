"""Whether two wordings say the same thing, as far as shared words can tell."""

from collections.abc import Iterable

from hollowlint.language.words import FUNCTION_WORDS, stem, words
from hollowlint.model.tokens import Token, TokenKind

_SYNONYMS = (
    "each every per",
    "extra additional spare surplus excess further beyond past",
    "add increase raise plus lift boost",
    "reduce reduction lower decrease",
    "recover regain restore heal shed",
    "fixed static",
    "double twice",
    "weight weigh",
)
_CLASSES = {stem(word): stem(line.split()[0]) for line in _SYNONYMS for word in line.split()}
_EMPTY = frozenset(
    stem(word)
    for word in words("rule approach system mechanic scheme option use using old core game get go thing way later")
)


def stems(tokens: Iterable[Token]) -> list[str]:
    """The stems of the words that carry meaning, with near synonyms made one. A bonus such as +1 reads as "add"."""
    found = []
    for token in tokens:
        root = "add" if token.kind is TokenKind.SIGNED and token.norm[0] == "+" else token.key
        if (known := _CLASSES.get(stem(root))) is not None:
            found.append(known)
        elif token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS and stem(root) not in _EMPTY:
            found.append(stem(root))
    return found
