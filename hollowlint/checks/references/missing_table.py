"""A pointer to a table that the book does not have."""

from collections.abc import Iterator

from hollowlint.checks.references.suggestions import unfound
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.references import Division


@rule(Kind.BROKEN_REFERENCE, Severity.WARNING)
def missing_table(graph: RuleGraph) -> Iterator[Problem]:
    """The text points to a table or figure, by name or by number, that the book does not have.

    A table takes its name from its caption, its heading or a column, or from the sentence that introduces it.

    Wrong:
        # Travel

        Each dawn, roll on the Omens table.

        ## Weather

        | d2 | Sky |
        |---|---|
        | 1 | Clear |
        | 2 | Sleet |

    Right:
        # Travel

        Each dawn, roll on the Weather table.

        ## Weather

        | d2 | Sky |
        |---|---|
        | 1 | Clear |
        | 2 | Sleet |
    """
    return unfound(graph, (Division.TABLE, Division.FIGURE))
