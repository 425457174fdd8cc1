"""Findings as JSON: hollowlint's own, SARIF 2.1.0 and GitLab Code Quality."""

import json
from typing import Any
from urllib.parse import quote

from hollowlint import __version__
from hollowlint.model.findings import Finding, Severity
from hollowlint.output.report import Place, Report, RulePage

JSON_VERSION = 1
_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_GITLAB_LEVELS = {Severity.ERROR: "major", Severity.WARNING: "minor", Severity.NOTE: "info"}


def dumped(value: object) -> str:
    """ASCII only, so that no control code or odd code point of a manuscript comes out raw."""
    return json.dumps(value, indent=2).replace("\x7f", "\\u007f") + "\n"


def as_json(report: Report, lowest: Severity) -> str:
    """Notes are always included."""
    summary = {
        "files": len(report.files),
        "entries": len(report.entries),
        "unchecked": [
            {"title": entry.title, "path": place.path, "line": place.line, "coverage": entry.grade}
            for entry in report.unchecked
            for place in [report.place(entry.span)]
        ],
        "unchecked_passages": sum(len(file.shortfalls) for file in report.files),
        "unread": [{"path": report.texts.shown(path), "reason": reason} for path, reason in report.unread.items()],
        "tables": list(map(report.texts.shown, report.tables)),
        "not_utf8": list(map(report.texts.shown, report.not_utf8)),
        "since": report.since or None,
        "not_compared": report.not_compared or None,
        "history": list(map(report.texts.shown, report.history)),
        "waived": len(report.waived),
        "baselined": len(report.baselined),
    }
    findings = [_finding(report, finding) for finding in report.findings]
    return dumped({"version": JSON_VERSION, "findings": findings, "summary": summary})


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
        "fix": fix and {"safe": fix.safe, "replacement": fix.replacement, **report.place(fix.span)._asdict()},
    }


def as_gitlab(report: Report, lowest: Severity) -> str:
    findings = [
        _gitlab_entry(report.described(finding), finding.rule, finding.id, finding.severity, report.place(finding.span))
        for finding in report.at_least(lowest)
    ]
    unread = [
        _gitlab_entry(f"Not read: {reason}", "unread", f"unread:{name}", Severity.WARNING, Place(name, 1, 1, 1, 1))
        for path, reason in report.unread.items()
        for name in [report.texts.shown(path)]
    ]
    return dumped(findings + unread)


def _gitlab_entry(description: str, check: str, fingerprint: str, level: Severity, place: Place) -> dict[str, Any]:
    return {
        "description": description,
        "check_name": check,
        "fingerprint": fingerprint,
        "severity": _GITLAB_LEVELS[level],
        "location": {"path": place.path, "lines": {"begin": place.line, "end": place.end_line}},
    }


def as_sarif(report: Report, lowest: Severity) -> str:
    rules = [_sarif_rule(rule) for rule in report.rules.values()]
    notices = [
        {"level": "warning", "message": {"text": _sarif_text(f"Not read: {report.texts.shown(path)}: {reason}")}}
        for path, reason in report.unread.items()
    ]
    run = {
        "tool": {"driver": {"name": "hollowlint", "semanticVersion": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "results": [_sarif_result(report, finding) for finding in report.at_least(lowest)],
    }
    return dumped({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _sarif_rule(rule: RulePage) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(" ".join(rule.page.split("\n\n")[:2]).split())[:1000]},
        "help": {"text": rule.page},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": [rule.kind]},
    }


def _sarif_result(report: Report, finding: Finding) -> dict[str, Any]:
    related = list(enumerate(finding.related, 1))
    links = "".join(f" [{_sarif_text(each.message) or 'see also'}]({number})" for number, each in related)
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _sarif_text(finding.message) + links},
        "locations": [_sarif_location(report.place(finding.span))],
        "relatedLocations": [
            {"id": number, **_sarif_location(report.place(span)), "message": {"text": _sarif_text(message)}}
            for number, (span, message) in related
        ],
        # Code scanning reads only the second. The id outlasts a rewrap, as a hash of the line would not.
        "partialFingerprints": {"hollowlintId/v1": finding.id, "primaryLocationLineHash": finding.id},
    }


def _sarif_location(place: Place) -> dict[str, Any]:
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), place[1:], strict=True))
    return {"physicalLocation": {"artifactLocation": {"uri": quote(place.path, errors="replace")}, "region": region}}


def _sarif_text(text: str) -> str:
    """Brackets would make a link, and braces a placeholder."""
    return text.translate({ord(char): "\\" + char for char in "\\[]"} | {ord(char): char * 2 for char in "{}"})
