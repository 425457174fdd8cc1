"""Every value that a document states."""

from collections.abc import Iterator

from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Part, Rename
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.values import Quantity
from hollowlint.sections.leads import name_in
from hollowlint.statements.reading import Reading
from hollowlint.statements.values.amounts import has_values
from hollowlint.statements.values.catalogue import catalogue_entries
from hollowlint.statements.values.cells import table_quantities
from hollowlint.statements.values.cues import REPEATS
from hollowlint.statements.values.prose import sentence_quantities


def quantities(reading: Reading) -> Iterator[Quantity]:
    renames = {key_of(fact.old): fact.new for fact in reading.table.facts if isinstance(fact, Rename)}
    current_names = reading.vocabulary.aliases | renames
    blocks = reading.document.blocks
    entries = {} if reading.is_table else catalogue_entries(reading)
    for sentences in reading.by_block:
        found: list[Quantity] = []
        for sentence in filter(has_values, sentences):
            entry = entries.get(sentence.block.section) if sentence.stance is not Stance.EXAMPLE else None
            # An entry's sub-sections (a monster's actions) are the bulk of a big book, and nothing restates them.
            in_detail = entry not in (None, sentence.block.section) and REPEATS.isdisjoint(sentence.words)
            if not in_detail and _is_prose(sentence, reading):
                name = "" if entry is None else name_in(blocks[entry].text)
                found += sentence_quantities(sentence, current_names, name, found[-1] if found else None)
        yield from found
    for table in () if reading.is_table else reading.document.tables:
        if blocks[table.rows[0][0]].section not in entries:
            yield from table_quantities(reading, table, current_names)


def _is_prose(sentence: Sentence, reading: Reading) -> bool:
    if not reading.is_table:
        return sentence.block.kind is not BlockKind.CELL and (
            sentence.block.kind is not BlockKind.HEADING or "(" in sentence.words
        )
    place = reading.table.blocks.get((reading.document.path, sentence.block_index))
    return place is None or place.part is not Part.OTHER
