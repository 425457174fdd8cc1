"""A book, read and compiled."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hollowlint.graph.linking import link
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.deviations import Entry
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Source, is_word
from hollowlint.output.saved import is_result
from hollowlint.project.checking.ledgers import LEDGER_NAMES
from hollowlint.project.compiling.compiler import compile_files
from hollowlint.project.compiling.snapshot import Record
from hollowlint.project.compiling.snapshot_file import SnapshotFile
from hollowlint.project.compiling.stages import Extract, Survey
from hollowlint.project.compiling.workers import Progress, Workers
from hollowlint.project.files.discovery import Layout, base_layout, contents, discover
from hollowlint.project.files.disk import absolute, shown
from hollowlint.project.files.results import text_of
from hollowlint.project.settings.config import CONFIG_NAME, Config
from hollowlint.project.settings.declared import declared_facts, require_understood
from hollowlint.readers.formats import read_document
from hollowlint.readers.packages import holds_any

_REGION_MARKERS = ("hollowlint:begin", "hollowlint:end")
_MOST_TO_COPY = 3_500_000  # bytes of text; a second process for the checks takes half as much memory again
_NO_ENTRY = "no entry was found in this deviation table; fill it in, or delete it"


@dataclass(frozen=True, repr=False)
class Book:
    """Files are keyed as spans name them: relative to `root`, with `/`."""

    layout: Layout
    surveys: Mapping[str, Survey]
    graph: RuleGraph
    unreadable: Mapping[str, str]  # why each could not be read
    records: Mapping[str, Record]
    probed: dict[str, bool]  # whether each file that a check has asked about exists
    base: "Book | None" = None
    has_spare_core: bool = False  # and is of a size to repay its use

    @property
    def root(self) -> Path:
        return self.layout.root

    @property
    def config(self) -> Config:
        return self.layout.config

    @cached_property
    def sources(self) -> Mapping[str, Source]:
        return {path: survey.source for path, survey in self.surveys.items()}

    @cached_property
    def extracts(self) -> Mapping[str, Extract]:
        return {path: record.extract for path, record in self.records.items()}

    @property
    def unread(self) -> Mapping[str, str]:
        """The unreadable files, tables that gave nothing, and files that were not tried, such as PDFs."""
        empty = [path for path in self.layout.tables if path not in self.tables]
        return {**dict.fromkeys(empty, _NO_ENTRY), **self.unreadable, **self.layout.skipped}

    @cached_property
    def tables(self) -> tuple[str, ...]:
        """The deviation tables that gave an entry."""
        used = {entry.span.path for entry in self.graph.facts(Entry)}
        return tuple(path for path in self.layout.tables if path in used)

    def shown(self, path: str) -> str:
        """A file's path relative to the working folder."""
        return shown(self.root / path)

    def covers(self, path: str) -> bool:
        """Whether a check of this book would report a finding in that file."""
        return self.layout.in_focus(path) and path not in self.unreadable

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
    base: str | os.PathLike[str] | None = None,
    overlay: Mapping[Path, str] | None = None,
    with_prose: bool = False,
    cache: bool = True,
    processes: int = 1,
    progress: Progress | None = None,
) -> Book:
    """`overlay` holds unsaved texts, which are read in place of their files. Only a large book uses `processes`."""
    overlay = {absolute(file): text for file, text in (overlay or {}).items()}
    table, folder = (Path(given) if given else None for given in (deviations, base))
    layout = path if isinstance(path, Layout) else discover(Path(path), table, overlay, folder)
    workers = Workers(processes, progress)
    with paused_gc():
        parent = None
        if layout.config.base:
            parent = _compile(base_layout(layout.root, layout.config.base), {}, False, cache, workers, None)
        book = _compile(layout, overlay, with_prose, cache, workers, parent)
    results = set(layout.chapters) - book.surveys.keys() - book.unreadable.keys()
    if results and not any(map(layout.in_focus, (*book.surveys, *book.unreadable))):
        raise HollowlintError(f"{book.shown(layout.focus)}: nothing to read but hollowlint's own saved output")
    return replace(book, unreadable={**book.unreadable, **parent.unreadable}) if parent else book


def _compile(
    layout: Layout,
    overlay: Mapping[Path, str],
    with_prose: bool,
    use_cache: bool,
    workers: Workers,
    base: Book | None,
) -> Book:
    declared = [declared_facts(layout.config)] if layout.config.facts else []
    tables, chapters, failures = [], {}, {}
    for path in (*layout.tables, *layout.chapters):
        try:
            data = contents(layout.root / path, overlay)
            if path in layout.tables:
                tables.append(read_document(path, data))
            elif not is_result(text := text_of(path, data)):
                chapters[path] = data
                # A generated region is checked against the prose that it was made from.
                with_prose = with_prose or any(marker in text for marker in _REGION_MARKERS)
                with_prose = with_prose or (is_word(path) and holds_any(data, _REGION_MARKERS))
        except HollowlintError as error:
            failures[path] = error

    cache = SnapshotFile(layout.root, layout.is_base, with_prose) if use_cache else None
    last = cache.load() if cache else None
    compiled = compile_files(
        chapters, tables + declared, layout.config, with_prose=with_prose, last=last, workers=workers
    )
    if cache and compiled.is_new and not overlay:
        cache.store(compiled.snapshot)
    elif cache:
        cache.remember(compiled.snapshot)

    base_graph, probed = (base.graph, base.probed) if base else (None, {})

    def exists(path: str) -> bool:
        return probed.setdefault(path, layout.holds(path))

    packs = (record.extract.facts for record in compiled.snapshot.records.values())
    facts = [fact for pack in packs for fact in (pack.value if cache else pack.take())]
    graph = link(RuleGraph(facts, compiled.symbols, list(compiled.surveys), base_graph, exists))
    for document in declared:
        require_understood(document, graph, shown(layout.root / document.path))
    reasons = {path: str(error).removeprefix(f"{path}: ") for path, error in (failures | compiled.failures).items()}
    size = sum(map(len, chapters.values()))
    has_spare_core = workers.count_for(size) > 1 and size <= _MOST_TO_COPY
    return Book(layout, compiled.surveys, graph, reasons, compiled.snapshot.records, probed, base, has_spare_core)
