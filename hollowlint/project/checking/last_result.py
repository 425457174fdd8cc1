"""What a check printed, kept so that the same check of an unchanged book can print it again."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hollowlint.model.errors import HollowlintError
from hollowlint.model.prose import Marker
from hollowlint.output.report import Report
from hollowlint.project.checking.ledgers import LEDGER_NAMES
from hollowlint.project.compiling.cache import CacheFile
from hollowlint.project.files.discovery import Layout, base_layout
from hollowlint.project.files.disk import read_manuscript
from hollowlint.project.reviewing.record import REVIEW_NAME

if TYPE_CHECKING:
    from hollowlint.project.compiling.book import Book


class Inputs(NamedTuple):
    request: object
    working_folder: Path  # paths are shown from it
    layout: Layout
    stamps: Mapping[str, object]


class Result(NamedTuple):
    inputs: Inputs
    probed: Mapping[str, bool]  # whether each file that the checks asked about existed
    text: str
    failed: bool


class LastResult:
    """Make it before the book is read, so that a file that is saved meanwhile counts as changed."""

    def __init__(self, layout: Layout, request: object) -> None:
        self._file = CacheFile[Result](layout.root, "result")
        self._inputs = Inputs(request, Path.cwd(), layout, _stamps(layout))

    def recalled(self) -> Result | None:
        last, layout = self._file.load(), self._inputs.layout
        if not last or last.inputs != self._inputs:
            return None
        return last if all(layout.holds(path) == existed for path, existed in last.probed.items()) else None

    def keep(self, book: "Book", report: Report, text: str, failed: bool) -> None:
        """Not if it rests on more than the book's own files: an earlier draft, or a generated region's templates."""
        if report.since or report.not_compared or book.graph.facts(Marker) or book.unreadable:
            return
        if book.layout == self._inputs.layout:
            self._file.store(result := Result(self._inputs, book.probed, text, failed))
            self._file.remember(result)


def _stamps(layout: Layout) -> dict[str, object]:
    base = base_layout(layout.root, layout.config.base).chapters if layout.config.base else ()
    own = (*LEDGER_NAMES, REVIEW_NAME)
    return {name: _stamp(layout.root / name) for name in (*layout.tables, *layout.chapters, *base, *own)}


def _stamp(file: Path) -> object:
    """The content decides. The time also tells of a file that was changed, read and changed back."""
    try:
        return hashlib.sha256(read_manuscript(file)).digest(), file.stat().st_mtime_ns
    except (HollowlintError, OSError) as error:
        return str(error)
