"""Tells a catalogue's entries (a monster, a spell, an item) from sections of general rules."""

from hollowlint.model.document import BlockKind, Style
from hollowlint.model.sentence import Sentence
from hollowlint.statements.reading import Reading

_LONGEST_CAPTION = 16
_FEWEST_STATS = 2
_OPENING_BLOCKS = 4


def catalogue_entries(reading: Reading) -> dict[int, int]:
    """Each heading of an entry, or under one, to the entry's own heading. All are block indexes."""
    blocks = reading.document.blocks
    entries: dict[int, int] = {}
    for index, block in enumerate(blocks):
        if block.kind is not BlockKind.HEADING:
            continue
        opening = [
            sentence
            for at in range(index + 1, min(index + 1 + _OPENING_BLOCKS, len(blocks)))
            if blocks[at].section == index and blocks[at].kind is not BlockKind.HEADING
            for sentence in reading.by_block[at][:1]
        ]
        if opening and (_is_caption(opening[0]) or any(map(_is_stat_line, opening))):
            entries[index] = index
        elif block.section in entries:
            entries[index] = entries[block.section]
    return entries


def _is_caption(sentence: Sentence) -> bool:
    """A short line in italics that is no sentence: "Small beast, neutral"."""
    block = sentence.block
    italic = any(style is Style.EMPHASIS and start == 0 and end >= len(block.text) for style, start, end in block.marks)
    return italic and len(sentence.tokens) <= _LONGEST_CAPTION and sentence.tokens[-1].norm not in '.!?"'


def _is_stat_line(sentence: Sentence) -> bool:
    """Figures with little but their labels between them: "Hull 40, Crew 4, Speed 3"."""
    figures = sum(token.text[-1].isdigit() for token in sentence.tokens)
    dense = figures >= _FEWEST_STATS and figures * 5 >= len(sentence.tokens)
    return dense and sentence.block.kind is not BlockKind.CELL and "." not in sentence.words
