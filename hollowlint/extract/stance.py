"""Decides whether a sentence is a rule, an example, fiction, history or about another book."""

import re

from hollowlint.model.document import Block, BlockKind, Document, Style
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.sentence import Sentence
from hollowlint.syntax.grammar import Grammar

_GRAMMAR = Grammar("stance")
_EXAMPLE = re.compile(r"(?:an? |worked |for )?example\b|e\.g\.|in play\b|sample (?:fight|turn|round|combat)", re.I)
_HISTORY = re.compile(r"\b(?:errata|erratum|change ?log|conver(?:sion|ting)|what(?:.s)? (?:changed|new))\b", re.I)


class Stances:
    """Structure first, then cue words. Blocks come in order, since an example runs on through its quotation."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._example_quote = -2

    def assign(self, block: Block, sentences: list[Sentence]) -> None:
        if not sentences:
            return
        stance = self._by_structure(block, sentences)
        for sentence in sentences:
            if stance is Stance.RULE and sentence.tokens[0].norm == "for" and _EXAMPLE.match(sentence.text()):
                stance = Stance.EXAMPLE
            sentence.stance = _by_cues(sentence) or stance

    def _by_structure(self, block: Block, sentences: list[Sentence]) -> Stance:
        titles = (*sentences[0].headings, block.aside)
        if sentences[0].origin is Origin.DEVIATION:
            return Stance.RULE
        if any(_HISTORY.search(title) for title in titles):
            return Stance.HISTORY
        if _EXAMPLE.match(block.text) and block.kind is not BlockKind.CELL:
            self._example_quote = block.quote if block.quote >= 0 else -2
            return Stance.EXAMPLE
        if block.quote == self._example_quote or any(_EXAMPLE.match(title) for title in titles[-2:]):
            return Stance.EXAMPLE
        if block.kind is BlockKind.PARAGRAPH and (_is_italic(block) or (block.quote >= 0 and not sentences[0].lead)):
            counts = any("NUMBER" in sentence.words or "SIGNED" in sentence.words for sentence in sentences)
            return Stance.EXAMPLE if counts else Stance.FICTION
        return Stance.RULE


def _is_italic(block: Block) -> bool:
    return sum(end - start for style, start, end in block.marks if style is Style.EMPHASIS) > 0.75 * len(block.text)


def _by_cues(sentence: Sentence) -> Stance | None:
    if _GRAMMAR.cued(sentence, "DRAFT", "FORMERLY") and any(_GRAMMAR.find("history", sentence)):
        return Stance.HISTORY
    about_base = sentence.origin is not Origin.DEVIATION and _GRAMMAR.cued(sentence, "BASE")
    return Stance.OTHER_BOOK if about_base and any(_GRAMMAR.find("other_book", sentence)) else None
