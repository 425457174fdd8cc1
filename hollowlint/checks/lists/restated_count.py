from collections.abc import Iterator

from hollowlint.checks.lists.wording import names, set_conflicts, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.statements import members_of


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def restated_count(graph: RuleGraph) -> Iterator[Problem]:
    """A passage gives a set a different size from the place that lists it.

    Phrases such as "all five ranks" or "your five ranks" outlive the list that they once counted. A number that picks
    some members, as in "the two ranks that you hold", is left alone.

    Wrong:
        There are four ranks: Page, Squire, Knight and Earl.

        The herald knows the badges of all five ranks.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.

        The herald knows the badges of all four ranks.
    """
    for ruling, count in set_conflicts(graph):
        full = members_of(ruling.statement)
        if not members_of(count).members:
            truth = f"{len(full.members)}: {names(full.members)}" if full.members else full.size
            message = f"This says {count.text}, but there are {truth}."
            yield Problem(count.span, message, (source_of(ruling),), cause=count.owner_text)
