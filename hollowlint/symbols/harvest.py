"""Collects the terms that one document names."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, initials
from hollowlint.model.document import Block, BlockKind, Document, Style
from hollowlint.model.terms import Definition, Naming
from hollowlint.sections.leads import bare_name, lead_end
from hollowlint.sections.table_layout import entries_of
from hollowlint.symbols.spellings import shortens

_NAME = re.compile(r"[^\W\d_][\w\u0300-\u036f'’& \u00a0-]{1,50}")
_CAPITALISED = r"[A-ZÀ-Þ][\w\u0300-\u036f]+(?:[ \u00a0-][A-ZÀ-Þ][\w\u0300-\u036f]+){0,3}"
_MID_SENTENCE = re.compile(rf" (?<=[a-z0-9,;+] )({_CAPITALISED})")
_BRACKETED = re.compile(r"\([A-Za-z]{2,5}(?:\)| =)")
_ABBREVIATED = re.compile(r"((?:[^\W\d]{1,20}[ -]){1,4})\(([A-Za-z]{2,5})(?:\)| =)")
_MOST_WORDS = 5


def harvest(document: Document) -> tuple[Definition, ...]:
    """The first place that each term is named in each way."""
    found: dict[tuple[str, Naming, str], Definition] = {}
    entries = ((table, entry) for table in document.tables for entry in entries_of(document, table))
    row_names = {table.rows[entry.row][entry.columns.start] for table, entry in entries}
    for index, block in enumerate(document.blocks):
        if block.generated:
            continue
        for start, end, naming, alias_of in _namings(block, index in row_names):
            name = block.text[start:end]
            if (key := _key_if_name(name)) and (key, naming, alias_of) not in found:
                found[key, naming, alias_of] = Definition(key, name, naming, block.span(start, end), alias_of)
    return tuple(found.values())


@lru_cache(maxsize=20_000)
def _key_if_name(name: str) -> str:
    parts = key_of(name).split() if _NAME.fullmatch(name) else []
    is_name = len(parts) <= _MOST_WORDS and not (name.islower() and FUNCTION_WORDS.issuperset(parts))
    return " ".join(parts) if is_name else ""


def _namings(block: Block, names_a_row: bool) -> Iterator[tuple[int, int, Naming, str]]:
    text = block.text
    if block.kind is BlockKind.HEADING:
        yield *bare_name(text), Naming.HEADING, ""
    elif block.kind is BlockKind.CELL and (names_a_row or 0 in (block.row, block.column)):
        yield *bare_name(text), Naming.COLUMN if block.row == 0 else Naming.ROW, ""
    else:
        if lead := lead_end(block):
            yield *bare_name(text[:lead]), Naming.LEAD, ""
        for style, start, end in block.marks:
            if style is Style.STRONG and start >= lead:
                first, last = bare_name(text[start:end])
                yield start + first, start + last, Naming.BOLD, ""
        for run in _MID_SENTENCE.finditer(text):
            yield *run.span(1), Naming.CAPITALS, ""
    if _BRACKETED.search(text):
        yield from _abbreviations(text)


def _abbreviations(text: str) -> Iterator[tuple[int, int, Naming, str]]:
    """ "Action Points (AP)" by initials, "Reflex (REF)" by its opening letters, "Luck (LCK)" by some of them."""
    for match in _ABBREVIATED.finditer(text):
        before, short = re.split(r"[ -]", match[1].strip(" -")), match[2]
        if initials(before[-len(short) :]).lower() == short.lower():
            yield *match.span(2), Naming.BOLD, key_of(" ".join(before[-len(short) :]))
        elif shortens(short, before[-1]):
            yield *match.span(2), Naming.BOLD, key_of(before[-1])
