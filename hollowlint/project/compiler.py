"""Files to facts, redoing only the chapters that an edit can have changed."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.facts import Fact
from hollowlint.model.terms import Definition
from hollowlint.project.cache import Record, Snapshot
from hollowlint.project.config import Config
from hollowlint.project.crew import Crew
from hollowlint.project.declared import declared_aliases
from hollowlint.project.pipeline import settle_names
from hollowlint.project.stages import Desk, Survey


class Compiled(NamedTuple):
    surveys: dict[str, Survey]  # tables first, then chapters in order
    definitions: list[Definition]
    facts: list[Fact]
    failures: dict[str, HollowlintError]
    snapshot: Snapshot
    extracted: tuple[str, ...]  # the chapters that the last snapshot could not serve


def compile_files(
    chapters: Mapping[str, bytes],
    tables: Sequence[Document],
    config: Config,
    *,
    with_prose: bool,
    last: Snapshot,
    crew: Crew,
) -> Compiled:
    digests = {path: hashlib.sha256(data).digest() for path, data in chapters.items()}
    unchanged = {path: record.survey for path, record in last.records.items() if digests.get(path) == record.digest}
    edited = {path: data for path, data in chapters.items() if path not in unchanged}
    outcomes = crew.run("Reading", Desk.survey, edited) | unchanged
    failures = {path: error for path in chapters if isinstance(error := outcomes[path], HollowlintError)}
    packed = {path: survey for path in chapters if not isinstance(survey := outcomes[path], HollowlintError)}

    surveys = {table.path: Survey.of(table) for table in tables} | {path: each.value for path, each in packed.items()}
    harvested = declared_aliases(config) + [term for survey in surveys.values() for term in survey.definitions]
    definitions, context = settle_names(tables, harvested, with_prose, config.columns)

    extracts = {path: extract for path, extract in last.valid_extracts(context).items() if path in unchanged}
    stale = {path: chapters[path] for path in packed if path not in extracts}
    extracts |= crew.run("Compiling", Desk.extract, stale, context)

    facts = [fact for table in tables for fact in context.facts(context.read(table, is_table=True))]
    facts += [fact for path in packed for fact in extracts[path].facts.value]
    records = {path: Record(digests[path], survey, extracts[path]) for path, survey in packed.items()}
    return Compiled(surveys, definitions, facts, failures, Snapshot.of(records, context), tuple(stale))
