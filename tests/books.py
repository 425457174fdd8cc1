"""Small books for tests, given as text."""

from textwrap import dedent

from hollowlint.checks.runner import run_checks
from hollowlint.model.deviations import DeviationTable
from hollowlint.model.findings import Severity
from hollowlint.project.compiling.pipeline import compile_documents, settle_names
from hollowlint.readers.formats import read_document
from hollowlint.sections.openings import openings_of
from hollowlint.sections.tree import SectionTree
from hollowlint.symbols.harvest import harvest


def graph_of(*chapters, table=None, files=None, with_prose=False):
    """Chapters become 01.md, 02.md and so on; `files` maps other names to their text."""
    texts = {f"{number:02}.md": text for number, text in enumerate(chapters, 1)} | (files or {})
    if table is not None:
        texts["deviations.md"] = table
    documents = [read_document(path, dedent(text).encode()) for path, text in texts.items()]
    tables = [document for document in documents if "deviation" in document.path]
    base = [document for document in documents if document.path.startswith("base/")]
    own = [document for document in documents if document not in tables + base]
    return compile_documents(own, tables, with_prose=with_prose, base=compile_documents(base) if base else None)


def findings_in(*chapters, notes=False, **book):
    findings = run_checks(graph_of(*chapters, **book))
    return [finding for finding in findings if notes or finding.severity is not Severity.NOTE]


def rules_in(*chapters, **book):
    return [finding.rule for finding in findings_in(*chapters, **book)]


def reading_of(text, is_table=False):
    """One chapter, annotated with its own terms."""
    document = read_document("a.md", dedent(text).encode())
    tree = SectionTree({document.path: openings_of(document)}, [document.path] * is_table)
    return settle_names(tree, DeviationTable((), {}), harvest(document), with_prose=False).read(document, is_table)
