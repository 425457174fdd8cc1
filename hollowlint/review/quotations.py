"""Finds a quotation in the text as read, whatever its markup, wrapping, case and punctuation."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from hollowlint.model.document import BlockKind, Document
from hollowlint.model.source import Span

_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_DASHES = "-‐‑‒–−"
# Signs count, since "+1" is mended to "−1". A dash counts only before a number.
_WORD = re.compile(
    rf"{_LETTER}+(?:(?:[*_`\u00ad]+|(?<=\d)[.,](?=\d)){_LETTER}+)*|[+×÷=%/<>≤≥]|(?<!-)[{_DASHES}](?=[ *_]*\d)"
)
_SILENT = str.maketrans(_DASHES, "-" * len(_DASHES), "*_`\u00ad")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|(?<=\])\([^()]*\)|^[ \t>]*(?:(?:[-+]|\d+[.)])\s)?", re.MULTILINE)


class Quotation(NamedTuple):
    path: str
    quote: str
    under: str = ""  # the headings above it, if the same words stand elsewhere too


class Occurrence(NamedTuple):
    span: Span
    headings: tuple[str, ...]  # the last two above it, since many a record has a heading "Actions"


def wording(text: str) -> str:
    """What two texts are compared by."""
    return " ".join(map(_key, _WORD.findall(text)))


def _key(word: str) -> str:
    return unicodedata.normalize("NFKC", word.translate(_SILENT)).casefold()


def wordings_of(quote: str) -> list[str]:
    """As it stands, and without the markup that it may have been copied with."""
    return list(filter(None, dict.fromkeys(map(wording, (quote, html.unescape(_MARKUP.sub(" ", quote)))))))


class Concordance:
    """One file's words in a row, each with its place. Generated text is left out."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._words = [
            (block, word) for block in document.blocks if not block.generated for word in _WORD.finditer(block.text)
        ]
        keys = [_key(word[0]) for _, word in self._words]
        self._text = f" {' '.join(keys)} "
        self._starts = list(accumulate((len(key) + 1 for key in keys), initial=0))

    def find(self, quote: str) -> list[Occurrence]:
        return next(filter(None, (list(self._find(f" {each} ")) for each in wordings_of(quote))), [])

    def _find(self, words: str) -> Iterator[Occurrence]:
        at = -1
        while (at := self._text.find(words, at + 1)) >= 0:
            block, first = self._words[bisect_left(self._starts, at)]
            last_block, last = self._words[bisect_left(self._starts, at + len(words) - 1) - 1]
            headings = (*self._document.headings(block), *[block.text] * (block.kind is BlockKind.HEADING))
            yield Occurrence(block.span(*first.span()).to(last_block.span(*last.span())), headings[-2:])
