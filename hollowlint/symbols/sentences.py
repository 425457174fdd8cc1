"""Splits a block into sentences, and finds the terms that each uses."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hollowlint.language.sentences import split_sentences
from hollowlint.language.tokens import tokenize
from hollowlint.model.document import Block, BlockKind
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token
from hollowlint.symbols.vocabulary import Vocabulary

_PARAGRAPH_NUMBER = re.compile(r"\d+(?:\.\d+)+\s+[A-Z][a-z ]")  # "6.9 An officer…" gives no figure
_SHORT_TEXT = 60


def sentences_of(block: Block, index: int, vocabulary: Vocabulary) -> list[Sentence]:
    """A block's sentences with their terms, but as yet no stance or owner."""
    split = _split_short if len(block.text) <= _SHORT_TEXT else _split
    numbered = block.kind is BlockKind.PARAGRAPH and bool(_PARAGRAPH_NUMBER.match(block.text))
    return [
        Sentence(block, index, tokens, words, vocabulary.match(block, tokens))
        for tokens, words in split(block.text, numbered)
    ]


def _split(text: str, numbered: bool) -> list[tuple[Sequence[Token], frozenset[str]]]:
    return [
        (tokens, frozenset([token.norm for token in tokens] + [token.kind for token in tokens]))
        for tokens in split_sentences(tokenize(text)[numbered:])
    ]


_split_short = lru_cache(maxsize=5000)(_split)  # cells and stat lines recur all through a book
