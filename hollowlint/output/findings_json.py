"""Findings as JSON, for other programs."""

import json
from typing import Any

from hollowlint.model.findings import Finding
from hollowlint.output.report import Report

JSON_VERSION = 1


def as_json(report: Report) -> str:
    summary = {"files": len(report.sources), "entries": report.entries, "unchecked": []}
    findings = [_finding(report, finding) for finding in report.findings]
    return json.dumps({"version": JSON_VERSION, "findings": findings, "summary": summary}, indent=2) + "\n"


def _finding(report: Report, finding: Finding) -> dict[str, Any]:
    fix = finding.fix
    return {
        "id": finding.id,
        "rule": finding.rule,
        "kind": finding.kind,
        "severity": finding.severity,
        "message": finding.message,
        **report.place(finding.span)._asdict(),
        "related": [{**report.place(span)._asdict(), "message": message} for span, message in finding.related],
        "fix": fix and {"safe": fix.safe, "replacement": fix.replacement},
    }
