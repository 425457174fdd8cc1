from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.checks.spelling.wording import problems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.unresolved.misspellings import misspellings
from hollowlint.model.findings import Kind, Problem, Severity


@rule(Kind.STALE_TERM, Severity.WARNING)
def misspelt_term(graph: RuleGraph) -> Iterator[Problem]:
    """A word that is not English is a slip of the hand away from one of the book's own terms.

    A spellchecker does not know your terms, and a reader who searches for one misses this use. Other typos are left to
    a spellchecker. British and American spellings, words made from a term, and lists of invented names are left alone.

    Wrong:
        ## Composure

        Composure is lost in the dark. Regain Composure at dawn. A scream costs 1 Composre.

    Right:
        ## Composure

        Composure is lost in the dark. Regain Composure at dawn. A scream costs 1 Composure.
    """
    return problems(misspellings(graph), "looks misspelt")
