"""Lists that a page's layout makes: bullets, a table's columns, and runs of sibling sections."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.document import Block, BlockKind, ItemList, Table
from hollowlint.model.sections import Form, Purpose, Section
from hollowlint.model.value import Member
from hollowlint.sections.leads import bare_name, lead_end
from hollowlint.statements.reading import Reading

_ASIDES = words("example note total optional variant summary none other special any all")
_MOST_WORDS = 6  # of a name


class Layout(Enum):
    BULLETS = auto()
    COLUMN = auto()  # the names of a table's rows
    SECTIONS = auto()
    CELLS = auto()  # a table's header, or the different names in one of its other columns


class Listing(NamedTuple):
    """Members set out one to a block, before anything is known of the words that introduce them."""

    layout: Layout
    first: int  # the index of its first block
    members: tuple[Member, ...]
    sizes: frozenset[int] = frozenset()  # the other ways in which a writer might count it
    header: str = ""
    numbered: bool = False
    rolled: bool = False


def listings(reading: Reading) -> Iterator[Listing]:
    for bullets in reading.lists:
        if len(bullets.items) > 1 and all(reading.by_block[item] for item in bullets.items):
            yield _bullets(reading, bullets)
    for table in reading.tables:
        yield from _columns(reading, table)
    children = [each for each in reading.section.children if each.purpose is reading.section.purpose]
    blocks = reading.document.blocks
    headings = [each for each in children if each.form is Form.HEADING]
    leads = [
        each
        for each in children
        if each.form is Form.LEAD and blocks[each.opening.blocks[0]].kind is BlockKind.PARAGRAPH
    ]
    for run in (headings, leads):
        if len(named := [each for each in run if _is_member(each, reading.section)]) > 1:
            members = tuple(_opening(blocks[each.opening.blocks[0]]) for each in named)
            sizes = _sizes(members) | {len(run), len(headings) + len(leads)}
            yield Listing(Layout.SECTIONS, named[0].opening.blocks[0], members, sizes)


def is_name(member: Member) -> bool:
    return member.name[:1].isalpha() and not member.key[:1].isdigit() and len(member.key.split()) <= _MOST_WORDS


def _opening(block: Block) -> Member:
    """The name that a block opens with, and the rest of an item as its gloss."""
    lead = lead_end(block) or next(
        (end for _, start, end in block.marks[:1] if block.text[:start].lower() in ("the ", "a ")), 0
    )
    start, end = bare_name(block.text[:lead] or block.text[:200].partition(". ")[0])
    gloss = block.text[max(end, lead) :].lstrip(" .:,—–-") if block.kind is BlockKind.ITEM else ""
    return Member(block.text[start:end], key_of(block.text[start:end]), block.span(start, end), gloss)


def _sizes(members: Sequence[Member]) -> frozenset[int]:
    """Without repeats or asides, or with "Fire and Ice" as two."""
    pairs = sum(
        is_name(member) and not {"and", "or", "/", "&", ","}.isdisjoint(member.key.split()) for member in members
    )
    asides = sum(member.key.partition(" ")[0] in _ASIDES for member in members)
    return frozenset(
        {len({member.key for member in members}), len(members) - asides, *range(len(members), len(members) + pairs + 1)}
    )


def _bullets(reading: Reading, bullets: ItemList) -> Listing:
    blocks, first = reading.document.blocks, bullets.items[0]
    members = tuple(_opening(blocks[item]) for item in bullets.items)
    with_leads = sum(bool(lead_end(blocks[item])) for item in bullets.items)
    # A picture, a paragraph or a slip in indenting may break a list in two.
    later = (len(each.items) for each in reading.lists if each.items[0] > first)
    sizes = _sizes(members) | {with_leads, len(members) + next(later, 0)}
    return Listing(Layout.BULLETS, first, members, sizes, numbered=bullets.ordered)


def _columns(reading: Reading, table: Table) -> Iterator[Listing]:
    blocks, (header, *body) = reading.document.blocks, table.rows
    group = blocks[header[0]].group
    parent = next(each for each in reading.section_at(blocks[header[0]].span()).trail if each.form is not Form.ROW)
    rows = [each for each in parent.children if each.form is Form.ROW and each.opening.group == group]
    columns = [list(dict.fromkeys(blocks[row[at]].text for row in body)) for at in range(len(header))]
    if len(rows) > 1:
        members = tuple(Member(row.name, row.key, row.span) for row in rows)
        sizes = _sizes(members) | {len(body), len(header), len(header) - 1, *map(len, columns)}
        yield Listing(Layout.COLUMN, header[0], members, sizes, rows[0].opening.column, rolled=rows[0].opening.rolled)
    if len(body) == 1 and all(is_name(_opening(blocks[cell])) for cell in header):  # a stat block
        yield Listing(Layout.CELLS, header[0], tuple(_opening(blocks[cell]) for cell in header))
    for at, texts in enumerate(columns):
        if at and len(texts) > 3 and all(text.istitle() and "," not in text for text in texts):
            named = {blocks[row[at]].text: _opening(blocks[row[at]]) for row in reversed(body)}
            members = tuple(named[text] for text in texts if named[text].key not in _ASIDES)
            if len(members) > 3 and not (rows and rows[0].opening.column == blocks[header[at]].text):
                yield Listing(Layout.CELLS, header[at], members)


def _is_member(section: Section, parent: Section) -> bool:
    """Under "Ranks", "Changing Ranks" discusses the set and is not in it; nor is a record's field."""
    noun, name = parent.key.rpartition(" ")[2], section.name.casefold().split()
    is_about_all = noun in section.key.split() and (noun not in name or name[0].endswith("ing"))
    return bool(name) and not (section.is_field or is_about_all) and section.purpose is not Purpose.HISTORY
