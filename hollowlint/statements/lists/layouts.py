"""Lists that a page's layout makes: bullets, a table's columns, and runs of headings or leads."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.language.tokens import key_of
from hollowlint.language.words import ARTICLES, DETERMINERS, words
from hollowlint.model.document import BlockKind, Table
from hollowlint.model.lists import Layout, Member, noun_of
from hollowlint.model.tokens import TokenKind
from hollowlint.sections.leads import bare_name, lead_end
from hollowlint.statements.lists.categories import title_label
from hollowlint.statements.lists.series import is_one_name, name_end
from hollowlint.statements.lists.tokens import is_plural
from hollowlint.statements.reading import Reading

_ASIDES = words("example note tip sidebar total optional variant designer summary")
_PLACEHOLDERS = words("none any all either both other special vary variable choice")
_LONGEST_NAME = 60
_MOST_REPEATS = 3


class Listing(NamedTuple):
    """Members set out one to a block, before anything is known of the words that introduce them."""

    layout: Layout
    first: int  # the index of its first block
    section: int  # the index of the heading above it
    members: tuple[Member, ...]
    title: str = ""  # a column's header, or the word that a run of headings shares
    numbered: bool = False


def listings(reading: Reading) -> Iterator[Listing]:
    document = reading.document
    for bullets in document.lists:
        if len(bullets.items) > 1 and all(reading.by_block[item] for item in bullets.items):
            first = bullets.items[0]
            members = tuple(_opening(reading, item) for item in bullets.items)
            yield Listing(Layout.BULLETS, first, document.blocks[first].section, members, numbered=bullets.ordered)
    for table in document.tables:
        keys = list(_key_column(reading, table))
        yield from keys
        yield from _header_row(reading, table)
        yield from _value_columns(reading, table, first=1 + any(listing.numbered for listing in keys))
    headings, leads = defaultdict(list), defaultdict(list)
    for index, block in enumerate(document.blocks):
        if block.kind is BlockKind.HEADING and reading.by_block[index]:
            headings[block.section].append(index)
        elif block.kind is BlockKind.PARAGRAPH and block.marks and block.quote < 0 and _has_lead(reading, index):
            leads[block.section].append(index)
    # A heading that every entry repeats, such as "Actions", is part of a form and names no set.
    repeats = Counter(document.blocks[index].text for run in headings.values() for index in run)
    for section, run in (*headings.items(), *leads.items()):
        if section >= 0 and len(run) > 1 and repeats[document.blocks[section].text] <= _MOST_REPEATS:
            yield from _sections(reading, section, run)


def _has_lead(reading: Reading, index: int) -> bool:
    sentences = reading.by_block[index]
    return bool(sentences and sentences[0].lead) and sentences[0].tokens[0].key != "table"


def _opening(reading: Reading, index: int) -> Member:
    """The name that a block opens with, and the rest of it as the gloss."""
    block = reading.document.blocks[index]
    sentence = reading.by_block[index][0]
    strong = next((end for _, start, end in block.marks[:1] if block.text[:start].strip().lower() in ARTICLES), 0)
    lead = lead_end(block) or strong
    start, end = bare_name(block.text[: lead or min(sentence.tokens[-1].end, 200)])
    if not lead and block.kind is BlockKind.ITEM and end > _LONGEST_NAME / 2:
        named = name_end(sentence, 0)
        if 0 < named < len(sentence.tokens) and any(term[:2] == (0, named) for term in sentence.terms[:1]):
            start, end = 0, sentence.tokens[named - 1].end
    name = block.text[start:end]
    gloss = block.text[max(end, lead) :].lstrip(" .:,—–-") if block.kind is BlockKind.ITEM else ""
    return Member(name, key_of(name), block.span(start, end), gloss)


def _key_column(reading: Reading, table: Table) -> Iterator[Listing]:
    """The first column of names; a column of numbers before it only numbers the rows."""
    blocks = reading.document.blocks
    header, *body = table.rows
    rows = [row for row in body if reading.by_block[row[0]] and (len(row) == 1 or any(blocks[c].text for c in row[1:]))]
    headers = [blocks[cell].text for cell in header]
    if len(rows) < 2 or (headers[0] and headers.count(headers[0]) > 1):
        return
    for column in range(min(len(header), 2)):
        cells = [row[column] for row in rows]
        if all(reading.by_block[cell] and len(blocks[cell].text) <= 4 * _LONGEST_NAME for cell in cells):
            members = _without_asides([_opening(reading, cell) for cell in cells])
            named = sum(_is_name(member) for member in members)
            if 2 * named > len(members) > 1:
                yield Listing(Layout.COLUMN, header[0], blocks[header[0]].section, members, headers[column], column > 0)
                return


def _is_name(member: Member) -> bool:
    """Not "7–9", "seven", or what is left of "6 or less" when its number is taken for a numbering."""
    return member.name[:1].isalpha() and not member.key[:1].isdigit() and not member.name.startswith(("or ", "to "))


def _value_columns(reading: Reading, table: Table, first: int) -> Iterator[Listing]:
    """The different names in a later column, which are often drawn from a set."""
    header, *rows = table.rows
    for column in range(first, len(header)):
        cells = {reading.document.blocks[row[column]].text: row[column] for row in reversed(rows)}
        if len(cells) > 3 and all(is_one_name(reading.by_block[cell]) for cell in cells.values()):
            members = [_opening(reading, cell) for cell in sorted(cells.values())]
            named = tuple(member for member in members if member.key not in _PLACEHOLDERS)
            if len(named) > 3:
                yield Listing(Layout.VALUES, header[column], reading.document.blocks[header[0]].section, named)


def _header_row(reading: Reading, table: Table) -> Iterator[Listing]:
    """A stat block may give a set as the header of a row of values."""
    cells = [cell for cell in table.rows[0] if reading.by_block[cell]]
    if len(table.rows) == 2 and len(cells) > 3:
        members = tuple(_opening(reading, cell) for cell in cells)
        yield Listing(Layout.ROW, cells[0], reading.document.blocks[cells[0]].section, members)


def _without_asides(members: Sequence[Member]) -> tuple[Member, ...]:
    return tuple(member for member in members if member.key.partition(" ")[0] not in _ASIDES)


def _sections(reading: Reading, section: int, run: Sequence[int]) -> Iterator[Listing]:
    """Siblings that share a word ("First Circle", "Second Circle") are a set of their own."""
    by_noun = defaultdict(list)
    for index in run:
        by_noun[_shared_noun(reading, index)].append(index)
    for noun, sharing in by_noun.items():
        if noun and len(sharing) > 2:
            members = tuple(_opening(reading, index) for index in sharing)
            yield Listing(Layout.SECTIONS, sharing[0], section, members, noun, numbered=True)
            if len(sharing) == len(run):
                return
    parent = noun_of(title_label(reading.document.blocks[section].text))
    opening = [sentence for sentences in reading.by_block[section : run[0]][:4] for sentence in sentences]
    if not parent and not any(TokenKind.NUMBER in sentence.words for sentence in opening):
        return  # nothing names or counts them
    members = _without_asides([_opening(reading, index) for index in run if not _is_about(reading, index, parent)])
    if len(members) > 1:
        yield Listing(Layout.SECTIONS, run[0], section, members)


def _shared_noun(reading: Reading, index: int) -> str:
    """The noun that numbers a heading: "Phase" in "Phase Two: Dusk" or "The Second Phase"."""
    tokens = [token for token in reading.by_block[index][0].tokens[:4] if token.norm not in ARTICLES]
    if len(tokens) > 1 and tokens[0].kind is TokenKind.ORDINAL:
        return tokens[1].norm
    if len(tokens) > 1 and tokens[0].kind is TokenKind.WORD and tokens[1].kind is TokenKind.NUMBER:
        return tokens[0].norm
    return ""


def _is_about(reading: Reading, index: int, noun: str) -> bool:
    """Under "Ranks", "Changing Ranks" or "Losing a Badge" discusses the set and is not in it."""
    if reading.document.blocks[index].kind is not BlockKind.HEADING:
        return False
    tokens = reading.by_block[index][0].tokens
    is_activity = tokens[0].norm.endswith("ing") and any(token.norm in DETERMINERS for token in tokens[1:2])
    return is_activity or any(
        token.key == noun and (is_plural(token) or tokens[0].norm.endswith("ing")) for token in tokens
    )
