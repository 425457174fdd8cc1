"""What the last run made of each chapter, and how much of it still holds."""

from typing import NamedTuple

from hollowlint.model.deviations import DeviationTable
from hollowlint.model.document import Document
from hollowlint.project.compiling.pipeline import Context
from hollowlint.project.compiling.stages import Extract, Packed, Survey

_MOST_CHANGED_TERMS = 200  # past this, looking for them costs more than it saves


class Record(NamedTuple):
    digest: bytes  # of the file's content
    survey: Packed[Survey]
    document: Packed[Document]  # unpacked only to compare drafts
    extract: Extract


class Snapshot(NamedTuple):
    """Each file's record, and the names that all were made with."""

    records: dict[str, Record]
    terms: frozenset[str]
    aliases: dict[str, str]
    table: DeviationTable
    table_digest: bytes  # of all that the table was read from

    def valid_extracts(self, context: Context) -> dict[str, Extract]:
        """Those of the files that no change to the book's names can have touched."""
        vocabulary = context.symbols.vocabulary
        changed = self.terms ^ vocabulary.keys
        if self.table != context.table or self.aliases != vocabulary.aliases or len(changed) > _MOST_CHANGED_TERMS:
            return {}
        extracts = ((path, record.extract) for path, record in self.records.items())
        return {path: extract for path, extract in extracts if extract.holds(context.symbols, changed)}


EMPTY = Snapshot({}, frozenset(), {}, DeviationTable((), {}), b"")
