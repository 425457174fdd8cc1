from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.amounts.lookups import misplaced_thresholds
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def threshold_mismatch(graph: RuleGraph) -> Iterator[Problem]:
    """Prose brings in a bonus or penalty at another point than its threshold table does.

    Advice that quotes one row of a table is easily left behind when the rows move.

    Given cold.md:
        | Chill | Effect |
        |---|---|
        | 0–3 | None |
        | 4–7 | −1 to all rolls |
        | 8 or more | −2 to all rolls |

    Wrong:
        At 3 Chill you take −1 to all rolls.

    Right:
        At 4 Chill you take −1 to all rolls.
    """
    for threshold, cell in misplaced_thresholds(graph):
        yield Problem(
            threshold.span,
            f"This gives {cell.text} at {threshold.text}, but the table gives it at {cell.owner_text}.",
            (Related(cell.span, "the table says"),),
            cause=cell.owner_text,
        )
