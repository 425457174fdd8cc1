from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.arithmetic.bands import coverages, show_range
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.bands import Form
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.TABLE_GAP, Severity.ERROR)
def table_overlap(graph: RuleGraph) -> Iterator[Problem]:
    """One result picks two rows of a roll or threshold table.

    The reader cannot tell which applies. A "12+" that adds to a "10+" is left alone. So are a special row inside a
    range ("natural 20" beside "16–20") and a table in which every row starts where the last one ends.

    Wrong:
        | d6 | Weather |
        |---|---|
        | 1–3 | Rain |
        | 3–6 | Fog |

    Right:
        | d6 | Weather |
        |---|---|
        | 1–3 | Rain |
        | 4–6 | Fog |
    """
    for coverage in graph.view(coverages):
        severity = Severity.WARNING if coverage.table.form is Form.PROSE else None
        for lower, upper, first, last, is_gap in coverage.seams:
            if not is_gap:
                message = f"Both {lower.text} and {upper.text} cover {show_range(first, last)}."
                earlier, later = sorted((lower.span, upper.span))
                yield Problem(later, message, (Related(earlier, "the other range"),), severity=severity)
