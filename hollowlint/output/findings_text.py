"""Findings for a person at a terminal. Colour is always written, and dropped on the way to a file or a pipe."""

from collections.abc import Iterator, Sequence

from click import style

from hollowlint.model.findings import Finding, Severity
from hollowlint.output.frames import frame, snippet
from hollowlint.output.report import Report, WordPlace
from hollowlint.output.summary import summary_lines
from hollowlint.output.terminal import counted, printable, shortened

COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_MOST_RELATED = 3
_MOST_ALIKE = 8


def as_text(report: Report, lowest: Severity) -> str:
    lines = [line for group in by_cause(report, lowest) for line in (*_group(report, group), "")]
    return "\n".join([*lines, *_summary(report, lowest), ""])


def as_concise(report: Report, lowest: Severity) -> str:
    lines = [f"{headline(report, f)} {style(f'[{f.id}]', dim=True)}" for f in report.at_least(lowest)]
    return "\n".join([*lines, *_summary(report, lowest), ""])


def by_cause(report: Report, lowest: Severity) -> list[list[Finding]]:
    groups: dict[tuple[Severity, str, str], list[Finding]] = {}
    for finding in report.surest_first(report.at_least(lowest)):
        groups.setdefault((finding.severity, finding.rule, finding.cause or finding.message), []).append(finding)
    return list(groups.values())


def _summary(report: Report, lowest: Severity) -> list[str]:
    first, *rest = summary_lines(report, lowest)
    worst = min((finding.severity for finding in report.findings), key=lambda s: s.rank, default=Severity.NOTE)
    is_clean = worst is Severity.NOTE and not report.unread
    return [style(first, bold=True, fg="green" if is_clean else COLOURS[worst]), *rest]


def headline(report: Report, finding: Finding) -> str:
    place = style(printable(f"{report.place(finding.span)}:"), bold=True)
    rule = style(f"{finding.severity}[{finding.rule}]", fg=COLOURS[finding.severity], bold=True)
    return f"{place} {rule} {printable(finding.message)}"


def _group(report: Report, group: Sequence[Finding]) -> Iterator[str]:
    first, *alike = group
    related = first.related[:_MOST_RELATED]
    colour = COLOURS[first.severity]
    gutter = max(2, *(len(str(report.place(span).end_line)) for span in (first.span, *(each.span for each in related))))
    note = style(f"{' ' * gutter} =", dim=True)
    yield headline(report, first)
    yield from frame(report.texts, first.span, "", gutter=gutter, mark="^", colour=colour)
    for span, label in related:
        place = report.place(span)
        title = place.path if isinstance(place, WordPlace) else place.brief  # the frame has the heading and the words
        yield from frame(report.texts, span, title, gutter=gutter, mark="-", colour="blue", label=label)
    if further := len(first.related) - len(related):
        yield f"{note} and {counted(further, 'more place')}, listed by --format json"
    if fix := first.fix:
        replacement = style(shortened(fix.replacement) or "delete it", fg="green")
        yield f"{note} fix: {replacement} (safe)" if fix.safe else f"{note} suggestion: {replacement}"
    yield f"{note} id: {first.id}"
    if alike:
        yield f"{note} {len(alike):,} more like this:"
        yield from _listed(report, alike[:_MOST_ALIKE], " " * (gutter + 3), colour)
    if len(alike) > _MOST_ALIKE:
        yield f"{' ' * (gutter + 3)}and {len(alike) - _MOST_ALIKE:,} more, listed by --format concise"


def _listed(report: Report, findings: Sequence[Finding], indent: str, colour: str) -> Iterator[str]:
    places = [printable(str(report.place(finding.span))) for finding in findings]
    longest, longest_id = max(map(len, places)), max(len(finding.id) for finding in findings)
    for finding, place in zip(findings, places, strict=True):
        words = snippet(report.texts, finding.span, max(86 - longest, 40), colour)
        yield f"{indent}{place:<{longest}}  {style(finding.id.ljust(longest_id), dim=True)}  {words}"
