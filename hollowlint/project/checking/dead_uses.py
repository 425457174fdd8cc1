"""Sets the waived uses of each dead rule apart from the rest."""

from collections.abc import Iterator

from hollowlint.graph.dead_names.renames import Names
from hollowlint.model.span_set import SpanSet
from hollowlint.output.report import Report
from hollowlint.output.superseded_text import DeadUses
from hollowlint.project.checking.release import SUPERSEDED_KINDS
from hollowlint.project.compiling.book import Book


def dead_uses(book: Book, report: Report) -> Iterator[DeadUses]:
    waived = SpanSet(finding.span for finding, _ in report.waived if finding.kind in SUPERSEDED_KINDS)
    for rule in book.graph.view(Names).dead_rules():
        live, doubtful, mentions = (
            [use for use in uses if book.covers(use.span.path)] for uses in (rule.live, rule.doubtful, rule.mentions)
        )
        yield DeadUses(
            rule,
            live=[use for use in live if not waived.overlaps(use.span)],
            doubtful=[use for use in doubtful if not waived.overlaps(use.span)],
            waived=[use for use in live + doubtful if waived.overlaps(use.span)],
            mentions=len(mentions),
        )
