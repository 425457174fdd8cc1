"""The three ways to waive a finding: a comment, a dismissal and an allowed phrase."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from hollowlint.model.errors import did_you_mean
from hollowlint.model.findings import Finding
from hollowlint.model.source import Span
from hollowlint.output.report import Texts
from hollowlint.project.checking.ids import shared_id
from hollowlint.project.checking.ledgers import Ledger
from hollowlint.project.checking.waiver_comments import WaiverComment
from hollowlint.project.compiling.book import Book
from hollowlint.project.settings.declared import allowed_phrases
from hollowlint.project.settings.rules import NAMES, UNUSED_WAIVER, is_named

_REACH = 300  # how far an allowed phrase may run either side of a finding


class Waivers:
    def __init__(self, book: Book, dismissals: Ledger, texts: Texts, unrun: Collection[str] = ()) -> None:
        """A waiver of one of the `unrun` rules is never called unused."""
        self._texts = texts
        self._comments = [comment for survey in book.surveys.values() for comment in survey.waivers]
        self._phrases = [(phrase, _pattern(phrase), span) for phrase, span in allowed_phrases(book.config)]
        places = dismissals.spans()
        self._dismissals = {
            shared_id(key): (line.reason, places.get(key, Span(dismissals.source.path, 0, 0)))
            for key, line in dismissals.lines.items()
        }
        self._read_it_all = not book.unreadable
        self._used = {places[key] for key, line in dismissals.lines.items() if line.rule in unrun and key in places}
        self._used |= {each.span for each in self._comments if not each.fault and set(each.rules) & set(unrun)}

    def reasons(self, findings: Sequence[Finding]) -> dict[str, str]:
        """Why each waived finding is waived, by id."""
        reasons: dict[str, str] = {}
        for finding, reason, waiver in (*self._by_settings(findings), *self._by_comments(findings)):
            reasons.setdefault(finding.id, reason)
            self._used.add(waiver)
        return reasons

    def unused(self) -> Iterator[Finding]:
        """Those that no call to `reasons` has needed."""
        messages = {comment.span: _fault(comment) for comment in self._comments if comment.span not in self._used}
        if self._read_it_all:
            for phrase, _, span in self._phrases:
                messages[span] = f'The allowed phrase "{phrase}" waives nothing; delete it.'
            for key, (_, span) in self._dismissals.items():
                messages[span] = f"Dismissed finding {key} is gone, or its wording changed; delete this line."
        for span, message in messages.items():
            if span not in self._used:
                yield Finding(UNUSED_WAIVER.name, UNUSED_WAIVER.kind, UNUSED_WAIVER.severity, span, message)

    def _by_settings(self, findings: Sequence[Finding]) -> Iterator[tuple[Finding, str, Span]]:
        for finding in findings:
            if dismissal := self._dismissals.get(shared_id(finding.id)):
                yield finding, *dismissal
            path, start, end = finding.span
            for phrase, pattern, span in self._phrases:
                matches = pattern.finditer(self._texts.sources[path].text, max(start - _REACH, 0), start + _REACH)
                if any(match.start() <= start and end <= match.end() for match in matches):
                    yield finding, f'"{phrase}" is an allowed phrase', span

    def _by_comments(self, findings: Sequence[Finding]) -> Iterator[tuple[Finding, str, Span]]:
        by_file = defaultdict(list)
        for finding in sorted(findings, key=lambda finding: finding.span):
            by_file[finding.span.path].append(finding)
        # Of several that cover the same text for the same rules, the first does the work and the rest are unused.
        for comment in {(each.covers, each.rules): each for each in reversed(self._comments)}.values():
            path, start, end = comment.covers
            first, last = (bisect_right(by_file[path], at - 1, key=lambda f: f.span.start) for at in (start, end))
            for finding in by_file[path][first:last] if NAMES.issuperset(comment.rules) else ():
                if not comment.rules or is_named(finding.rule, comment.rules):
                    yield finding, comment.reason, comment.span


def _pattern(phrase: str) -> re.Pattern[str]:
    """Its words in any case or in the plural, whatever markup or line break stands between them."""
    words = r"[\W_]{1,20}".join(map(re.escape, re.findall(r"[^\W_]+", phrase))) or re.escape(phrase)
    return re.compile(rf"(?<![^\W_]){words}(?:e?s)?(?![^\W_])", re.IGNORECASE)


def _fault(comment: WaiverComment) -> str:
    for name in comment.rules:
        if name not in NAMES and not comment.fault:
            return f'No rule is called "{name}"{did_you_mean(name, NAMES)} A reason goes after a colon.'
    return comment.fault or "This waiver waives nothing; delete it."
