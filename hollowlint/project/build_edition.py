"""Joins a book's findings and settings to its sheets."""

from collections.abc import Iterable

from hollowlint.model.findings import Finding
from hollowlint.output.report import Texts
from hollowlint.project.book import Book
from hollowlint.sheets.disputes import Dispute
from hollowlint.sheets.edition import Edition


def edition_of(book: Book, findings: Iterable[Finding], texts: Texts) -> Edition:
    """`findings` are those of the whole book that are neither waived nor switched off."""
    settings = book.config.build
    disputes = (Dispute(finding, texts.quote(finding.span)) for finding in findings)
    return Edition(book.graph, disputes, settings.quick_reference, settings.quick_reference_entries)
