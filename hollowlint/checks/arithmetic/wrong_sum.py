from collections.abc import Iterator

from hollowlint.checks.arithmetic.tolerance import is_slip, rounds_to, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.formulas import Equation


@rule(Kind.ARITHMETIC, Severity.ERROR)
def wrong_sum(graph: RuleGraph) -> Iterator[Problem]:
    """A sum that is written out does not come to its answer.

    Readers check their own sums against the book's. A fraction may be rounded either way, unless the sum says which.

    Wrong:
        Her Guard is 10 + 3 + 2 = 16.
    Right:
        Her Guard is 10 + 3 + 2 = 15.
    """
    for equation in graph.facts(Equation):
        if any(rounds_to(reading, equation.stated) for reading in equation.readings):
            continue
        expected = equation.readings[0]
        if equation.certain or is_slip(expected, equation.stated):
            yield Problem(
                equation.span, f"{equation.working} comes to {shown(expected)}, not {shown(equation.stated)}."
            )
