from collections.abc import Iterator

from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.formulas import BrokenPattern


@rule(Kind.ARITHMETIC, Severity.ERROR)
def wrong_table_sum(graph: RuleGraph) -> Iterator[Problem]:
    """A total or other derived cell does not follow from the rest of its table.

    Totals go stale when one of their parts is changed. Rows and columns of totals, running totals, averages and odds
    are worked out again. Any other column that follows from its neighbours in every row but one gets a warning.

    Wrong:
        | Item | Cost |
        |---|---|
        | Rope | 5 |
        | Lamp | 12 |
        | Total | 18 |
    Right:
        | Item | Cost |
        |---|---|
        | Rope | 5 |
        | Lamp | 12 |
        | Total | 17 |
    """
    for cell in graph.facts(BrokenPattern):
        message = f"{cell.working} comes to {shown(cell.expected)}, not {shown(cell.stated)}."
        if cell.declared:
            yield Problem(cell.span, message)
        else:
            yield Problem(cell.span, f"Going by every other row, {message}", severity=Severity.WARNING)
