"""A blank that was never filled in."""

from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.references import Placeholder


@rule(Kind.BROKEN_REFERENCE, Severity.WARNING)
def placeholder(graph: RuleGraph) -> Iterator[Problem]:
    """A placeholder such as "page XX" or "TODO" is still in the text.

    It will be printed as it stands. Comments are not printed, so a reminder inside one is left alone.

    Wrong:
        A swimmer in mail sinks (see page XX).

    Right:
        A swimmer in mail sinks (see page 41).
    """
    for blank in graph.facts(Placeholder):
        yield Problem(
            blank.span, f"“{blank.text}” is a placeholder that was never filled in.", cause=blank.text.lower()
        )
