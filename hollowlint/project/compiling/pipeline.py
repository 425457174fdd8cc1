"""Documents to the rule graph: first the names that the whole book shares, then each file's facts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hollowlint.deviations.announcements import document_terms
from hollowlint.deviations.table import declared_terms, read_table
from hollowlint.graph.linking import link
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.deviations import DeviationTable
from hollowlint.model.document import Document
from hollowlint.model.facts import Fact
from hollowlint.model.terms import Definition
from hollowlint.sections.openings import openings_of
from hollowlint.sections.tree import SectionTree
from hollowlint.statements.coverage import tallies
from hollowlint.statements.extractors import extract_facts, section_facts
from hollowlint.statements.reading import Extractor, Reading, annotate
from hollowlint.symbols.barred import BarredAct, barred_acts
from hollowlint.symbols.table import SymbolTable


class Context(NamedTuple):
    """All that a file's facts depend on, besides the file."""

    symbols: SymbolTable
    table: DeviationTable
    with_prose: bool

    def read(self, document: Document, is_table: bool = False) -> Reading:
        return annotate(document, self.symbols, self.table, is_table)

    def facts(self, reading: Reading, of_section: Extractor = section_facts) -> list[Fact]:
        facts = extract_facts(reading, self.with_prose, of_section)
        if reading.is_table:
            facts[:0] = [fact for fact in self.table.facts if fact.span.path == reading.document.path]
        return [*facts, *tallies(reading, facts)]


def settle_names(
    tree: SectionTree,
    table: DeviationTable,
    harvested: Sequence[Definition],
    with_prose: bool,
    barred: frozenset[BarredAct] = frozenset(),
) -> Context:
    return Context(SymbolTable(tree, [*harvested, *declared_terms(table)], table, barred), table, with_prose)


def compile_documents(
    chapters: Sequence[Document],
    tables: Sequence[Document] = (),
    *,
    with_prose: bool = False,
    base: RuleGraph | None = None,
    exists: Callable[[str], bool] = lambda path: False,
) -> RuleGraph:
    """The whole pipeline on documents in memory. `load_book` runs the same steps on files, through the cache."""
    documents = [*tables, *chapters]
    harvested = [definition for document in documents for definition in document_terms(document)]
    tree = SectionTree({each.path: openings_of(each) for each in documents}, [table.path for table in tables])
    barred = frozenset().union(*(barred_acts(each, place < len(tables)) for place, each in enumerate(documents)))
    context = settle_names(tree, read_table(tables, harvested), harvested, with_prose, barred)
    readings = (context.read(document, place < len(tables)) for place, document in enumerate(documents))
    facts = [fact for reading in readings for fact in context.facts(reading)]
    return link(RuleGraph(facts, context.symbols, [document.path for document in documents], base, exists))
