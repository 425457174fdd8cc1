"""Files to facts, redoing only what an edit can have changed."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hollowlint.deviations.table import reread_table
from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.project.compiling.packed import Packed
from hollowlint.project.compiling.pipeline import settle_names
from hollowlint.project.compiling.snapshot import EMPTY, Record, Snapshot, asked_by
from hollowlint.project.compiling.stages import Job, Survey, Surveyed, extract_file, survey_file
from hollowlint.project.compiling.workers import Workers, bulk_of
from hollowlint.project.settings.config import Config
from hollowlint.project.settings.declared import declared_aliases
from hollowlint.sections.tree import SectionTree
from hollowlint.symbols.lookups import Answers
from hollowlint.symbols.table import SymbolTable


class Compiled(NamedTuple):
    surveys: dict[str, Survey]  # tables first, then chapters in order
    symbols: SymbolTable
    failures: dict[str, HollowlintError]
    snapshot: Snapshot
    is_new: bool  # the last snapshot did not serve for everything


def compile_files(
    chapters: Mapping[str, bytes],
    tables: Sequence[Document],
    config: Config,
    *,
    with_prose: bool,
    last: Snapshot | None,
    workers: Workers,
) -> Compiled:
    """Without `last`, nothing is noted for a later run, and the snapshot must not be given to one."""
    is_cached, last = last is not None, last or EMPTY
    digests = {table.path: _digest(table) for table in tables}
    digests |= {path: hashlib.sha256(data).digest() for path, data in chapters.items()}
    unchanged = {path: record for path, record in last.records.items() if digests.get(path) == record.digest}
    sizes = {path: len(data) for path, data in chapters.items()} | {each.path: len(each.source.text) for each in tables}
    unread = {path: data for path, data in chapters.items() if path not in unchanged}
    outcomes = workers.run("Reading", survey_file, unread, sizes)
    failures = {path: error for path in chapters if isinstance(error := outcomes.get(path), HollowlintError)}
    known = {path: Surveyed(record.survey, record.document) for path, record in unchanged.items()}
    known |= {path: outcome for path, outcome in outcomes.items() if isinstance(outcome, Surveyed)}
    known |= {
        each.path: Surveyed(Packed(Survey.of(each, is_table=True)), Packed(each))
        for each in tables
        if each.path not in unchanged
    }
    files = {path: known[path] for path in digests if path in known}
    surveys = {path: file.survey.value for path, file in files.items()}

    harvested = declared_aliases(config) + [term for survey in surveys.values() for term in survey.definitions]
    table_digest = _digest(([digests[table.path] for table in tables], config.columns))
    table = reread_table(tables, harvested, config.columns, last.table if table_digest == last.table_digest else None)
    tree = SectionTree({path: survey.openings for path, survey in surveys.items()}, [each.path for each in tables])
    barred = frozenset().union(*(survey.barred for survey in surveys.values()))
    context = settle_names(tree, table.table, harvested, with_prose, barred)

    outdated = last.outdated(context)
    kept = {path: extract for path, extract in last.valid_extracts(context, outdated).items() if path in unchanged}
    earlier = {path: record.extract for path, record in last.records.items() if path in chapters}
    stale = {path: sizes[path] for path in files if path not in kept}
    bulk = bulk_of(stale)
    jobs = {
        path: Job(files[path].document, path not in chapters, earlier.get(path), workers.most if path == bulk else 1)
        for path in stale
    }
    shared = context, outdated if is_cached else None
    to_load = [extract.facts for extract in kept.values()]
    extracts = workers.run("Compiling", extract_file, jobs, sizes, *shared, to_load=to_load) | kept

    records = {path: Record(digests[path], *file, extracts[path]) for path, file in files.items()}
    vocabulary, answers = context.symbols.vocabulary, Answers.of(context.symbols, asked_by(records))
    snapshot = Snapshot(records, vocabulary.keys, vocabulary.aliases, table, table_digest, answers)
    is_new = bool(jobs) or table is not last.table or records.keys() != last.records.keys()
    return Compiled(surveys, context.symbols, failures, snapshot, is_new)


def _digest(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()
