"""The paragraphs, tables and region markers that sheets are made from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.model.deviations import Part, StrayRule
from hollowlint.model.document import Block, BlockKind, Document, Table
from hollowlint.model.facts import Evidence, Grid, Origin, Stance
from hollowlint.model.prose import Marker, Paragraph, RuleSentence
from hollowlint.model.sentence import Sentence
from hollowlint.model.styled import joined, pictures_named, stretches_of
from hollowlint.sections.table_layout import entries_of, is_headed
from hollowlint.statements.hidden_rules import HiddenRules
from hollowlint.statements.live_wording import LiveWording
from hollowlint.statements.reading import Reading
from hollowlint.statements.schedules import spelled_table
from hollowlint.statements.struck import StruckWords, is_struck_out
from hollowlint.statements.styles import BlockStyles

_MARKER = re.compile(r"hollowlint:\s?(begin|end)\b(.*)", re.DOTALL)


def paragraphs(reading: Reading) -> Iterator[Paragraph | Grid]:
    """With each table that one of their sentences spells out."""
    document, wording, hidden = reading.document, LiveWording(reading), HiddenRules(reading)
    styles = BlockStyles(document)
    in_tables = {cell for table in _tables(reading) for row in table.rows for cell in row}
    in_tables |= {label for table in _tables(reading) for _, label in table.over}
    annotated = _annotated(reading)
    strays = {fact.evidence.sentence for fact in reading.table.facts if isinstance(fact, StrayRule)}
    for index, block in enumerate(document.blocks):
        sentences = reading.by_block[index]
        if not sentences or index in in_tables:
            continue
        if block.kind is BlockKind.HEADING and not reading.is_table:
            heading = RuleSentence(block.span(), wording.struck.text_of(block), frozenset())
            yield Paragraph(reading.evidence(index), block.kind, (heading,), block.level)
            continue
        if reading.is_table and not _states_rule(reading, index):
            sentences = [sentence for sentence in sentences if sentence.span() in strays]
        runs = {run[0].span(): run for run in ([] if reading.is_table else hidden.runs(index))}
        statements: list[RuleSentence] = []
        for sentence in sentences:
            if statements and statements[-1].span.contains(sentence.span()):
                continue
            if run := runs.get(sentence.span()):
                found = _as_one(run, sentences, wording)
                statements += [each._replace(text=_styled(styles, run, each.text)) for each in found]
            elif live := wording.of(sentence):
                text = _styled(styles, [sentence], live.text())
                has_picture = any(each.picture for each in stretches_of(text))  # which a table would lose
                statements.append(RuleSentence(sentence.span(), text, _marked_terms(sentence), tabulated=has_picture))
                yield from filter(None, [not has_picture and spelled_table(live, sentence.evidence())])
        if hidden.amends(block) and document.blocks[index - 1].quote != block.quote:
            place = reading.evidence(index)._replace(span=block.span(0, 0), lead=block.aside)
            yield Paragraph(place, BlockKind.PARAGRAPH, (RuleSentence(place.span, f"{block.aside}:", frozenset()),))
        if statements and index in annotated:
            statements[0] = statements[0]._replace(text=joined([f"{annotated[index]}:", statements[0].text]))
        if statements:
            numbered = block.kind is BlockKind.ITEM and document.lists[block.group].ordered
            number = document.lists[block.group].first + block.row if numbered else 0
            yield Paragraph(reading.evidence(index), block.kind, tuple(statements), block.level, number)


def _annotated(reading: Reading) -> dict[int, str]:
    """The cells that each footnote is about, by row and column, since a sheet prints no footnote's number."""
    places = defaultdict(list)
    for table in (each for each in _tables(reading) if each.notes):
        names = _cell_names(reading.document, table)
        for cell, note in table.notes:
            places[note].append(names[cell])
    return {note: "; ".join(dict.fromkeys(cells)) for note, cells in places.items() if all(cells)}


def _cell_names(document: Document, table: Table) -> dict[int, str]:
    """A header, or the cell that names a row, goes by its own text."""
    names = {cell: document.blocks[cell].text for row in table.rows for cell in row}
    for number, columns, labels in entries_of(document, table):
        first, *rest = table.rows[number][columns]
        for cell, label in zip(rest, labels[1:], strict=True):
            names[cell] = ", ".join(filter(None, [names[first], label]))
    return names


def _as_one(run: Sequence[Sentence], paragraph: Sequence[Sentence], wording: LiveWording) -> list[RuleSentence]:
    """With any live sentence that stands among them."""
    span = run[0].span().to(run[-1].span())
    kept = (
        wording.trimmed(each) if each in run else wording.of(each) for each in paragraph if span.contains(each.span())
    )
    text = " ".join(sentence.text() for sentence in kept if sentence)
    return [RuleSentence(span, text, frozenset(), set_apart=True)] if text else []


def _styled(styles: BlockStyles, run: Sequence[Sentence], text: str) -> str:
    return pictures_named(styles.of(run[0].block_index, text, run[0].tokens[0].start, run[-1].tokens[-1].end))


def _marked_terms(sentence: Sentence) -> frozenset[str]:
    return frozenset(term.key for term in sentence.terms if term.marked or term.start == 0)


def printed_tables(reading: Reading) -> Iterator[Grid]:
    blocks, hidden, struck = reading.document.blocks, HiddenRules(reading), StruckWords(reading.document)
    styles = BlockStyles(reading.document)

    def printed(cell: int) -> str:
        return pictures_named(styles.of(cell, struck.text_of(blocks[cell])))

    for table in _tables(reading):
        header, *body = table.filled()
        filled = [header, *(row for row in body if not _is_withdrawn([blocks[cell] for cell in row]))]
        cells = tuple(tuple(blocks[cell].span() for cell in row) for row in filled)
        span = cells[0][0].to(blocks[table.rows[-1][-1]].span())
        first = next((cell for cell in table.rows[0] if reading.by_block[cell]), table.rows[0][0])
        evidence = reading.evidence(first)._replace(span=span, sentence=span)
        evidence = evidence._replace(stance=Stance.RULE) if hidden.amends(blocks[first]) else evidence
        stacks = ([*(label for under, label in table.over if under == cell), cell] for cell in header)
        labels = tuple(joined(map(printed, stack)) for stack in stacks)
        rows = (labels, *(tuple(map(printed, row)) for row in filled[1:]))
        title = evidence.headings[-1] if evidence.headings else ""
        yield Grid(evidence, title, rows, is_headed(reading.document, table), cells)


def _is_withdrawn(row: Sequence[Block]) -> bool:
    return all(is_struck_out(cell) for cell in row if cell.text)


def _tables(reading: Reading) -> Iterator[Table]:
    """In the deviation table, only those that stand inside one entry."""
    for table in reading.document.tables:
        if reading.is_table:
            if all(_states_rule(reading, cell) for cell in table.rows[0]):
                yield table
        elif not reading.document.blocks[table.rows[0][0]].generated:
            yield table


def _states_rule(reading: Reading, block: int) -> bool:
    place = reading.table.blocks.get((reading.document.path, block))
    return place is not None and place.part is Part.NOW


def markers(reading: Reading) -> Iterator[Marker]:
    for span, text in reading.document.comments:
        if found := _MARKER.match(text):
            evidence = Evidence(span, span, Stance.RULE, Origin.PROSE, (), "", "")
            yield Marker(evidence, found[1] == "begin", found[2].strip())
