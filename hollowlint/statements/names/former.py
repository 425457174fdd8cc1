"""Renames that this chapter announces in passing."""

from collections.abc import Iterator

from hollowlint.deviations.announcements import renames_announced_in
from hollowlint.model.deviations import Rename
from hollowlint.statements.reading import Reading


def announced_renames(reading: Reading) -> Iterator[Rename]:
    """Only those that the deviation table does not already speak of."""
    renames = (fact for fact in reading.table.facts if isinstance(fact, Rename))
    own = {rename.old for rename in renames if rename.span.path == reading.document.path}
    if own and not reading.is_table:
        yield from (rename for rename in renames_announced_in(reading.document) if rename.old in own)
