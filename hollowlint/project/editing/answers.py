"""What writers replied in the margins of returned Word files. A reply that opens with "intended" is a waiver."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding
from hollowlint.model.source import Source, is_word
from hollowlint.output.report import Report
from hollowlint.project.checking.ids import sentence_around, shared_id
from hollowlint.project.checking.ledgers import WAIVERS_NAME, read_ledger, write_ledger
from hollowlint.project.checking.remedies import ledger_line
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.comments import opening_of
from hollowlint.project.files.discovery import in_natural_order
from hollowlint.project.files.disk import read_manuscript, shown
from hollowlint.project.files.word_files import lock_of
from hollowlint.project.settings.rules import UNUSED_WAIVER
from hollowlint.readers.limits import UnreadableError
from hollowlint.readers.packages import opened_package
from hollowlint.readers.word_margin import Reply, Thread, threads_of
from hollowlint.readers.word_text import WordText
from hollowlint.readers.word_xml import open_word

_INTENDED = re.compile(r"\W*intended\b(?!\s*\?)", re.IGNORECASE)  # "Intended?" asks, and does not answer
_GONE = "Not dismissed: the book no longer has this finding. If a change to these words was accepted, undo it."


class Answer(NamedTuple):
    where: str
    about: str  # the finding's rule and message
    reply: Reply
    remark: str = ""


@dataclass
class Answers:
    files: int = 0  # how many were read
    dismissed: list[Answer] = field(default_factory=list)
    already: list[Answer] = field(default_factory=list)  # their findings were waived before
    others: list[Answer] = field(default_factory=list)  # for the editor
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def dismiss_answered(book: Book, report: Report, returned: Path) -> Answers:
    """`returned` is a Word file, or a folder of them. They are only read."""
    answers, findings = Answers(), _Findings(report)
    before = read_ledger(book.root, WAIVERS_NAME).lines
    lines, waived = dict(before), {finding.id for finding, _ in report.waived}
    for copy, thread in _threads(returned, answers):
        finding = findings.of(thread, copy) if thread.replies else None
        where = str(report.place(finding.span)) if finding else copy.path
        about = f"[{thread.rule}] {finding.message}" if finding else thread.opening
        for reply in thread.replies:
            answer = Answer(where, about, reply)
            if not _INTENDED.match(reply.text):
                answers.others.append(answer)
            elif not finding:
                answers.others.append(answer._replace(remark=_GONE))
            elif finding.id in waived or shared_id(finding.id) in lines:
                answers.already.append(answer)
            else:
                if thread.finding_id not in findings.by_id and not book.unreadable and not book.layout.focus:
                    lines.pop(shared_id(thread.finding_id), None)  # its waiver under the old wording
                lines[shared_id(finding.id)] = ledger_line(finding, reply.text)
                answers.dismissed.append(answer._replace(remark=_caution(finding, report, copy)))
    if lines != before:
        write_ledger(book.root, WAIVERS_NAME, lines)
    return answers


class _Findings:
    def __init__(self, report: Report) -> None:
        self._sources = report.texts.sources
        known = [*report.findings, *report.baselined, *(finding for finding, _ in report.waived)]
        known = [finding for finding in known if finding.rule != UNUSED_WAIVER.name]  # it can only be deleted
        self.by_id = {key: finding for finding in reversed(known) for key in (shared_id(finding.id), finding.id)}
        self._by_rule = defaultdict(list)
        for finding in known:
            self._by_rule[finding.rule].append(finding)

    def of(self, thread: Thread, copy: Source) -> Finding | None:
        """An id changes when a fix in its sentence is accepted. Then the finding is the one on the comment's words."""
        if found := self.by_id.get(thread.finding_id) or self.by_id.get(shared_id(thread.finding_id)):
            return found
        alike = (each for each in self._by_rule[thread.rule] if thread.opening.endswith(opening_of(each)))
        there = {shared_id(each.id): each for each in alike if self._is_under(each, thread, copy)}
        return there.popitem()[1] if len(there) == 1 else None

    def _is_under(self, finding: Finding, thread: Thread, copy: Source) -> bool:
        source = self._sources[finding.span.path]
        line, column = source.position(finding.span.start)
        for start, end in thread.covers:
            own_line, own_column = copy.position(start)
            if own_column <= column < own_column + end - start and copy.line(own_line) == source.line(line):
                return True
        return False


def _caution(finding: Finding, report: Report, copy: Source) -> str:
    _, start, end = sentence_around(finding.span, report.texts)
    if report.texts.sources[finding.span.path].text[start:end] in copy.text:
        return ""
    return (
        "The sentence differs in the returned copy. If a tracked change replaces these words, reject it. "
        "Run this again once the copy has taken the original's place."
    )


def _threads(returned: Path, answers: Answers) -> Iterator[tuple[Source, Thread]]:
    """A file that cannot be read is noted, and the rest are still read."""
    for file in _word_files(returned):
        try:
            with opened_package(data := read_manuscript(file), ".docx"):
                word_text = WordText(document := open_word(data))
                threads = threads_of(document, word_text)
        except (HollowlintError, UnreadableError) as error:
            answers.failures.append(f"{shown(file)}: {error}")
            continue
        answers.files += 1
        if lock_of(file):
            answers.warnings.append(f"{shown(file)}: this file is open in Word, so only its saved replies were read.")
        copy = Source(shown(file), word_text.text)
        yield from ((copy, thread) for thread in threads)


def _word_files(returned: Path) -> Sequence[Path]:
    if returned.is_file():
        return [returned]
    names = (file.relative_to(returned) for file in returned.rglob("*") if is_word(file.name) and not file.is_dir())
    visible = [name.as_posix() for name in names if not any(part.startswith((".", "~$")) for part in name.parts)]
    if not visible:
        raise HollowlintError(f"{shown(returned)}: no Word file is here; give --from the folder of returned copies")
    return [returned / name for name in in_natural_order(visible)]
