"""The pages for the editor: superseded rules, findings and coverage. Paths are relative to the book's root."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.language.words import capitalised
from hollowlint.model.coverage import Coverage
from hollowlint.model.findings import Severity
from hollowlint.model.pages import Item, Line, Notice, Page, Section, Table, anchored
from hollowlint.model.source import Span
from hollowlint.output.report import Report
from hollowlint.output.sign_off import Gate
from hollowlint.output.summary import unchecked_line
from hollowlint.output.superseded_text import DEAD_RULE_COLUMNS, DeadUses
from hollowlint.output.terminal import counted, shortened

_MOST_FINDINGS = 500
_LONGEST_QUOTE = 400


class SignOff(NamedTuple):
    gates: Sequence[Gate]
    draft: str  # a stamp of the book's words
    read: Sequence[str]
    instead: Sequence[str]  # the rule in force, for each dead one


def superseded_page(dead: Sequence[DeadUses], report: Report, sign_off: SignOff) -> Page:
    live = sum(len(uses.live) for uses in dead)
    totals = f"{counted(len(dead), 'dead rule')}, with {counted(live, 'live use')}."
    summary: list[Item] = [Line(totals if dead else "No deviation table renames or retires a rule.", bullet=False)]
    rows = [_summary_row(uses, instead, report) for uses, instead in zip(dead, sign_off.instead, strict=True)]
    summary += [Table((DEAD_RULE_COLUMNS, *rows))] if dead else []
    sections = [_verdict(sign_off), _files(sign_off.read, report), Section("Dead rules", tuple(summary))]
    for uses in dead:
        if hits := tuple(_hits(uses, report)):
            title = " → ".join(filter(None, [capitalised(uses.rule.name), uses.rule.replacement]))
            table = Table((("Use", "Place", "Under", "Sentence"), *hits))
            sections.append(Section(title, (table,), _place(uses.rule.source.span, report)))
    unchecked = [(entry.title, entry.grade, _place(entry.span, report)) for entry in report.to_read]
    closing = _limits(report)[:1] + ([Table((("Entry", "Coverage", "Place"), *unchecked))] if unchecked else [])
    sections.append(Section("What was not checked", tuple(closing)))
    return anchored(Page("superseded", "Superseded Rules", tuple(sections), "For editors", columns=1))


def _verdict(sign_off: SignOff) -> Section:
    failed = sum(bool(gate.obstacle) for gate in sign_off.gates)
    verdict = "Not ready for layout." if failed else "Ready for layout."
    detail = f"Manuscript draft {sign_off.draft} fails {failed or 'none'} of these tests."
    rows = [(gate.title, f"FAIL: {gate.obstacle}" if gate.obstacle else "Pass") for gate in sign_off.gates]
    return Section("Verdict", (Line(detail, verdict, bullet=False), Table(tuple(rows), headed=False)))


def _files(read: Sequence[str], report: Report) -> Section:
    unread = [f"{path}: {reason}" for path, reason in report.unread.items()]
    unread += [f"{_place(each.span, report)}: {each.message}" for each in report.unread_text]
    lines = [Line(", ".join(read), f"Read ({len(read):,}):", bullet=False)]
    lines += [Line("" if unread else "nothing.", "Not read:", bullet=False), *map(Line, unread)]
    return Section("Files", tuple(lines))


def _summary_row(uses: DeadUses, instead: str, report: Report) -> tuple[str, ...]:
    rule, counts = uses.rule, (len(uses.live), len(uses.doubtful), uses.mentions, len(uses.waived))
    source = report.place(rule.source.span).in_file
    return capitalised(rule.name), instead or "–", source, *map(str, counts), rule.searched


def _hits(uses: DeadUses, report: Report) -> Iterator[tuple[str, ...]]:
    for label, found in (("Live", uses.live), ("To read", uses.doubtful), ("Waived", uses.waived)):
        for use in found:
            sentence = shortened(report.texts.quote(use.sentence), _LONGEST_QUOTE)
            yield label, _place(use.span, report), " › ".join(use.headings), sentence


def index_page(report: Report) -> Page:
    counts = [counted(sum(each.severity is level for each in report.findings), level) for level in Severity]
    counts += [f"{len(report.waived)} waived", f"{len(report.baselined)} in the baseline"]
    findings: list[Item] = [Line(f"{', '.join(counts)}.", bullet=False)]
    rows = [
        (capitalised(finding.severity), _place(finding.span, report), finding.message, finding.rule)
        for finding in report.surest_first(report.findings)[:_MOST_FINDINGS]
    ]
    findings += [Table((("Level", "Place", "Finding", "Rule"), *rows))] if rows else []
    if len(rows) < len(report.findings):
        findings.append(Notice(f"Only the first {len(rows)} are here. hollowlint check --notes lists them all."))
    coverage = _limits(report)
    for label, parts in (
        ("Entry", report.entries),
        ("File", [file for file in report.files if file.checked or file.shortfalls]),
    ):
        coverage += (
            [Table(((label, "Coverage", "Checked", "Not checked"), *map(_coverage_row, parts)))] if parts else []
        )
    sections = (Section("Findings", tuple(findings)), Section("Coverage", tuple(coverage)))
    return anchored(Page("index", "Sheets and Reports", sections, columns=1))


def _coverage_row(part: Coverage) -> tuple[str, ...]:
    return part.title or part.span.path, part.grade, str(part.checked), str(len(part.shortfalls) + len(part.prose))


def _limits(report: Report) -> list[Item]:
    unread = [Notice(f"Not read: {path}: {reason}") for path, reason in report.unread.items()]
    return [Line(unchecked_line(report.entries, report.files), bullet=False), *unread]


def _place(span: Span, report: Report) -> str:
    place = report.place(span)
    return span.path + place.brief.removeprefix(place.path)
