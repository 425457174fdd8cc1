"""What must change with a name, so that the book still holds together."""

from collections.abc import Iterable

from hollowlint.model.findings import Fix
from hollowlint.model.references import Outline
from hollowlint.model.span_set import SpanSet
from hollowlint.project.compiling.book import Book, paused_gc
from hollowlint.project.editing.column_widths import may_have_fixed_widths, within_columns
from hollowlint.project.editing.edits import Rewrite, plan_rewrites
from hollowlint.project.editing.relinking import Relinker
from hollowlint.project.editing.term_uses import document_of
from hollowlint.readers.formats import read_document


def with_follow_ups(book: Book, fixes: Iterable[Fix]) -> list[Fix]:
    """The fixes that can be made, with the padding of tables and the links to changed headings, in any file."""
    made: list[Fix] = []
    rewritten = {}
    with paused_gc():
        for rewrite in plan_rewrites(book, fixes):
            if not _touches_a_heading(book, rewrite) and not may_have_fixed_widths(rewrite.source.text):
                made += rewrite.fixes
                continue
            before = document_of(book, rewrite.source.path)
            fitted = sorted(within_columns(before, rewrite.fixes))
            made += fitted
            rewritten[before.path] = before, read_document(before.path, Rewrite(rewrite.source, fitted).text().encode())
    return [*made, *dict.fromkeys(Relinker(book, rewritten).fixes())]


def _touches_a_heading(book: Book, rewrite: Rewrite) -> bool:
    outlines = (outline for outline in book.graph.facts(Outline) if outline.span.path == rewrite.source.path)
    headings = SpanSet(target.span for outline in outlines for target in outline.targets if not target.run_in)
    return any(headings.overlaps(fix.span) for fix in rewrite.fixes)
