"""A book, read and compiled."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Source
from hollowlint.output.summary import is_report
from hollowlint.project.cache import EMPTY, BookCache
from hollowlint.project.compiler import compile_files
from hollowlint.project.config import CONFIG_NAME, Config
from hollowlint.project.crew import Crew, Progress
from hollowlint.project.declared import declared_facts, require_understood
from hollowlint.project.discovery import Layout, base_layout, discover, may_be_writing
from hollowlint.project.disk import absolute, read_manuscript, shown
from hollowlint.project.ledgers import LEDGER_NAMES
from hollowlint.project.stages import Extract, Survey
from hollowlint.readers.formats import read_document

_REGION_MARKERS = [
    f"hollowlint:{word}".encode(codec)[:-1] for word in ("begin", "end") for codec in ("utf-8", "utf-16-le")
]


@dataclass(frozen=True, repr=False)
class Book:
    """Files are keyed as spans name them: relative to `root`, with `/`."""

    layout: Layout
    surveys: Mapping[str, Survey]
    graph: RuleGraph
    unreadable: Mapping[str, str]  # why each could not be read
    extracts: Mapping[str, Extract]
    base: "Book | None" = None

    @property
    def root(self) -> Path:
        return self.layout.root

    @property
    def config(self) -> Config:
        return self.layout.config

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        return {path: survey.source for path, survey in self.surveys.items()}

    @property
    def unread(self) -> Mapping[str, str]:
        """The unreadable files, and those that were not tried, such as PDFs."""
        return {**self.unreadable, **self.layout.skipped}

    def shown(self, path: str) -> str:
        """A file's path relative to the working folder."""
        return shown(self.root / path)

    def covers(self, path: str) -> bool:
        """Whether a check of this book would report a finding in that file."""
        return self.layout.in_focus(path) and path not in self.unreadable

    def owns(self, file: Path) -> bool:
        """Whether writing to a file could destroy part of the book or its settings."""
        return self.reads(file) or may_be_writing(file, self.root)

    def reads(self, file: Path) -> bool:
        base = self.base.surveys if self.base else ()
        own = (self.root / path for path in (*self.surveys, *self.unreadable, *base, CONFIG_NAME, *LEDGER_NAMES))
        return os.path.realpath(file) in map(os.path.realpath, own)

    def require_whole(self, paths: Iterable[str]) -> None:
        """For a step whose result would be wrong without one of these files."""
        for path in paths:
            if path in self.unreadable:
                raise HollowlintError(f"{self.shown(path)}: {self.unreadable[path]}")


@contextmanager
def paused_gc() -> Iterator[None]:
    """A book is a million objects and hardly a cycle, so collecting while it is built only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def load_book(
    path: str | os.PathLike[str] | Layout = ".",
    *,
    deviations: str | os.PathLike[str] | None = None,
    overlay: Mapping[Path, str] | None = None,
    with_prose: bool = False,
    cache: bool = True,
    processes: int = 1,
    progress: Progress | None = None,
) -> Book:
    """`overlay` holds unsaved texts, which are read in place of their files. Only a large book uses `processes`."""
    overlay = {absolute(file): text for file, text in (overlay or {}).items()}
    layout = (
        path
        if isinstance(path, Layout)
        else discover(Path(path), absolute(deviations) if deviations else None, overlay)
    )
    with paused_gc(), closing(Crew(processes, progress)) as crew:
        base = None
        if folder := layout.config.base:
            base = _compile(base_layout(layout.root, folder), {}, False, cache, crew, None)
        book = _compile(layout, overlay, with_prose, cache, crew, base)
    return replace(book, unreadable={**book.unreadable, **base.unreadable}) if base else book


def _compile(
    layout: Layout,
    overlay: Mapping[Path, str],
    with_prose: bool,
    use_cache: bool,
    crew: Crew,
    base: Book | None,
) -> Book:
    declared = [declared_facts(layout.config)] if layout.config.facts else []
    tables, chapters, failures = [], {}, {}
    for path in (*layout.tables, *layout.chapters):
        file = absolute(layout.root / path)
        try:
            data = overlay[file].encode(errors="replace") if file in overlay else read_manuscript(file)
            if path in layout.tables:
                tables.append(read_document(path, data))
            elif not is_report(data):
                chapters[path] = data
        except HollowlintError as error:
            failures[path] = error

    # A generated region is checked against the prose that it was made from.
    with_prose = with_prose or any(marker in data for data in chapters.values() for marker in _REGION_MARKERS)
    cache = BookCache(layout, with_prose) if use_cache else None
    last = cache.load() if cache else EMPTY
    compiled = compile_files(chapters, tables + declared, layout.config, with_prose=with_prose, last=last, crew=crew)
    if cache:
        cache.remember(compiled.snapshot)
        if compiled.is_new and not overlay:
            cache.store(compiled.snapshot)

    base_graph = base.graph if base else None
    graph = RuleGraph(compiled.facts, compiled.definitions, list(compiled.surveys), base_graph, layout.holds)
    for document in declared:
        require_understood(document, graph, shown(layout.root / document.path))
    reasons = {path: str(error).removeprefix(f"{path}: ") for path, error in (failures | compiled.failures).items()}
    extracts = {path: record.extract for path, record in compiled.snapshot.records.items()}
    return Book(layout, compiled.surveys, graph, reasons, extracts, base)
