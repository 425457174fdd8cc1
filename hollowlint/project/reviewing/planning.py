"""Which packets a book gives, and which of them are still to be read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hollowlint.drafts.changes import Revision
from hollowlint.model.findings import Kind, Severity
from hollowlint.model.source import Span
from hollowlint.output.terminal import shortened
from hollowlint.project.checking.comparison import NO_COMPARISON, Comparison
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import Book
from hollowlint.project.reviewing.documents import passages_in
from hollowlint.project.reviewing.record import Record
from hollowlint.project.settings.config import CONFIG_NAME
from hollowlint.review.packets import Material, Packet, packets_of
from hollowlint.review.passages import Passage


def plan_packets(book: Book, most_words: int, comparison: Comparison = NO_COMPARISON) -> list[Packet]:
    """For the part of the book that was asked for or revised, with what the rest says on its subjects."""
    book.require_whole(book.layout.tables)  # or its dead rules would be read as live
    passages = passages_in(book)
    by_file = defaultdict(list)
    for passage in passages:
        by_file[passage.span.path].append(passage)

    def at(span: Span) -> list[Passage]:
        return [passage for passage in by_file[span.path] if passage.span.overlaps(span)]

    revision = comparison.revision
    remarks: dict[Passage, list[str]] = defaultdict(list)
    for span, remark in (*(_revised(revision) if revision else ()), *_already_found(book, comparison)):
        for passage in at(span)[:1]:
            remarks[passage].append(remark)
    wanted: dict[Passage, list[Passage]] = {} if revision else {passage: [] for passage in passages}
    for changed, stale in revision.to_read() if revision else ():
        suspects = list(dict.fromkeys(passage for span in stale for passage in at(span)))
        # A heading with no text of its own is printed above the passage that follows it.
        for passage in at(changed) or [each for each in by_file[changed.path] if each.span > changed][:1]:
            wanted.setdefault(passage, []).extend(suspects)
    material = Material(passages, book.graph.symbols, {*book.layout.tables, CONFIG_NAME}, remarks)
    in_focus = {passage: others for passage, others in wanted.items() if book.layout.in_focus(passage.span.path)}
    return packets_of(material, in_focus, most_words)


def still_due(packets: Sequence[Packet], record: Record) -> list[Packet]:
    """An edit can regroup the passages around it, so a new packet is due only if it holds something new."""
    answered, finished = {packet.id for packet in record.packets}, record.finished
    unanswered = (packet for packet in packets if packet.id not in answered)
    return [packet for packet in unanswered if any(passage.digest not in finished for passage in packet.passages)]


def _revised(revision: Revision) -> Iterator[tuple[Span, str]]:
    """The reader must know which side is the new one."""
    for change in revision.changes:
        if change.span:
            was, now = (f'"{shortened(words, 80)}"' if words else "nothing" for words in (change.was, change.now))
            yield change.span, f"Just revised, so this has authority: {was} became {now}."


def _already_found(book: Book, comparison: Comparison) -> Iterator[tuple[Span, str]]:
    """Those set aside too, and none of a review's, so that neither dismissing nor importing changes a packet."""
    report = check_book(replace(book, layout=replace(book.layout, focus="")), with_review=False, comparison=comparison)
    found = [*report.findings, *report.baselined, *(finding for finding, _ in report.waived)]
    for finding in sorted(found, key=lambda finding: (finding.span, finding.rule)):
        if finding.severity is not Severity.NOTE and finding.kind is not Kind.HOUSEKEEPING:
            words = shortened(report.texts.quote(finding.span), 50)
            quotes_the_base = any(span.path not in book.sources for span, _ in finding.related)
            fault = finding.kind if quotes_the_base else shortened(finding.message, 120)
            yield finding.span, f'Already reported, at "{words}": {fault}'
