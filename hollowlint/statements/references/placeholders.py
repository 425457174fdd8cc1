"""Blanks that the writer meant to fill in."""

from collections.abc import Iterator

from hollowlint.language.words import words
from hollowlint.model.references import Placeholder
from hollowlint.statements.reading import Reading
from hollowlint.statements.references.tags import GRAMMAR
from hollowlint.syntax.phrase import Phrase

_CUES = words("page pages p pp pg chapter ch appendix section table figure todo tbd fixme tktk lorem [ error")


def placeholders(reading: Reading) -> Iterator[Placeholder]:
    if reading.is_table:
        return
    for sentence in reading.sentences:
        if not _CUES.isdisjoint(sentence.words):
            for phrase in filter(_is_blank, GRAMMAR.find("placeholder", sentence)):
                yield Placeholder(phrase.evidence, phrase.text)


def _is_blank(phrase: Phrase) -> bool:
    """Not the Spanish "todo", nor a Chapter XX or Chapter 00 that may exist."""
    if phrase.first("CHAPTER"):
        return phrase.one("BLANK").text not in ("XX", "XXX", "00", "000")
    return phrase.text not in ("todo", "Todo")
