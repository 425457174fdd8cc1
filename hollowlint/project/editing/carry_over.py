"""Follows findings through a rename, which rewords their sentences and so changes their ids."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.output.report import Report
from hollowlint.project.checking.ids import shared_id
from hollowlint.project.checking.ledgers import BASELINE_NAME, LEDGER_NAMES, Line, read_ledger


class CarryOver(NamedTuple):
    ledgers: Mapping[str, Mapping[str, Line]]  # those that must be written again, by name
    new_findings: list[Finding]


def carry_over(root: Path, before: Report, after: Report) -> CarryOver:
    """Neither report may have a baseline. Findings are matched by rule and line."""
    waiting: dict[tuple[object, ...], deque[Finding]] = defaultdict(deque)
    for finding in _findings(before):
        waiting[finding.rule, *before.place(finding.span)[:2]].append(finding)
    new_ids, new_findings = {}, []
    for finding in _findings(after):
        if earlier := waiting[finding.rule, *after.place(finding.span)[:2]]:
            new_ids[earlier.popleft().id] = finding.id
        elif finding.severity is not Severity.NOTE and finding.kind is not Kind.STALE_TERM:
            new_findings.append(finding)

    ledgers = {}
    for name in LEDGER_NAMES:
        lines = read_ledger(root, name).lines
        key = str if name == BASELINE_NAME else shared_id
        if (moved := {key(new_ids.get(old_id, old_id)): line for old_id, line in lines.items()}) != lines:
            ledgers[name] = moved
    return CarryOver(ledgers, new_findings)


def _findings(report: Report) -> Iterator[Finding]:
    everything = [*report.findings, *(finding for finding, _ in report.waived)]
    return (each for each in sorted(everything, key=lambda each: each.span) if each.span.path not in LEDGER_NAMES)
