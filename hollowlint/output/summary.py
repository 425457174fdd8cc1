"""The closing lines of a check: what was found, what was set aside, and what went unchecked."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hollowlint.model.coverage import Coverage, Grade
from hollowlint.model.findings import Severity
from hollowlint.model.source import is_word
from hollowlint.output.report import Report, Texts
from hollowlint.output.terminal import counted, printable

_MOST_LISTED = 10
_NO_NUMBERS = "most other prose."
_SIGNATURE = "`hollowlint compile` lists them."
ERRATA_SCOPE = "hollowlint compared the rules, and not the examples, fiction or history notes."
REFUSED, PASSED = "hollowlint refuses the release.", "hollowlint passes the release."
CLOSING_WORDS = (f"; {_NO_NUMBERS}", _SIGNATURE, ERRATA_SCOPE, REFUSED, PASSED)


def summary_lines(report: Report, lowest: Severity) -> Iterator[str]:
    counts = Counter(finding.severity for finding in report.findings)
    found = " and ".join(counted(counts[level], level) for level in (Severity.ERROR, Severity.WARNING) if counts[level])
    new = "new " if report.baselined else ""
    opening = f"Found {found}" if found else f"No {new}errors or warnings"
    line = f"{opening} in {counted(len(report.files), 'file')}."
    if notes := counts[Severity.NOTE]:
        line += f" {counted(notes, 'note')}{'' if lowest is Severity.NOTE else ' (--notes lists them)'}."
    yield line
    if fixable := sum(
        1 for f in report.findings if f.fix and f.fix.safe and report.texts.sources[f.span.path].encoding
    ):
        yield f"{fixable:,} can be fixed with --fix."
    if in_word := sum(1 for f in report.findings if f.fix and f.fix.safe and is_word(f.span.path)):
        yield f"{in_word:,} can be tracked in copies of the Word files with --fix --comments DIR."
    if aside := list(_set_aside(report)):
        yield f"Set aside: {', '.join(aside)}."
    if report.mended:
        yield f"{counted(report.mended, 'finding')} of the baseline can be dropped with --write-baseline."
    if report.since or report.not_compared:
        yield printable(f"Compared with {report.since}." if report.since else f"Not compared: {report.not_compared}")
    if tables := [report.texts.shown(path) for path in report.tables]:
        yield printable(f"Deviation table{'s' * (len(tables) > 1)}: {', '.join(tables)}")
    yield from _listed("Not UTF-8", [f"{report.texts.shown(p)}: {how}" for p, how in report.not_utf8.items()], "file")
    yield from history_lines(report.history, report.texts)
    yield from unread_lines(report.unread, report.texts)
    passages = [f"{report.place(each.span)}: {each.message.removeprefix('Not read: ')}" for each in report.unread_text]
    yield from _listed("Not read", passages, "passage")
    yield f"{unchecked_line(report.entries, report.files)} {_SIGNATURE}"


def unread_lines(unread: Mapping[str, str], texts: Texts) -> Iterator[str]:
    return _listed("Not read", [f"{texts.shown(path)}: {reason}" for path, reason in unread.items()], "file")


def history_lines(paths: Sequence[str], texts: Texts) -> Iterator[str]:
    if paths:
        more = f" and {len(paths) - _MOST_LISTED:,} more" * (len(paths) > _MOST_LISTED)
        yield printable(f"Taken as history, so not compared: {', '.join(map(texts.shown, paths[:_MOST_LISTED]))}{more}")


def _listed(label: str, items: Sequence[str], noun: str) -> Iterator[str]:
    yield from (printable(f"{label}: {item}") for item in items[:_MOST_LISTED])
    if len(items) > _MOST_LISTED:
        yield f"{label}: {counted(len(items) - _MOST_LISTED, f'more {noun}')}"


def unchecked_line(entries: Sequence[Coverage], files: Sequence[Coverage]) -> str:
    parts = []
    if entries:
        grades = Counter(entry.grade for entry in entries)
        whole = counted(len(entries), "table entry", "table entries")
        partly = f", and part of {grades[Grade.PARTLY]} more" if grades[Grade.PARTLY] else ""
        unchecked = grades[Grade.NOT_UNDERSTOOD] + grades[Grade.FOR_A_READER]
        parts.append(f"{unchecked} of {whole}{partly}")
    shortfalls = [shortfall for file in files for shortfall in file.shortfalls]
    gaps = sum(bool(shortfall.reason) for shortfall in shortfalls)
    missed = len(shortfalls) - gaps
    if (total := missed + sum(file.checked for file in files)) or not entries:
        parts.append(f"{missed:,} of {counted(total, 'statement')} with numbers")
    if gaps:
        parts.append(counted(gaps, "passage") + " that could not be read")
    return f"Unchecked: {'; '.join(parts)}; {_NO_NUMBERS}"


def _set_aside(report: Report) -> Iterator[str]:
    if report.baselined:
        yield f"{len(report.baselined):,} in the baseline (--release lists them)"
    if report.waived:
        yield f"{len(report.waived):,} waived"
