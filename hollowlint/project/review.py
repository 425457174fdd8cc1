"""Checks a book."""

from hollowlint.checks.runner import run_checks
from hollowlint.model.deviations import Entry
from hollowlint.output.report import Report
from hollowlint.project.book import Book


def check_book(book: Book) -> Report:
    findings = [finding for finding in run_checks(book.graph) if book.layout.in_focus(finding.span.path)]
    shown = {path: book.shown(path) for path in book.sources}
    return Report(tuple(findings), book.sources, shown, len(book.graph.facts(Entry)))
