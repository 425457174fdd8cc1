from collections.abc import Iterator

from hollowlint.checks.lists.wording import described, set_conflicts, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.sets.differences import Difference
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.statements import members_of


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def wrong_member(graph: RuleGraph) -> Iterator[Problem]:
    """A closed set is listed again with a member that is not in it.

    Readers trust whichever copy they meet first. A member that is only an old name is reported as that.

    Wrong:
        There are four ranks: Page, Squire, Knight and Earl.

        Each of the ranks (Page, Squire, Baron and Earl) has a badge.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.

        Each of the ranks (Page, Squire, Knight and Earl) has a badge.
    """
    for ruling, statement in set_conflicts(graph):
        listed = members_of(statement)
        if listed.size in (None, len(listed.members)):
            for stranger in Difference.of(listed, members_of(ruling.statement)).strangers:
                message = f"{stranger.name} is not among {described(ruling)}."
                yield Problem(stranger.span, message, (source_of(ruling),), cause=ruling.statement.owner_text)
