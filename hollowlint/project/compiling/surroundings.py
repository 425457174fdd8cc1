"""All that a section's extractors may read of its file. Sections with one digest give the same facts, but for place."""

import hashlib
import json
from collections.abc import Callable
from functools import cache

from hollowlint.model.sections import Section
from hollowlint.sections.table_layout import is_headed
from hollowlint.statements.reading import Reading

_BLOCKS_BEFORE, _BLOCKS_AFTER = 3, 1
_encode = json.JSONEncoder(check_circular=False).encode  # quicker than `repr`, and steadier than `pickle`


def blocks_in_reach(reading: Reading) -> list[int]:
    """A section's own, a few on either side, and the headings of its sub-sections."""
    own, count = reading.section.opening.blocks, len(reading.by_block)
    near = range(max(own.start - _BLOCKS_BEFORE, 0), min(own.stop + _BLOCKS_AFTER, count))
    return [*near, *(child.opening.blocks.start for child in reading.section.children if child.is_headed)]


def sections_within(section: Section) -> list[Section]:
    """Its leads and rows, and its sub-sections without theirs."""
    return [each for child in section.children for each in ([child] if child.is_headed else child.downwards())]


def digester(file: Reading) -> Callable[[Reading], bytes]:
    """For the sections of one file. Every offset and index is counted from the section's start."""
    blocks = file.document.blocks

    @cache
    def of_block(index: int) -> str:
        block, before = blocks[index], blocks[max(index - 1, 0)]
        origin = block.runs[0].start
        runs = [(at, start - origin, end - origin) for at, start, end in block.runs]
        company = block.group == before.group, block.quote == before.quote, block.quote < 0
        sentences = [
            (each.terms, each.stance, each.asides, each.origin, each.headings, each.lead, each.entry)
            for each in file.by_block[index]
        ]
        shape = block.kind, block.level, block.row, block.column, block.aside, block.generated
        return _encode((block.text, block.marks, runs, shape, company, sentences or file.document.headings(block)))

    @cache
    def of_section(section: Section) -> str:
        opening = section.opening
        look = opening.purpose, opening.column, opening.caption, opening.has_stats, opening.runs_on, opening.rolled
        role = section.purpose, section.is_record, section.is_field, file.symbols.defined_by(section)
        return _encode((opening.form, opening.title, opening.text and opening.text[:2], look, role))

    def digest(reading: Reading) -> bytes:
        section = reading.section
        origin, first = section.extent.start, section.opening.blocks.start
        within, reach = (section, *sections_within(section)), blocks_in_reach(reading)
        places = [
            (
                [offset - origin for offset in (*each.span[1:], *each.extent[1:])],
                (each.opening.blocks.start - first, len(each.opening.blocks), len(each.children)),
            )
            for each in within
        ]
        starts = [(at - first, blocks[at].runs[0].start - origin) for at in reach]
        tables = [[[at - first for at in row] for row in (*each.rows, each.merged)] for each in reading.tables]
        headed = [is_headed(file.document, each) for each in reading.tables]  # which only the markup may show
        lists = [
            ([at - first for at in each.items], each.parent >= 0 and each.parent - first, each.ordered, each[3:])
            for each in reading.lists
        ]
        layout = _encode((places, starts, tables, headed, lists, file.is_table, file.has_table))
        whole = "".join([layout, *map(of_block, reach), *map(of_section, (*within, *section.trail))])
        return hashlib.sha256(whole.encode()).digest()

    return digest
