"""Splits a deviation table into entries: table rows, titled sections, bullets or plain paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from hollowlint.deviations.columns import lists_changes, table_rows
from hollowlint.deviations.fields import BookTerms, Field, Row, shortened
from hollowlint.deviations.labels import FIELD_LABEL, Role, header_role, label_role
from hollowlint.deviations.subject import announces
from hollowlint.model.document import Block, BlockKind, Document, Style
from hollowlint.sections.leads import lead_end

_INLINE_LABEL = re.compile(rf"(?<![\w'])({FIELD_LABEL}) ?:\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"\d+[.)]\s+")
_TAG = re.compile(r"\[[A-Za-z ]{3,20}\]\s+")  # "[CUT] Luck"
_POINTERS = (Role.APPLIES_TO, Role.REPLACES, Role.REMOVES, Role.DEFINED_IN)
_ANY_LABEL = re.compile(r"\b([A-Z][A-Za-z]+) ?:\s+")
_NO_TITLES = (Role.APPLIES_TO, Role.DEFINED_IN)  # labels even when set as headings
_LABEL_REPEATS = 4
_LONGEST_TITLE = 90


@dataclass
class _Section:
    title: Field | None = None
    fields: list[Field] = field(default_factory=list)
    tables: list[int] = field(default_factory=list)


def entry_rows(document: Document, settings: Mapping[str, Role], terms: BookTerms) -> Iterator[Row]:
    sections = _sections(document)
    for place, section in enumerate(sections):
        is_preamble = place == 0 and len(sections) > 1 and _heads_the_file(section, sections[1])
        has_prose = any(field.block.kind is not BlockKind.CELL for field in section.fields)
        is_entry = section.title is not None and not is_preamble and _is_one_entry(section, len(sections) == 1)
        rows: list[Row] = []
        for number in section.tables:
            table = document.tables[number]
            if is_entry and has_prose and not lists_changes(document, table, settings):
                section.fields += [Field.whole(Role.TEXT, document, cell) for row in table.rows for cell in row]
            else:
                rows += table_rows(document, table, settings, terms)
        if section.title and is_entry and not rows:
            title = section.title
            yield Row(document, title.text, title.span, [title, *section.fields], _parent(document, title.block))
        else:
            yield from _loose_rows(document, section, only_bullets=is_preamble or bool(rows))
            yield from rows


def _parent(document: Document, block: Block) -> str:
    return document.blocks[block.section].text if block.section >= 0 else ""


def _sections(document: Document) -> list[_Section]:
    sections = [_Section()]
    own_labels = _own_labels(document)
    pending: Role | None = None  # a label on a line of its own, whose value comes next
    for index, block in enumerate(document.blocks):
        current = sections[-1]
        if block.kind is BlockKind.CELL:
            if block.group not in current.tables[-1:]:
                current.tables.append(block.group)
        elif (role := label_role(block.text)) and (block.kind is not BlockKind.HEADING or role in _NO_TITLES):
            current.fields.append(Field.whole(Role.IGNORE, document, index))
            pending = role if current.title else None
        elif pending and (block.kind is not BlockKind.HEADING or not block.marks):
            current.fields.append(Field.whole(pending, document, index))
            pending = None
        elif _is_title(document, index):
            numbering = _NUMBERING.match(block.text)
            start = numbering.end() if numbering else 0
            sections.append(_Section(Field(Role.TITLE, index, block, start, len(block.text.rstrip(":")))))
        elif block.text:
            current.fields += _labelled(block, index, own_labels)
    return [section for section in sections if section.title or section.fields or section.tables]


def _is_title(document: Document, index: int) -> bool:
    """A heading, or a short line with no full stop above a longer one, as a pasted table leaves."""
    block = document.blocks[index]
    after = document.blocks[index + 1] if index + 1 < len(document.blocks) else None
    # A numbered title reads as a list item, but a paragraph follows it and not the next item.
    is_numbered = block.kind is BlockKind.ITEM and document.lists[block.group].ordered
    if block.kind is not BlockKind.PARAGRAPH and not (is_numbered and after and after.kind is BlockKind.PARAGRAPH):
        return block.kind is BlockKind.HEADING
    following = after.text if after else ""
    if not following or not 0 < len(block.text) <= _LONGEST_TITLE or _INLINE_LABEL.match(block.text):
        return False
    if lead_end(block) == len(block.text):
        return True
    return not re.search(r"[.:!?][\"”')]?$|→|->|=>", block.text) and (
        following.endswith(".") or len(following) > _LONGEST_TITLE or label_role(following) is not None
    )


def _own_labels(document: Document) -> frozenset[str]:
    """Words of the author's own that many entries use as labels: "Henceforth:"."""
    blocks = [block for block in document.blocks if block.kind is not BlockKind.CELL]
    counts = Counter(label for block in blocks for label in set(_ANY_LABEL.findall(block.text)))
    return frozenset(label for label, count in counts.items() if count >= _LABEL_REPEATS and not announces(label))


def _labelled(block: Block, index: int, own_labels: frozenset[str]) -> Iterator[Field]:
    """One paragraph may hold several fields: "Replaces: Luck. See: Chapter 2"."""
    bold = {mark.start for mark in block.marks if mark.style in (Style.STRONG, Style.EMPHASIS)}
    role, start = Role.TEXT, 0
    if tag := _TAG.match(block.text):
        yield Field(Role.TYPE, index, block, 0, tag.end())
        start = tag.end()
    own = [label for label in _ANY_LABEL.finditer(block.text) if label[1] in own_labels]
    for label in sorted([*_INLINE_LABEL.finditer(block.text), *own], key=re.Match.start):
        at = label.start()
        before = block.text[max(at - 2, 0) : at].strip(" ")
        is_label = at in bold or not before or before[-1] in ".;(|·—\n" or label[1] in own_labels
        if at >= start and (is_label or (role is not Role.TEXT and label[0][0].isupper())):
            if at > start:
                yield Field(role, index, block, start, at)
            by_place = Role.NOW if role is Role.WAS else Role.NOTES
            role, start = label_role(label[1]) or header_role(label[1]) or by_place, label.end()
    yield Field(role, index, block, start, len(block.text))


def _heads_the_file(first: _Section, second: _Section) -> bool:
    if first.title is None or second.title is None:
        return True
    has_pointers = any(field.role in _POINTERS for field in first.fields)
    return not has_pointers and (not first.fields or 0 < first.title.block.level < (second.title.block.level or 7))


def _is_one_entry(section: _Section, is_whole_file: bool) -> bool:
    """Otherwise its title only groups the entries under it."""
    if any(field.role not in (Role.TEXT, Role.NOTES) and _opens_block(field) for field in section.fields):
        return not is_whole_file or sum(field.role is Role.DEFINED_IN for field in section.fields) < 2
    blocks = [field.block for field in section.fields if field.start == 0]
    bullets = sum(block.kind is BlockKind.ITEM for block in blocks)
    leads = sum(block.kind is not BlockKind.ITEM and lead_end(block) > 0 for block in blocks)
    if is_whole_file:
        return len(blocks) == 1 and not bullets and section.title is not None and section.title.block.level != 1
    return bool(blocks) and leads < 2 and (not bullets or len(blocks) - bullets > 1)


def _opens_block(field: Field) -> bool:
    """A label that opens a paragraph or a first-level bullet belongs to the section, not to a bullet above."""
    if _TAG.match(field.block.text):
        return False
    label = _INLINE_LABEL.match(field.block.text) or _ANY_LABEL.match(field.block.text)
    return (field.start == 0 or (label is not None and label.end() == field.start)) and field.block.level < 2


def _loose_rows(document: Document, section: _Section, only_bullets: bool) -> Iterator[Row]:
    """Each bullet or paragraph is an entry, with whatever is nested in it or labelled after it."""
    group = section.title.text if section.title else ""
    only_bullets = only_bullets or any(field.block.kind is BlockKind.ITEM for field in section.fields)
    rows: list[Row] = []
    for part in section.fields:
        block = part.block
        opens = part.start == 0 and (part.role is Role.TEXT or _TAG.match(block.text) is not None)
        if not rows or (opens and block.level < 2):
            rows.append(Row(document, group=group))
            lead = lead_end(block)
            if opens and (block.kind is BlockKind.ITEM or lead or not only_bullets):
                titled = lead and _is_run_in(block.text, lead)
                rows[-1].title = block.text[:lead].rstrip(" .:") if titled else shortened(block.text)
                rows[-1].title_span = block.span(0, len(rows[-1].title.rstrip("…")))
        rows[-1].fields.append(part)
    yield from rows


def _is_run_in(text: str, lead: int) -> bool:
    """ "**Armour.** Plate is…" has a title; "**Armour** is now…" only opens with a bold word."""
    return text[lead - 1] in ".:" or text[lead : lead + 2].strip()[:1] in ("", ".", ":", "—", "–", "-")
