from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.deviations import RetiredWording, Retirement
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.mentions import Echo


@rule(Kind.RETIRED_RULE, Severity.WARNING)
def retired_wording(graph: RuleGraph) -> Iterator[Problem]:
    """A sentence restates a retired rule that has no name.

    Such a rule can only be searched for by its words. A sentence that repeats nearly all of them gives a warning, and
    one that repeats most of them a note. A paraphrase in other words is found only for exploding dice,
    turn order, defence rolls, hit locations and free attacks on a fleeing foe.

    Given deviations.md:
        - The rule of +1 damage per extra Hit is removed.

    Wrong:
        Each additional Hit adds 1 to the damage.

    Right:
        Additional Hits add nothing to the damage.
    """
    retired = {fact.span: fact.name for fact in graph.facts(Retirement)}
    retired |= {fact.span: fact.text for fact in graph.facts(RetiredWording)}
    reported = set()
    for echo in sorted(graph.facts(Echo), key=lambda echo: not echo.close):
        if not echo.denied and echo.evidence.sentence not in reported:
            reported.add(echo.evidence.sentence)
            yield Problem(
                echo.span,
                f'This {"restates" if echo.close else "may restate"} a retired rule: "{retired[echo.wording]}".',
                (Related(echo.wording, "retired here"),),
                f'"{retired[echo.wording]}" is retired',
                severity=None if echo.close else Severity.NOTE,
            )
