"""Tokens to sentences."""

from collections.abc import Iterator

from hollowlint.language.numerals import ROMAN
from hollowlint.language.words import words
from hollowlint.model.tokens import Token, TokenKind

_STOPS = words(". ! ? …") | {"\n"}
_CLOSERS = words("\" ' ) ] . ! ?")
_ABBREVIATIONS = words("mr mrs ms dr st sr fr lt sgt capt vs cf e g i approx incl")
_BEFORE_NUMBERS = words("ch chs chap app p pp pg no sec sect fig vol lv lvl max min")


def split_sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """Capitals are not required after a stop, since some books have none."""
    start = 0
    for index in [index for index, token in enumerate(tokens) if token.norm in _STOPS]:
        if index < start:
            continue
        if tokens[index].norm == "\n":
            if index > start:
                yield tokens[start:index]
            start = index + 1
        elif _ends_sentence(tokens, index):
            while _touches_next(tokens, index) and tokens[index + 1].norm in _CLOSERS:
                index += 1
            yield tokens[start : index + 1]
            start = index + 1
    if start < len(tokens):
        yield tokens[start:]


def _touches_next(tokens: list[Token], index: int) -> bool:
    return index + 1 < len(tokens) and tokens[index + 1].start == tokens[index].end


def _ends_sentence(tokens: list[Token], index: int) -> bool:
    if index + 1 == len(tokens) or index == 0:
        return index > 0
    before, after = tokens[index - 1], tokens[index + 1]
    if _touches_next(tokens, index) and after.norm not in _CLOSERS and after.norm != "\n":
        return False
    if tokens[index].norm != ".":
        return True
    if before.norm in _BEFORE_NUMBERS and (
        after.kind is TokenKind.NUMBER or len(after.text) == 1 or after.norm in ROMAN
    ):
        return False
    if before.norm in ("ft", "lb", "lbs", "oz", "mi", "etc"):
        return after.text[0].isupper()
    return before.norm not in _ABBREVIATIONS
