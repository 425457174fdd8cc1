"""Findings for GitHub Actions: annotations, and the job summary that holds those past GitHub's ten."""

import re
from collections.abc import Iterator

from hollowlint.model.findings import Finding, Severity
from hollowlint.output.report import Report
from hollowlint.output.summary import summary_lines
from hollowlint.output.terminal import printable

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_MOST_SUMMARY_BYTES = 900_000  # GitHub drops a summary of over 1 MiB


def as_github(report: Report, lowest: Severity) -> str:
    lines = [_annotation(report, finding) for finding in report.surest_first(report.at_least(lowest))]
    # Outside an annotation, the runner would obey a file name that holds ##[command].
    lines += [line.replace("##[", "## [") for line in summary_lines(report, lowest)]
    return "\n".join([*lines, ""])


def job_summary(report: Report, lowest: Severity) -> str:
    lines = ["## hollowlint", "", *(f"- {_markdown(line)}" for line in summary_lines(report, lowest)), ""]
    if findings := report.surest_first(report.at_least(lowest)):
        lines += ["| Level | Rule | Place | Finding | Id |", "|---|---|---|---|---|", *_rows(report, findings)]
    return "\n".join([*lines, ""])


def _annotation(report: Report, finding: Finding) -> str:
    place = report.place(finding.span)
    properties: dict[str, object] = {"file": place.path, "line": place.line, "endLine": place.end_line}
    if place.line == place.end_line:
        properties |= {"col": place.column, "endColumn": place.end_column}
    properties["title"] = f"hollowlint {finding.rule} ({finding.id})"
    settings = ",".join(
        f"{key}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
    )
    message = f"{place}: {report.described(finding)}"  # the log shows nothing but the message
    return f"::{_LEVELS[finding.severity]} {settings}::{_data(message)}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _rows(report: Report, findings: list[Finding]) -> Iterator[str]:
    size = 0
    for number, finding in enumerate(findings):
        cells = (finding.severity, finding.rule, str(report.place(finding.span)), report.described(finding), finding.id)
        row = f"| {' | '.join(map(_markdown, cells))} |"
        if (size := size + len(row.encode())) > _MOST_SUMMARY_BYTES:
            yield f"\n{len(findings) - number:,} more findings do not fit here; the step's log has them all."
            return
        yield row


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$@#:]", r"\\\g<0>", printable(text))
