from collections.abc import Iterator

from hollowlint.checks.arithmetic.tolerance import misses, term_for, written
from hollowlint.checks.rule import rule
from hollowlint.graph.arithmetic.bindings import Bindings, only
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Total
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_total(graph: RuleGraph) -> Iterator[Problem]:
    """The numbers in a worked example do not come to the result that it gives.

    Readers learn a rule from its example. This is reported only when the example gives a number for every step,
    or names one modifier or rate that the book gives.

    Wrong:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 11.
    Right:
        Mara rolls 7, adds her Wits of 3 and subtracts 1 for the dark, for a total of 9.
    """
    bindings = graph.view(Bindings)
    for total in graph.facts(Total):
        looked_up = [(bindings.rate(thing, ""), thing.times) for thing in total.counted]
        if total.modifiers:
            looked_up.append(
                (only(each for each in bindings.figures_by_kind(total.modifiers) if each.figure.signed), 1)
            )
        bound = [(source, times) for source, times in looked_up if source]
        terms = [*total.terms, *(term_for(source, times) for source, times in bound)]
        if len(bound) == len(looked_up) and misses(terms, total.figure):
            related = tuple(Related(source.figure.span, source.name) for source, _ in bound)
            yield Problem(total.span, written(terms, total.figure), related)
