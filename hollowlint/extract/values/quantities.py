"""Every value that a document states."""

from collections.abc import Iterator

from hollowlint.extract.reading import Reading
from hollowlint.extract.values.amounts import has_values
from hollowlint.extract.values.cells import table_quantities
from hollowlint.extract.values.prose import sentence_quantities
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Part, Rename
from hollowlint.model.document import BlockKind
from hollowlint.model.values import Quantity


def quantities(reading: Reading) -> Iterator[Quantity]:
    renames = {key_of(fact.old): fact.new for fact in reading.table.facts if isinstance(fact, Rename)}
    current_names = reading.vocabulary.aliases | renames
    for sentence in reading.sentences:
        place = reading.table.blocks.get((reading.document.path, sentence.block_index))
        if (place and place.part is Part.OTHER) or not has_values(sentence):
            continue
        if reading.is_table or sentence.block.kind is not BlockKind.CELL:
            yield from sentence_quantities(sentence, current_names)
    if not reading.is_table:
        for table in reading.document.tables:
            yield from table_quantities(reading, table, current_names)
