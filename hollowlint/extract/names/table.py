"""Reads the deviation table into entries, and the names that they change."""

from collections.abc import Sequence

from hollowlint.model.deviations import DeviationTable
from hollowlint.model.document import Document
from hollowlint.model.terms import Definition


def read_table(documents: Sequence[Document], harvested: Sequence[Definition]) -> DeviationTable:
    return DeviationTable((), {})


def declared_terms(table: DeviationTable) -> list[Definition]:
    """The names that the table renames or retires, and their successors."""
    return []
