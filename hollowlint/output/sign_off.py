"""The sign-off that `check --release` prints."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from click import style

from hollowlint.model.coverage import Shortfall
from hollowlint.model.source import Span
from hollowlint.output.report import Report, Texts
from hollowlint.output.summary import PASSED, REFUSED
from hollowlint.output.terminal import printable, shortened


class Gate(NamedTuple):
    title: str
    obstacle: str  # empty when it is passed


def sign_off(report: Report, gates: Sequence[Gate], review: str) -> Iterator[str]:
    if report.waived:
        yield style("\nWaived", bold=True)
    for finding, reason in report.waived:
        yield printable(f"  {report.place(finding.span)}: [{finding.rule}] {finding.message}")
        yield printable(f"    because: {reason}" if reason else "    no reason given")

    gaps = [shortfall for file in report.files for shortfall in file.shortfalls if shortfall.reason]
    if report.to_read or gaps:
        yield style("\nUnchecked: read these yourself", bold=True)
    for entry in report.to_read:
        yield printable(f"  {report.place(entry.span)}: {shortened(entry.title)} ({entry.grade})")
        yield from (f"    {shortfall_text(report.texts, shortfall)}" for shortfall in entry.shortfalls)
        yield from (f"    {quoted(report.texts, span)}" for span in entry.prose)
    yield from (printable(f"  {report.place(gap.span)}: {gap.reason}") for gap in gaps)

    yield f"\nReview: {review}."
    yield style("\nRelease", bold=True)
    for title, obstacle in gates:
        verdict = style("FAIL", fg="red", bold=True) if obstacle else style("pass", fg="green")
        yield f"  {verdict}  {title}" + (f": {printable(obstacle)}" if obstacle else "")
    refused = any(gate.obstacle for gate in gates)
    yield style(REFUSED if refused else PASSED, fg="red" if refused else "green", bold=True)


def shortfall_text(texts: Texts, shortfall: Shortfall) -> str:
    if shortfall.left:
        left = ", ".join(f"“{words}”" for words in shortfall.left)
        return f"{shortened(left, 130)} in {quoted(texts, shortfall.span, 70)}"
    return printable(shortfall.reason) or quoted(texts, shortfall.span)


def quoted(texts: Texts, span: Span, length: int = 110) -> str:
    return f'"{shortened(texts.quote(span), length)}"'
