"""Verifies answers against the book, and keeps what holds."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from hollowlint.model.findings import Finding
from hollowlint.model.source import Span
from hollowlint.model.span_set import SpanSet
from hollowlint.project.checking.run import texts_of
from hollowlint.project.compiling.book import Book
from hollowlint.project.reviewing.documents import passages_in, shelf_of
from hollowlint.project.reviewing.kept import finding_of, is_repeat
from hollowlint.project.reviewing.manifests import Plan
from hollowlint.project.reviewing.record import Reviewed, add_to_record, read_record
from hollowlint.review.answers import Allegation, Answer, AnswerError, answers_in
from hollowlint.review.passages import Passage


@dataclass
class Outcome:
    """Of one answer's text."""

    kept: list[Finding] = field(default_factory=list)
    repeats: int = 0  # those that were kept already
    refused: list[str] = field(default_factory=list)  # why, for each
    reviewed: list[str] = field(default_factory=list)  # the packets that now count as read
    unreviewed: list[str] = field(default_factory=list)  # why, for each that does not
    fault: str = ""  # why the text, or a part of it, is no answer


class Intake:
    """Each text's results are on disk before the next is looked at."""

    def __init__(self, book: Book, plans: Iterable[Plan]) -> None:
        self._book, self._plans = book, list(plans)
        self._shelf, self._texts = shelf_of(book), texts_of(book)
        standing = (finding_of(each, self._shelf) for each in read_record(book.root).findings)
        self._standing = list(filter(None, standing))

    def take(self, text: str, asked: str = "") -> Outcome:
        """`asked` is the packet that the text replies to, if that is known."""
        answers, fault = answers_in(text)
        outcome, new, doubts = Outcome(fault=fault), list[Allegation](), dict[str, str]()
        for answer in answers:
            packet, refused = asked or answer.packet, len(outcome.refused)
            new += self._verified(answer, self._shown_in(packet), outcome)
            if not self._plan_with(packet):
                doubts[packet] = "its export is not known here; save the answer beside its manifest.json"
            elif answer.packet not in ("", packet):
                doubts[packet] = f'the answer is for packet "{answer.packet}"'
            elif fault or len(outcome.refused) > refused:
                doubts[packet] = "a part of its answer was refused"
            doubts.setdefault(packet, "")
        outcome.reviewed = [packet for packet, doubt in doubts.items() if not doubt]
        outcome.unreviewed = [
            f"packet {packet} stays unreviewed: {doubt}" for packet, doubt in doubts.items() if doubt and packet
        ]
        add_to_record(self._book.root, new, self._entries(outcome.reviewed))
        return outcome

    def _verified(self, answer: Answer, was_shown: Callable[[Span], bool], outcome: Outcome) -> Iterable[Allegation]:
        outcome.refused += answer.malformed
        for allegation in answer.allegations:
            try:
                pinned = self._shelf.verified(allegation, was_shown)
            except AnswerError as error:
                outcome.refused.append(str(error))
                continue
            found = finding_of(pinned, self._shelf)
            if not found or any(is_repeat(found, other, self._texts) for other in self._standing):
                outcome.repeats += 1
                continue
            self._standing.append(found)
            outcome.kept.append(found)
            yield pinned

    def _plan_with(self, packet: str) -> Plan:
        return next((plan for plan in self._plans if packet in plan), {})

    def _shown_in(self, packet: str) -> Callable[[Span], bool]:
        digests = set(self._plan_with(packet).get(packet, ()))
        return SpanSet(each.span for each in (self._passages if digests else ()) if each.digest in digests).overlaps

    @cached_property
    def _passages(self) -> list[Passage]:
        return passages_in(self._book)

    def _entries(self, packets: Collection[str]) -> Iterable[Reviewed]:
        record = read_record(self._book.root)
        earlier, finished = {each.id for each in record.packets}, record.finished
        for packet in (packet for packet in packets if packet not in earlier):
            plan = self._plan_with(packet)
            open_packets = (held for other, held in plan.items() if other not in earlier and other not in packets)
            awaiting = {digest for held in open_packets for digest in held} - finished
            yield Reviewed(packet, plan[packet], [digest for digest in plan[packet] if digest in awaiting])
