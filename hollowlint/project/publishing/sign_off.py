"""The superseded-rules report, which is also the sheet that the editor signs off."""

from dataclasses import replace
from hashlib import sha256

from hollowlint.model.facts import Passage
from hollowlint.model.findings import Severity
from hollowlint.model.pages import Page
from hollowlint.output.report import Report
from hollowlint.output.report_pages import SignOff, superseded_page
from hollowlint.project.checking.dead_uses import dead_uses
from hollowlint.project.checking.release import gates
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import Book
from hollowlint.project.settings.rules import STALE_REGION
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.in_force import rule_in_force


def sign_off_page(book: Book, report: Report, contents: Contents, *, updated: bool) -> Page:
    dead = list(dead_uses(book, report))
    # A release differs from a check only in what the settings and the baseline may hide.
    release = check_book(book, release=True) if book.config.rules or report.baselined else report
    verdicts = gates(book, without_stale_regions(release) if updated else release, Severity.WARNING)
    words = "\n".join(passage.text for passage in book.graph.facts(Passage))
    draft = sha256(words.encode(errors="replace")).hexdigest()[:6]
    read = [path for path in dict.fromkeys([*book.layout.chapters, *book.layout.tables]) if path not in report.unread]
    return superseded_page(
        dead, report, SignOff(verdicts, draft, read, [rule_in_force(contents, d.rule) for d in dead])
    )


def without_stale_regions(report: Report) -> Report:
    return replace(report, findings=[each for each in report.findings if each.rule != STALE_REGION.name])
