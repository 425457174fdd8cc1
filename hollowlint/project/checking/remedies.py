"""What a writer can do about findings: fix them, dismiss one, or accept them all as a baseline."""

from collections.abc import Sequence

from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.model.findings import Finding, Fix, Severity
from hollowlint.model.span_set import SpanSet
from hollowlint.output.report import Report
from hollowlint.output.terminal import shortened
from hollowlint.project.checking.ids import sentence_around, shared_id
from hollowlint.project.checking.ledgers import BASELINE_NAME, WAIVERS_NAME, Line, read_ledger, write_ledger
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.follow_ups import with_follow_ups
from hollowlint.project.settings.config import CONFIG_NAME
from hollowlint.project.settings.rules import UNUSED_WAIVER


def safe_fixes(book: Book, report: Report) -> list[Fix]:
    """All that `--fix` changes."""
    return with_follow_ups(book, safe_wordings(book, report))


def safe_wordings(book: Book, report: Report) -> list[Fix]:
    """Never in the table, nor in a sentence with a dismissed finding, which new wording would bring back."""
    dismissed = set(map(shared_id, read_ledger(book.root, WAIVERS_NAME).lines))
    kept = SpanSet(sentence_around(f.span, report.texts) for f, _ in report.waived if shared_id(f.id) in dismissed)
    fixes = (finding.fix for finding in (*report.findings, *report.baselined) if finding.fix and finding.fix.safe)
    tables = {*book.layout.tables, CONFIG_NAME}
    return [fix for fix in fixes if fix.span.path not in tables and not kept.overlaps(fix.span)]


def alike_findings(report: Report, finding_id: str) -> list[Finding]:
    """The finding with an id as a user typed it, set aside or not, then any that are alike word for word."""
    finding_id = finding_id.strip("[]").lower()
    known = [*report.findings, *report.baselined, *(finding for finding, _ in report.waived)]
    if finding_id not in (ids := [finding.id for finding in known]):
        raise HollowlintError(f'no finding has the id "{finding_id}"{did_you_mean(finding_id, ids)}')
    alike = [finding for finding in known if shared_id(finding.id) == shared_id(finding_id)]
    return sorted(alike, key=lambda finding: finding.id != finding_id)


def dismiss_finding(book: Book, report: Report, finding_id: str, reason: str) -> Sequence[Finding]:
    """Returns the finding, and any that are alike word for word, which go with it."""
    alike = alike_findings(report, finding_id)
    if alike[0].rule == UNUSED_WAIVER.name:
        raise HollowlintError(f"{report.place(alike[0].span)}: an unused waiver cannot be dismissed; delete it")
    lines = {**read_ledger(book.root, WAIVERS_NAME).lines, shared_id(alike[0].id): ledger_line(alike[0], reason)}
    write_ledger(book.root, WAIVERS_NAME, lines)
    return alike


def write_baseline(book: Book, report: Report, fail_on: Severity) -> int:
    """Renews the lines for the files and rules that this run reported on, keeps the rest, and counts them all."""
    book.require_whole(book.layout.tables)  # or all that the table causes would seem mended
    lowest = max(fail_on.rank, Severity.WARNING.rank)
    old = read_ledger(book.root, BASELINE_NAME).lines
    lines = {key: line for key, line in old.items() if not (book.covers(line.file) and line.rule in report.rules)}
    for finding in (*report.baselined, *report.findings):
        if finding.severity.rank <= lowest or finding.id in old:
            lines[finding.id] = ledger_line(finding)
    write_ledger(book.root, BASELINE_NAME, lines)
    return len(lines)


def ledger_line(finding: Finding, reason: str = "") -> Line:
    return Line(finding.rule, finding.span.path, shortened(finding.message, 160), reason)
