"""Joins a book's findings and settings to its sheets."""

from collections.abc import Iterable, Iterator

from hollowlint.checks.names.fixes import fix_for
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.dead_names.uses import Uses, Verdict
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.mentions import Look
from hollowlint.output.report import Texts
from hollowlint.project.compiling.book import Book
from hollowlint.project.settings.config import CONFIG_NAME
from hollowlint.project.settings.rules import is_from_review
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.disputes import Disputes
from hollowlint.sheets.edition import Edition


def edition_of(book: Book, findings: Iterable[Finding], texts: Texts) -> Edition:
    """`findings` are those of the whole book that are neither waived nor switched off."""
    settings, contents = book.config.build, Contents(book.graph)
    declaring = frozenset([*book.layout.tables, CONFIG_NAME])
    own = (finding for finding in findings if not is_from_review(finding.rule))  # a reader changes no sheet
    disputes = Disputes(contents, [*own, *_renamed_since(book)], texts.quote, declaring)
    return Edition(contents, disputes, settings.quick_reference, settings.quick_reference_entries)


def _renamed_since(book: Book) -> Iterator[Finding]:
    """`rename` leaves the deviation table as it is and `check` never blames it, but sheets quote it."""
    names = book.graph.view(Names)
    for key, rename in names.renames.items():
        if rename.span.path == CONFIG_NAME and (chain := names.chain(key)):
            message = f"{rename.old} is superseded by {chain[-1].new}."
            for use in book.graph.view(Uses).of(key, Verdict.MENTIONED):
                if use.span.path in book.layout.tables and (use.look is not Look.PLAIN or use.framed):
                    fix = fix_for(use, chain)._replace(safe=all(step.exact for step in chain))
                    yield Finding("stale-term", Kind.STALE_TERM, Severity.WARNING, use.span, message, fix=fix)
