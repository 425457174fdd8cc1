from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.formulas import Odds


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_odds(graph: RuleGraph) -> Iterator[Problem]:
    """A stated chance is not the chance of the roll that it describes.

    Referees set difficulties by these figures. "About" and "roughly" allow a few points either way.

    Wrong:
        The lamp goes out on a 1 or 2 on a d6, a 25% chance.
    Right:
        The lamp goes out on a 1 or 2 on a d6, a 33% chance.
    """
    for odds in graph.facts(Odds):
        if not odds.holds:
            yield Problem(odds.span, f"The chance of {odds.event} is {odds.exact:.0%}, not {odds.text}.")
