from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.amounts.lookups import failed_lookups
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def lookup_mismatch(graph: RuleGraph) -> Iterator[Problem]:
    """A stat line gives a value that the book's look-up table does not.

    When one stat fixes another, changing the first leaves the second behind. A table is held against a stat line
    only when the book's other stat lines follow it.

    Given rewards.md:
        | Peril | Bounty |
        |---|---|
        | 1 | 10 |
        | 2 | 25 |
        | 3 | 60 |

        The rat has Peril 1, Bounty 10. The wolf has Peril 2, Bounty 25.

    Wrong:
        The ogre has Peril 3, Bounty 50.

    Right:
        The ogre has Peril 3, Bounty 60.
    """
    for key, stated, cell in failed_lookups(graph):
        yield Problem(
            stated.span,
            f"{cell.measure_text} is {stated.text} here, but the table gives {cell.text} for {cell.owner_text}.",
            (Related(cell.span, "the table says"), Related(key.span, "this picks the row")),
            cause=f"{cell.measure_text} by {key.measure_text}",
        )
