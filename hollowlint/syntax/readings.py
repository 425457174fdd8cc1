"""The open word classes that any grammar may declare."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind

Reading = tuple[str, int]  # a terminal, and the index of the token after it
_LONGEST_NAME = 6


def open_readings(sentence: Sentence, index: int) -> Iterator[Reading]:
    """TERM is a vocabulary match, NAME a whole run of capitalised words and CONTENT any but a function word."""
    token = sentence.tokens[index]
    place = bisect_left(sentence.terms, (index,))
    if place < len(sentence.terms) and sentence.terms[place].start == index:
        yield "TERM", sentence.terms[place].end
    if token.kind is not TokenKind.WORD:
        yield token.kind.value, index + 1
        return
    if _is_capitalised(sentence.tokens, index):
        end = index + 1
        while end < min(len(sentence.tokens), index + _LONGEST_NAME) and _is_capitalised(sentence.tokens, end):
            end += 1
        yield "NAME", end
    if token.norm not in FUNCTION_WORDS:
        yield "CONTENT", index + 1
    yield "WORD", index + 1


def _is_capitalised(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    # "The" opens a sentence, but "Might" and "Will" inside one are names.
    return token.kind is TokenKind.WORD and token.text[0].isupper() and (index > 0 or token.norm not in FUNCTION_WORDS)
