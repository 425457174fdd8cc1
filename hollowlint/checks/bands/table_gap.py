from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.arithmetic.bands import coverages, show_range
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.bands import Form
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.TABLE_GAP, Severity.ERROR)
def table_gap(graph: RuleGraph) -> Iterator[Problem]:
    """A result falls between two rows of a roll or threshold table.

    Sooner or later someone rolls it. Ranges in bullets, in headings and in a move's outcomes are checked too.
    Rows that are thresholds (10, 20, 30) may skip, and so may dice that are read as digits (d66, d6d8).

    Wrong:
        | d6 | Weather |
        |---|---|
        | 1–2 | Rain |
        | 4–6 | Fog |

    Right:
        | d6 | Weather |
        |---|---|
        | 1–3 | Rain |
        | 4–6 | Fog |
    """
    for coverage in graph.view(coverages):
        severity = Severity.WARNING if coverage.table.form is Form.PROSE else None
        for lower, upper, first, last, is_gap in coverage.seams:
            if is_gap:
                message = f"Nothing covers {show_range(first, last)}, between {lower.text} and {upper.text}."
                earlier, later = sorted((lower.span, upper.span))
                yield Problem(later, message, (Related(earlier, "the range before it"),), severity=severity)
