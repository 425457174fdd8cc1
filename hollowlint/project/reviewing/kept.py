"""What `check` makes of a review: the findings that still stand, and how much has changed since."""

from collections.abc import Container, Sequence
from dataclasses import replace

from hollowlint.model.findings import Finding, Related, Severity
from hollowlint.model.source import Span
from hollowlint.output.report import Texts
from hollowlint.output.terminal import counted
from hollowlint.project.checking.ids import identified, sentence_around
from hollowlint.project.compiling.book import Book
from hollowlint.project.reviewing.documents import passages_in, shelf_of
from hollowlint.project.reviewing.record import read_record
from hollowlint.project.settings.rules import REVIEW_RULES, Selection
from hollowlint.review.answers import Allegation
from hollowlint.review.shelf import ABOUT_A_DEAD_RULE, Shelf


def kept_findings(book: Book, texts: Texts) -> list[Finding]:
    shelf, findings = shelf_of(book), list[Finding]()
    for allegation in read_record(book.root).findings:
        if (found := finding_of(allegation, shelf)) and not any(is_repeat(found, other, texts) for other in findings):
            findings.append(found)
    return identified(sorted(findings, key=lambda finding: book.graph.order(finding.span)), texts)


def finding_of(allegation: Allegation, shelf: Shelf) -> Finding | None:
    """None once either passage is mended."""
    if not (places := shelf.places(allegation)):
        return None
    rule, related = REVIEW_RULES[allegation.kind], (Related(places[1], "the review set it against this"),)
    return Finding(rule.name, rule.kind, rule.severity, places[0], f"From a review: {allegation.message}", related)


def merged(
    book: Book, own: Sequence[Finding], kept: Sequence[Finding], texts: Texts, waived: Container[str]
) -> list[Finding]:
    """One fault gives one finding: ours, with its id and fix, unless that is a mere note or switched off."""

    def speaks(finding: Finding) -> bool:
        graded = Selection(book.config.rules).graded(finding)
        return finding.id in waived or bool(graded and graded.severity is not Severity.NOTE)

    findings = {finding.id: finding for finding in own}
    for found in kept:
        twins = [finding for finding in own if is_repeat(found, finding, texts)]
        if twin := next(filter(speaks, twins), None):
            message = f"{twin.message} A review found this too."
            findings[twin.id] = replace(twin, message=message, cause=twin.cause or twin.message)
            continue
        for note in (twin for twin in twins if twin.severity is Severity.NOTE):
            findings.pop(note.id, None)
        findings[found.id] = found
    return sorted(findings.values(), key=lambda finding: book.graph.order(finding.span))


def is_repeat(found: Finding, other: Finding, texts: Texts) -> bool:
    """Whether a review's finding is another's fault again. One sentence may have two faults."""

    def is_near(first: Span, second: Span) -> bool:
        return first.path == second.path and sentence_around(first, texts).overlaps(second)

    wrong, against = found.span, found.related[0].span
    if wrong.overlaps(other.span):
        is_alike = found.kind is other.kind or {found.kind, other.kind} <= {*ABOUT_A_DEAD_RULE}
        return is_alike or any(is_near(against, span) for span, _ in other.related)
    return against.overlaps(other.span) and any(wrong.overlaps(span) for span, _ in other.related[:1])


def review_status(book: Book) -> str:
    """How much of the book no reader has seen as it now stands."""
    if not (read := read_record(book.root).read):
        return "no packet has been reviewed"
    passages = [passage for passage in passages_in(book) if book.layout.in_focus(passage.span.path)]
    if not (changed := [passage for passage in passages if passage.digest not in read]):
        return "0% of the book has changed since it was last reviewed"
    words, whole = (sum(passage.words for passage in each) for each in (changed, passages))
    share = "under 1%" if words * 100 < whole else f"{words * 100 // max(whole, 1)}%"
    extent = f"{counted(words, 'word')} in {counted(len(changed), 'passage')}"
    return f"{share} of the book has changed since it was last reviewed, or never was ({extent})"
