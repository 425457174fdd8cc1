from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.deviations import RetiredWording
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.mentions import Echo


@rule(Kind.RETIRED_RULE, Severity.WARNING)
def retired_wording(graph: RuleGraph) -> Iterator[Problem]:
    """A sentence restates a retired rule that has no name.

    Such a rule can only be searched for by its words. A sentence that repeats nearly all of them gives a warning, and
    one that repeats most of them a note. A paraphrase in other words is not found.

    Given deviations.md:
        - The rule of +1 damage per extra Hit is removed.

    Wrong:
        Each additional Hit adds 1 to the damage.

    Right:
        Additional Hits add nothing to the damage.
    """
    retired = {wording.span: wording for wording in graph.facts(RetiredWording)}
    for echo in graph.facts(Echo):
        if not echo.denied:
            wording = retired[echo.wording]
            yield Problem(
                echo.span,
                f'This {"restates" if echo.close else "may restate"} a retired rule: "{wording.text}".',
                (Related(wording.span, "retired here"),),
                f'"{wording.text}" is retired',
                severity=None if echo.close else Severity.NOTE,
            )
