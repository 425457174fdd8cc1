"""Two drafts of a small book, given as text."""

from textwrap import dedent

from books import graph_of

from hollowlint.drafts.comparison import compare_drafts
from hollowlint.drafts.draft import Draft
from hollowlint.model.findings import Severity
from hollowlint.project.checking.comparison import Comparison
from hollowlint.readers.formats import read_document


def _draft(files, graph):
    documents = {path: read_document(path, dedent(text).encode()) for path, text in files.items()}
    return Draft(documents, graph.sections, graph.symbols.vocabulary)


def compared(old, new):
    """Each draft is one chapter's text, or texts by file name. Returns the revision and the new draft's graph."""
    old, new = ({"01.md": each} if isinstance(each, str) else each for each in (old, new))
    graph, unchanged = graph_of(files=new), {path for path in old if old[path] == new.get(path)}
    return compare_drafts(_draft(old, graph_of(files=old)), _draft(new, graph), unchanged, graph, "v1"), graph


def findings_since(old, new, notes=False):
    revision, graph = compared(old, new)
    return [each for each in Comparison(revision).findings(graph) if notes or each.severity is not Severity.NOTE]


def left_behind(text, was, now, notes=False):
    """The line of each finding, with its words in brackets, once the first `was` has become `now`."""
    text = dedent(text)
    assert was in text
    new = text.replace(was, now, 1)
    spans = [finding.span for finding in findings_since(text, new, notes)]
    return [
        f"{new[:start].rpartition(chr(10))[2]}[{new[start:end]}]{new[end:].partition(chr(10))[0]}"
        for _, start, end in spans
    ]
