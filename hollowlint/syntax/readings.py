"""The open word classes that any grammar may declare."""

from bisect import bisect_left
from collections.abc import Sequence

from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind

Reading = tuple[str, int]  # a terminal, and the index of the token after it
OPEN_CLASSES = frozenset({"TERM", "NAME", "CONTENT", *TokenKind})
_LONGEST_NAME = 6


def open_readings(sentence: Sentence, index: int, wanted: frozenset[str]) -> list[Reading]:
    """TERM is a vocabulary match, NAME a whole run of capitalised words and CONTENT any but a function word."""
    tokens, terms = sentence.tokens, sentence.terms
    token = tokens[index]
    readings: list[Reading] = []
    if "TERM" in wanted and (place := bisect_left(terms, (index,))) < len(terms) and terms[place].start == index:
        readings.append(("TERM", terms[place].end))
    if "NAME" in wanted and _is_capitalised(tokens, index):
        end = index + 1
        while end < min(len(tokens), index + _LONGEST_NAME) and _is_capitalised(tokens, end):
            end += 1
        readings.append(("NAME", end))
    if "CONTENT" in wanted and token.norm not in FUNCTION_WORDS and token.kind is TokenKind.WORD:
        readings.append(("CONTENT", index + 1))
    if token.kind in wanted:
        readings.append((str(token.kind), index + 1))
    return readings


def _is_capitalised(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    # "The" opens a sentence, but "Might" and "Will" inside one are names.
    return token.text[0].isupper() and token.kind is TokenKind.WORD and (index > 0 or token.norm not in FUNCTION_WORDS)
