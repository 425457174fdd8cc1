"""Documents to the rule graph."""

from collections.abc import Callable, Sequence

from hollowlint.extract.facts import extract_facts
from hollowlint.extract.names.table import declared_terms, read_table
from hollowlint.extract.reading import annotate
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.document import Document
from hollowlint.vocabulary.harvest import harvest
from hollowlint.vocabulary.terms import Vocabulary


def compile_documents(
    chapters: Sequence[Document],
    tables: Sequence[Document] = (),
    *,
    with_prose: bool = False,
    base: RuleGraph | None = None,
    exists: Callable[[str], bool] = lambda path: False,
) -> RuleGraph:
    """`tables` holds the deviation table, and the facts that the config declares."""
    documents = [*tables, *chapters]
    definitions = [definition for document in documents for definition in harvest(document)]
    table = read_table(tables, definitions)
    definitions += declared_terms(table)
    vocabulary = Vocabulary(definitions)
    facts = list(table.facts)
    for place, document in enumerate(documents):
        facts += extract_facts(annotate(document, vocabulary, table, place < len(tables)), with_prose)
    return RuleGraph(facts, definitions, [document.path for document in documents], base, exists)
