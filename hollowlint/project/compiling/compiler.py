"""Files to facts, redoing only what an edit can have changed."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hollowlint.deviations.table import read_table
from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.facts import Fact
from hollowlint.project.compiling.pipeline import settle_names
from hollowlint.project.compiling.snapshot import Record, Snapshot
from hollowlint.project.compiling.stages import Extract, Packed, Survey, Surveyed, extract_file, survey_file
from hollowlint.project.compiling.workers import Workers
from hollowlint.project.settings.config import Config
from hollowlint.project.settings.declared import declared_aliases
from hollowlint.sections.tree import SectionTree
from hollowlint.symbols.table import SymbolTable


class Compiled(NamedTuple):
    surveys: dict[str, Survey]  # tables first, then chapters in order
    symbols: SymbolTable
    facts: list[Fact]
    failures: dict[str, HollowlintError]
    snapshot: Snapshot
    is_new: bool  # the last snapshot did not serve for everything


def compile_files(
    chapters: Mapping[str, bytes],
    tables: Sequence[Document],
    config: Config,
    *,
    with_prose: bool,
    last: Snapshot,
    workers: Workers,
) -> Compiled:
    digests = {table.path: _digest(table) for table in tables}
    digests |= {path: hashlib.sha256(data).digest() for path, data in chapters.items()}
    unchanged = {path: record.survey for path, record in last.records.items() if digests.get(path) == record.digest}
    sizes = {path: len(data) for path, data in chapters.items()}
    outcomes = workers.run("Reading", survey_file, _without(chapters, unchanged), sizes)
    failures = {path: error for path in chapters if isinstance(error := outcomes.get(path), HollowlintError)}
    fresh = {path: outcome for path, outcome in outcomes.items() if isinstance(outcome, Surveyed)}
    known = unchanged | {path: outcome.survey for path, outcome in fresh.items()}
    known |= {table.path: Packed(Survey.of(table, is_table=True)) for table in tables if table.path not in unchanged}
    packed = {path: known[path] for path in digests if path in known}
    surveys = {path: survey.value for path, survey in packed.items()}

    harvested = declared_aliases(config) + [term for survey in surveys.values() for term in survey.definitions]
    terms = "\n".join([f"{term.span.path} {term.naming} {term.name} {term.alias_of}" for term in harvested])
    table_digest = _digest(([digests[table.path] for table in tables], config.columns, terms))
    table = last.table if table_digest == last.table_digest else read_table(tables, harvested, config.columns)
    tree = SectionTree({path: survey.openings for path, survey in surveys.items()}, [each.path for each in tables])
    barred = frozenset().union(*(survey.barred for survey in surveys.values()))
    context = settle_names(tree, table, harvested, with_prose, barred)

    kept = {path: extract for path, extract in last.valid_extracts(context).items() if path in unchanged}
    documents = {table.path: Packed(table) for table in tables} | {path: each.document for path, each in fresh.items()}
    documents |= {path: last.records[path].document for path in unchanged}
    earlier = {path: record.extract for path, record in last.records.items()}
    stale = {path: (documents[path], earlier.get(path)) for path in _without(chapters, kept | failures)}
    extracts = workers.run("Compiling", extract_file, stale, sizes, context) | kept
    extracts |= {each.path: Extract.of(each, context, is_table=True) for each in tables if each.path not in kept}

    facts = [fact for path in packed for fact in extracts[path].facts.value]
    records = {path: Record(digests[path], survey, documents[path], extracts[path]) for path, survey in packed.items()}
    snapshot = Snapshot(
        records, context.symbols.vocabulary.keys, context.symbols.vocabulary.aliases, table, table_digest
    )
    is_new = len(kept) < len(records) or table_digest != last.table_digest
    return Compiled(surveys, context.symbols, facts, failures, snapshot, is_new)


def _digest(value: object) -> bytes:
    return hashlib.sha256(repr(value).encode()).digest()


def _without(files: Mapping[str, bytes], done: Mapping[str, object]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path not in done}
