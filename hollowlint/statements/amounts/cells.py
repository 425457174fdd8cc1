"""Values in tables and in records' fields. The row or record is the owner, and the label the attribute."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hollowlint.clauses.parser import parse
from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.clauses import Amount, Argument
from hollowlint.model.sections import Form, Section
from hollowlint.model.sentence import Sentence
from hollowlint.model.statements import Attribute, Frame, Narrowing, Phrasing, Role, Statement
from hollowlint.model.tokens import Dice, TokenKind
from hollowlint.model.value import Named, Number, Scale, Value
from hollowlint.sections.leads import name_in
from hollowlint.sections.rows import is_parallel_lists
from hollowlint.sections.table_layout import entries_of
from hollowlint.statements.amounts import cues
from hollowlint.statements.amounts.figures import Figure
from hollowlint.statements.amounts.measures import (
    Measure,
    conditions,
    label_measure,
    name_stems,
    numbered,
    telling,
    unit_measure,
)
from hollowlint.statements.amounts.owners import Owner, section_owner
from hollowlint.statements.amounts.prose import sentence_values
from hollowlint.statements.reading import Reading

_DIE = re.compile(r"(?:roll )?\W*\d*d(?:\d|%)", re.I)
_POINTERS = cues.PLACES - {"step", "part", "edition", "version"}  # their figures say where to look
_LONGEST_NAME = 3  # words; a longer cell describes, and two descriptions need not be alike
_LONGEST_RESULT = 8  # tokens; a longer cell in a numbered row tells of one outcome, and nothing restates it


def table_values(reading: Reading) -> Iterator[Statement]:
    for table in () if reading.is_table else reading.tables:
        if not is_parallel_lists(reading.document, table):
            for number, columns, titles in entries_of(reading.document, table):
                yield from _row_values(reading, titles, table.rows[number][columns])


def _row_values(reading: Reading, titles: Sequence[str], row: Sequence[int]) -> Iterator[Statement]:
    blocks, symbols = reading.document.blocks, reading.symbols
    section = reading.section_at(blocks[row[0]].span())
    is_named = section.form is Form.ROW and section.opening.blocks.start == row[0]
    first = reading.by_block[row[0]]
    key = lone_figure(first[0]) if len(first) == 1 else None
    owner = section_owner(section, symbols)
    is_label = len(row) == 2 and not key and blocks[row[0]].span() == section.span
    if is_named and is_label and (section.is_field or (titles[0] and not titles[1])):
        # A stat block laid out in two columns, whose rows are its labels.
        around = section_owner(section.parent or section, symbols)
        yield from _cell_values(reading, row[1], section, around, section.title, Frame.FIELD)
        return
    if (
        section.opening.rolled
        or _DIE.match(titles[0])
        or not (is_named or (key and titles[0] and not isinstance(key.value, Dice)))
    ):
        return
    if key and isinstance(key.value, Number) and (not is_named or not section.title[0].isalpha()):
        measure, rank = label_measure(key_of(titles[0]), symbols), blocks[row[0]].text
        case = numbered(key.value.low)
        owner = Owner(f"{measure.id} {key_of(rank)}".strip(), f"{titles[0]} {rank}".strip(), measure.stems | case, case)
        is_named = False
    for title, cell in zip(titles, row, strict=True):
        if is_named and blocks[cell].span() == section.span:
            for sentence in reading.by_block[cell]:
                yield from sentence_values(reading, sentence, section, owner) if "(" in sentence.words else ()
        elif cell == row[0]:
            for said in labelled_values(reading, first[0], 0, owner, title, Frame.CELL) if key else ():
                yield replace(said, attribute=said.attribute._replace(role=Role.THRESHOLD))
        else:
            yield from _cell_values(reading, cell, section, owner, title, Frame.CELL)


def _cell_values(
    reading: Reading, cell: int, section: Section, owner: Owner, title: str, frame: Frame
) -> Iterator[Statement]:
    sentences = reading.by_block[cell]
    if (
        title
        and len(sentences) == 1
        and (found := list(labelled_values(reading, sentences[0], 0, owner, title, frame)))
    ):
        yield from found
        return
    if (owner.case or any(map(str.isdigit, owner.text))) and not reading.has_table:
        sentences = [each for each in sentences if len(each.tokens) <= _LONGEST_RESULT]
    column = label_measure(key_of(title), reading.symbols).stems
    for sentence in sentences:
        for said in sentence_values(reading, sentence, section, owner):
            is_cited = said.phrasing is not None and said.phrasing.frame is Frame.CITATION
            yield said if is_cited else replace(said, conditions=said.conditions | conditions(Narrowing.AIM, column))


def labelled_values(
    reading: Reading, sentence: Sentence, start: int, owner: Owner, label: str, frame: Frame
) -> Iterator[Statement]:
    """What a cell or a field gives from token `start` on, where that is one value or one name and nothing else."""
    symbols, tokens = reading.symbols, sentence.tokens[start:]
    name, _, rate = key_of(name_in(label)).partition(" per ")
    if name in _POINTERS:
        return
    measure, unit = label_measure(name, symbols), Measure()
    if not (measure.id or measure.role):  # "Default Edge | 4", under a header that says nothing
        measure = Measure(role=label_measure(key_of(owner.text), symbols).role)
    value: Value
    if figure := lone_figure(sentence, start):
        amount, value = figure.amount, figure.value
        rate = amount.rate.head if amount.rate else rate
        if amount.unit and not (isinstance(value, Number) and value.scale is Scale.SECONDS):
            unit = unit_measure(amount.unit, symbols)
    elif 0 < len(tokens) <= _LONGEST_NAME and tokens[0].kind is TokenKind.WORD and tokens[0].norm not in FUNCTION_WORDS:
        value = Named(symbols.id_for(sentence.key(start)))
    else:
        return
    counted = measure.stems | unit.stems | telling(unit.qualifiers) | name_stems(label[len(name_in(label)) :], symbols)
    own = owner.name | counted
    yield Statement(
        sentence.evidence(start),
        owner.id,
        Attribute(measure.role or Role.PLAIN, measure.id or unit.id, rate),
        value,
        sentence.text(start),
        conditions(Narrowing.CASE, owner.case),
        owner_text=owner.text,
        measure_text=label,
        phrasing=Phrasing(
            frame,
            owner.name,
            counted,
            own,
            own | name_stems(reading.section.name, symbols) | name_stems(section_column(reading, sentence), symbols),
            owner.name,
            signed=bool(figure and figure.amount.signed),
        ),
    )
    if isinstance(value, Named) and not cues.FIGURES.isdisjoint(sentence.words):
        yield from sentence_values(reading, sentence, reading.section_at(sentence.span()), owner)


def section_column(reading: Reading, sentence: Sentence) -> str:
    """The header above the row's name, which says what kind of thing the owner is."""
    return reading.section_at(sentence.span()).opening.column


def lone_figure(sentence: Sentence, start: int = 0) -> Figure | None:
    if cues.FIGURES.isdisjoint(sentence.words):
        return None
    end = len(sentence.tokens) - (sentence.tokens[-1].norm == ".")
    for amount in parse(sentence).phrases:
        if isinstance(amount, Amount) and (amount.start, amount.end) == (start, end):
            return Figure((Argument(start, end, amount=amount),), (amount,))
    return None


def field_values(reading: Reading, sentence: Sentence, section: Section) -> list[Statement]:
    """Of a sentence that is all of one field: "**Price:** 30 crowns"."""
    field = section.opening.text
    if not (section.is_field and field and section.form is Form.LEAD):
        return []
    start = next((at for at in range(len(sentence.tokens)) if sentence.span(at, at + 1).start >= field.span.start), 0)
    if sentence.span(start).start != field.span.start:
        return []
    owner = section_owner(section, reading.symbols)
    return list(labelled_values(reading, sentence, start, owner, field.label, Frame.FIELD))
