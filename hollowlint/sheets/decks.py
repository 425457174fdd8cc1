"""Cards to cut out, one for each record of a kind."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hollowlint.model.errors import HollowlintError
from hollowlint.model.facts import Grid
from hollowlint.model.pages import Line, Section, Table
from hollowlint.model.prose import Paragraph
from hollowlint.model.styled import carried
from hollowlint.sections.purposes import is_remark
from hollowlint.sections.table_layout import entries
from hollowlint.sheets.catalogues import entries_under, entry_items
from hollowlint.sheets.contents import Contents, Topic
from hollowlint.sheets.items import Compositor, as_prose
from hollowlint.sheets.likeness import title_stems
from hollowlint.sheets.naming import find, outermost
from hollowlint.sheets.plan import Name

_BLANKS = ("", "-", "–", "—")
_LONGEST_FIGURE = 2  # words
_LEAD = re.compile(r"([^:.]{2,40}?)(?:[:.]| [-–—]) +")  # a name that shares its cell with its text


def deck(compositor: Compositor, name: Name) -> list[Section]:
    """Records may be files, headings, the rows of a table or paragraphs that open with a name, in that order."""
    contents = compositor.contents
    named = find(contents, name, "cards")
    records = _records(contents, named.topics) if not named.are_records else named.topics
    cards = [
        Section(
            compositor.disputes.title(topic.span, topic.title),
            as_prose(entry_items(compositor, topic)),
            contents.pointer(topic.span) if topic.parent else "",
        )
        for topic in records
    ]
    members = [member for topic in named.topics for member in topic.family()]
    if not cards:
        kind = title_stems(str(name))
        rows = {topic: [card for grid in topic.tables for card in _row_cards(compositor, grid)] for topic in members}
        for topic, own in rows.items():
            # Beside tables, a list holds more of the same only if its heading says so: "Faction talents".
            is_more = not any(rows.values()) or (topic not in named.topics and kind & title_stems(topic.title))
            leads = list(_lead_cards(compositor, topic))
            cards += own + [card for card in leads if is_remark(card.title)] if own else leads * bool(is_more)
    if not cards and contents is contents.whole:
        raise HollowlintError(f'hollowlint.toml: "build.cards" names "{name}", which lists nothing to put on cards')
    return [card for card in cards if card.items]


def _records(contents: Contents, topics: list[Topic]) -> list[Topic]:
    members = [member for topic in topics for member in topic.family()]
    found = [each for each in topics if not each.parent and contents.section_of(each).is_record]
    found = found or [entry for member in members for entry in entries_under(contents, member)]
    plain = [child for topic in topics for child in topic.children if child.parts and not child.tables]
    return outermost(found) or (plain if len(plain) > 1 else [])


def _row_cards(compositor: Compositor, grid: Grid) -> Iterator[Section]:
    table, *notes = compositor.table(grid)
    assert isinstance(table, Table)
    pointer = compositor.contents.pointer(grid.span)
    found = [(table.rows[row][columns], labels) for row, columns, labels in entries(table.rows, table.headed)]
    found = [(row, labels) for row, labels in found if any(row)]
    body = [row for row, _ in found]
    # A number to roll may stand before the name. A table of figures lists no records.
    at = next((at for at in (0, 1) if all(at + 1 < len(row) and row[at][:1].isalpha() for row in body)), -1)
    if at < 0 and all(leads := [_LEAD.match(row[1]) if len(row) == 2 else None for row in body]):
        for lead, (_, cell) in zip(filter(None, leads), body, strict=True):
            said = Line(carried(cell, cell[lead.end() :]), bullet=False)
            yield Section(lead[1], (said, *notes * _is_disputed([cell])), pointer)
    for row, labels in found if at >= 0 else ():
        cells = [(label, cell) for index, (label, cell) in enumerate(zip(labels, row, strict=True)) if index != at]
        cells = cells[at and not labels[0] :]  # a bare number to roll would pass for a level or a cost
        lines = [Line(cell, _lead(label, cell, row), bullet=False) for label, cell in cells if cell not in _BLANKS]
        yield Section(row[at], (*lines, *notes * _is_disputed(row)), pointer)


def _lead(label: str, cell: str, row: Sequence[str]) -> str:
    """A row's only text needs no label, but a bare figure does."""
    return f"{label}:" if label and (len(row) > 2 or len(cell.split()) <= _LONGEST_FIGURE) else ""


def _is_disputed(cells: Iterable[str]) -> bool:
    return any("†" in cell or "[…]" in cell for cell in cells)


def _lead_cards(compositor: Compositor, topic: Topic) -> Iterator[Section]:
    """Each runs on to the next name at its own depth."""
    named = [(at, part) for at, part in enumerate(topic.parts) if isinstance(part, Paragraph) and part.evidence.lead]
    starts = [at for at, part in named if part.level == named[0][1].level]
    for start, end in zip(starts, [*starts[1:], len(topic.parts)], strict=False):
        first, *rest = as_prose(compositor.items(topic.parts[start:end]))
        title = topic.parts[start].evidence.lead
        if isinstance(first, Line) and first.lead and not first.text[:1].islower():
            title, first = first.lead.rstrip(".:"), Line(first.text, bullet=False)
        yield Section(title, (first, *rest), compositor.contents.pointer(topic.span))
