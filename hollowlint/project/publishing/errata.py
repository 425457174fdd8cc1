"""The errata between two books, with the sheets that must be printed again."""

from dataclasses import replace

from hollowlint.errata.changes import Change, Verb
from hollowlint.errata.compare import compare
from hollowlint.errata.page import errata_page
from hollowlint.graph.dossier import Dossiers
from hollowlint.language.tokens import key_of
from hollowlint.model.pages import Page
from hollowlint.output.report import Report
from hollowlint.output.summary import ERRATA_SCOPE
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.term_uses import uses_of
from hollowlint.project.publishing.edition import edition_of


def errata_between(old: Book, new: Book, drafts: str) -> Page:
    """Both must have been loaded with their prose. `drafts` names the two."""
    report = check_book(new, release=True)
    changes = [_counted(change, old) for change in compare(old.graph, new.graph)]
    remarks = [f"Not read: {name}: {reason}" for name, reason in {**old.unread, **new.unread}.items()]
    if changes:
        printed = {page.stamp for page in _sheets(old, check_book(old, release=True))}
        if titles := [page.title for page in _sheets(new, report) if page.stamp not in printed]:
            remarks.insert(0, f"Reprint: {'; '.join(titles)}.")
    return errata_page(changes, old.graph, new.graph, drafts, [*remarks, ERRATA_SCOPE])


def _counted(change: Change, old: Book) -> Change:
    """A rename's places are the old draft's uses, as `rename` finds them, less those that are still there."""
    if change.verb is not Verb.RENAMED or key_of(change.was) not in old.graph.view(Dossiers):
        return change
    return replace(change, uses=max(len(uses_of(old, key_of(change.was), change.now).sure) - len(change.stale), 0))


def _sheets(book: Book, report: Report) -> list[Page]:
    return list(edition_of(book, report.findings, report.texts).pages(book.config.build.sheets))
