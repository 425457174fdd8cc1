from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.checks.values.disputes import amount_conflicts, is_between_cells
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.tokens import Dice
from hollowlint.model.value import Number


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def table_mismatch(graph: RuleGraph) -> Iterator[Problem]:
    """Two copies of one table differ in a cell.

    A quick reference drifts from the chapter that it repeats. Two tables count as copies when they share rows and
    columns and agree in nearly every cell.

    Given armor.md:
        # Armor

        | Armor | Soak | Price |
        |---|---|---|
        | Hide | 1 | 10 |
        | Mail | 3 | 60 |

    Wrong:
        # Quick Reference

        | Armor | Soak | Price |
        |---|---|---|
        | Hide | 1 | 10 |
        | Mail | 2 | 60 |

    Right:
        # Quick Reference

        | Armor | Soak | Price |
        |---|---|---|
        | Hide | 1 | 10 |
        | Mail | 3 | 60 |
    """
    for _, ruling, copy, _ in filter(is_between_cells, amount_conflicts(graph, Number, Dice)):
        owner, column, original = copy.owner_text, copy.measure_text, ruling.statement
        yield Problem(
            copy.span,
            f"{owner} has {column} {copy.text} here, but {original.text} in the other copy of this table.",
            (Related(original.span, "the other copy says"),),
            cause=f"{owner}: {column}",
        )
