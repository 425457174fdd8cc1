"""Names that stand as equals: in a column, a list, a field or a series."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from hollowlint.language.tokens import key_of
from hollowlint.model.document import Block, BlockKind, Table
from hollowlint.model.sentence import Sentence
from hollowlint.model.usage import Listing, Setting, Use
from hollowlint.sections.leads import lead_end
from hollowlint.sections.rows import is_die_header
from hollowlint.statements.reading import Reading
from hollowlint.statements.uses.names import NAME, Placed, use_at

_BRACKET = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PIECE = re.compile(r"[^,;\n]+")
_RANK = r"(?:[\d\W_]|\b[dx]\d+|\b[IVX]+\b)*+"
_ENTRY = re.compile(rf"{_RANK}(?:(?:and|or|an?) )?({NAME.pattern}?){_RANK}")
_GAP = re.compile(r"(?: ?\([^()]*\)| [+-]?\d+%?)*(?:[,;]? (?:and|or)|[,;]) (?:the |an? )?")
_LONGEST_LABEL = 40
_LONGEST_LISTING = 2000


def listings_in(reading: Reading, current: Container[int]) -> Iterator[Listing]:
    """`current` holds the indexes of the blocks that speak of this game as it is."""
    blocks = reading.document.blocks
    for table in reading.tables:
        yield from _table_listings(reading, table, current)
    for items in (each.items for each in reading.lists if each.items):
        plain = (blocks[at] for at in items if at in current and not _value_start(blocks[at]))
        if members := [use for block in plain for use in _entries(block, 0)]:
            yield Listing(Setting.LIST, _label(blocks[items[0] - 1]) if items[0] else "", tuple(members))
    for at in reading.section.opening.blocks:
        block = blocks[at]
        is_field = at in current and block.kind is not BlockKind.CELL and (start := _value_start(block))
        if is_field and (members := _entries(block, start)):
            yield Listing(Setting.FIELD, key_of(block.text[:start]), tuple(members))


def _table_listings(reading: Reading, table: Table, current: Container[int]) -> Iterator[Listing]:
    """In a stat block that is set as a table, it is each row that holds one kind of thing."""
    blocks = reading.document.blocks
    rows = [row for row in table.rows[1:] if row[0] in current]
    if len(table.rows[0]) == 2 and any(reading.section_at(blocks[row[0]].span()).is_field for row in rows):
        lines, setting = [*table.rows[1:]], Setting.FIELD
    else:
        is_rolled = any(is_die_header(blocks[cell].text) for cell in table.rows[0])
        lines, setting = [*zip(*table.rows, strict=True)], Setting.RESULTS if is_rolled else Setting.COLUMN
    for label, *cells in lines:
        if members := [use for cell in cells if cell in current for use in _entries(blocks[cell], 0)]:
            yield Listing(setting, _label(blocks[label]), tuple(members))


def series_in(sentence: Sentence, names: Sequence[Placed]) -> Iterator[Listing]:
    members: list[Use] = []
    reached = 0
    for start, end, use in names:
        if start < reached:
            continue
        if members and not _GAP.fullmatch(sentence.block.text, reached, start):
            if len(members) > 1:
                yield Listing(Setting.SERIES, "", tuple(members))
            members = []
        members.append(use)
        reached = end
    if len(members) > 1:
        yield Listing(Setting.SERIES, "", tuple(members))


def _label(block: Block) -> str:
    return key_of(block.text) if len(block.text) <= _LONGEST_LABEL else ""


def _value_start(block: Block) -> int:
    """Where the text after a label starts, or 0."""
    end = lead_end(block)
    return end if block.text[end:].strip(" .:") else 0


def _entries(block: Block, start: int) -> list[Use]:
    if len(block.text) > _LONGEST_LISTING:
        return []
    return [use_at(block, start + first, start + last) for first, last in _entry_offsets(block.text[start:])]


@lru_cache(maxsize=10_000)
def _entry_offsets(text: str) -> list[tuple[int, int]]:
    """The names in a text that is little else, without their ranks and brackets: "Climb 2, Swim (river) +1"."""
    bare = _BRACKET.sub(lambda bracket: "§" * len(bracket[0]), text)
    pieces = [piece for piece in _PIECE.finditer(bare) if piece[0].strip()]
    names = [entry.span(1) for piece in pieces if (entry := _ENTRY.fullmatch(bare, *piece.span()))]
    is_sentence = text.endswith(".") and len(pieces) < 3
    return names if 3 * len(names) >= 2 * len(pieces) and not is_sentence else []
