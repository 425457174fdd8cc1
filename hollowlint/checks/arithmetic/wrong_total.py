from collections.abc import Iterator

from hollowlint.checks.arithmetic.tolerance import misses, written
from hollowlint.checks.rule import rule
from hollowlint.graph.bindings import Bindings, only
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Term, Total
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_total(graph: RuleGraph) -> Iterator[Problem]:
    """The numbers in a worked example do not come to the result that it gives.

    Readers learn a rule from its example. This is reported only when the example gives a number for every step,
    or names one modifier that a table gives.

    Wrong:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 11.
    Right:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 9.
    """
    for total in graph.facts(Total):
        terms, related = total.terms, list[Related]()
        if total.modifiers:
            modifier = only(
                each for each in graph.view(Bindings).figures_by_kind(total.modifiers) if each.figure.signed
            )
            if not modifier:
                continue
            name, figure = modifier
            terms += (Term(figure.value, f"{abs(figure.value):g} for {name}"),)
            related.append(Related(figure.span, name))
        if misses(terms, total.figure):
            yield Problem(total.span, written(terms, total.figure), tuple(related))
