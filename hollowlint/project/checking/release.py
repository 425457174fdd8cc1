"""The editor's sign-off: what may not be left in a book that goes to layout."""

from dataclasses import replace

from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.output.report import Report
from hollowlint.output.sign_off import Gate
from hollowlint.output.terminal import counted
from hollowlint.project.checking.ledgers import BASELINE_NAME, read_ledger
from hollowlint.project.compiling.book import Book
from hollowlint.project.settings.rules import STALE_REGION, UNREAD_TEXT, UNUSED_WAIVER, is_from_review

SUPERSEDED_KINDS = (Kind.STALE_TERM, Kind.RETIRED_RULE)
_UNCLEAR = "unclear-entry"  # it stands for the uses of a name that may be dead
_SUPERSEDED = "No superseded rule in use"
_UNFINISHED = 'No "page XX" or TODO'
_GENERATED = "Generated text is current"
_READ = "Every file was read"
_OTHER = "No other finding"


def release_level(finding: Finding) -> Finding | None:
    """A finding that bars a release, whatever level the settings give its rule."""
    if (_gate_of(finding) in (_UNFINISHED, _READ) or finding.rule == _UNCLEAR) and finding.severity is Severity.NOTE:
        return replace(finding, severity=Severity.WARNING)
    return finding if _gate_of(finding) != _OTHER and finding.severity is not Severity.NOTE else None


def gates(book: Book, report: Report, fail_on: Severity) -> list[Gate]:
    barring = [
        finding for finding in report.findings if release_level(finding) or finding.severity.rank <= fail_on.rank
    ]
    counts = dict.fromkeys((_SUPERSEDED, _UNFINISHED, _GENERATED, _OTHER), 0)
    for finding in barring:
        if (gate := _gate_of(finding)) in counts:
            counts[gate] += 1
    baseline = read_ledger(book.root, BASELINE_NAME)
    debt = sum(each.id in baseline.lines for each in report.findings if each.rule != UNUSED_WAIVER.name)
    unread = [*map(report.texts.shown, report.unread), *(str(report.place(each.span)) for each in report.unread_text)]
    return [
        *(Gate(title, counted(count, "finding") if count else "") for title, count in counts.items()),
        Gate("No baseline debt", counted(debt, "finding") if debt else ""),
        Gate(_READ, ", ".join(unread)),
    ]


def _gate_of(finding: Finding) -> str:
    if is_from_review(finding.rule):
        return _OTHER
    if finding.kind in SUPERSEDED_KINDS or finding.rule == _UNCLEAR:
        return _SUPERSEDED
    by_rule = {"placeholder": _UNFINISHED, STALE_REGION.name: _GENERATED, UNREAD_TEXT.name: _READ}
    return by_rule.get(finding.rule, _OTHER)
