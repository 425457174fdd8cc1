"""What a single token looks like."""

from hollowlint.language.words import FUNCTION_WORDS, singular
from hollowlint.model.tokens import Token, TokenKind


def is_content(token: Token) -> bool:
    return token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS


def is_plural(token: Token) -> bool:
    return token.key != token.norm and singular(token.norm) != token.norm


def is_capitalised(token: Token) -> bool:
    return token.text[0].isupper()
