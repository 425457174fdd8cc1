"""A comparison with an earlier draft, as a check uses it."""

from collections.abc import Sequence
from typing import NamedTuple

from hollowlint.checks import revisions
from hollowlint.checks.runner import findings_of, in_order
from hollowlint.drafts.changes import Revision
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding, Kind, Severity
from hollowlint.model.span_set import SpanSet
from hollowlint.project.checking.earlier import Since, revision_since
from hollowlint.project.compiling.book import Book
from hollowlint.project.compiling.workers import Workers
from hollowlint.project.settings.rules import NEED_A_DRAFT


class Comparison(NamedTuple):
    revision: Revision | None = None
    is_conclusive: bool = False  # the user chose the draft, so a waiver that it does not need is unused
    failure: str = ""  # why a draft that nobody named could not be had

    def findings(self, graph: RuleGraph) -> list[Finding]:
        revision = self.revision
        return in_order(graph, [findings_of(revision, rule) for rule in revisions.RULES]) if revision else []


NO_COMPARISON = Comparison()


def compare(book: Book, since: Since | None, *, cache: bool = True, processes: int = 1) -> Comparison:
    if since is None:
        return NO_COMPARISON
    try:
        return Comparison(revision_since(book, since, cache=cache, workers=Workers(processes)), since.is_named)
    except HollowlintError as error:
        if since.is_named:
            raise
        return Comparison(failure=str(error))


def repeats(findings: Sequence[Finding]) -> set[str]:
    """The ids of those that tell of a fault that another tells of.

    A finding that needs no earlier draft speaks for its own words, so that one waiver serves every run. But if it
    blames the place that was changed, for differing from one that was left behind, the drafts show it to be wrong.
    """
    own = [each for each in findings if each.rule in NEED_A_DRAFT]
    plain = [each for each in findings if own and each.rule not in NEED_A_DRAFT and each.kind is not Kind.HOUSEKEEPING]
    claimed = SpanSet(each.span for each in plain if each.severity is not Severity.NOTE)
    sure = [each for each in own if each.severity is not Severity.NOTE and not claimed.overlaps(each.span)]
    stale, changed = SpanSet(each.span for each in sure), SpanSet(at.span for each in sure for at in each.related)
    return {each.id for each in own if claimed.overlaps(each.span)} | {
        each.id
        for each in plain
        if stale.overlaps(each.span)
        or (changed.overlaps(each.span) and any(stale.overlaps(at.span) for at in each.related))
    }
