from collections.abc import Iterator
from itertools import chain

from hollowlint.checks.rule import rule
from hollowlint.checks.spelling.wording import problems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.unresolved.near_misses import near_misses
from hollowlint.graph.unresolved.renamings import renamings
from hollowlint.graph.unresolved.rewordings import rewordings
from hollowlint.model.findings import Kind, Problem, Severity


@rule(Kind.STALE_TERM, Severity.WARNING)
def drifted_name(graph: RuleGraph) -> Iterator[Problem]:
    """A name is used in a form that differs from its definition.

    Readers cannot tell whether it is one thing or two. It may differ by a plural, a "the" or a letter; or have the
    same roots, and stand where the definition's siblings do; or be left behind from before its heading was changed.
    To keep both names, and have what is said under them compared, make one an alias of the other.

    Wrong:
        ## Skills

        - **Climbing:** Go up walls.
        - **Persuasion:** Change a mind.
        - **Tracking:** Follow a trail.

        ## Scout

        A scout starts with the Persuade skill.

    Right:
        ## Skills

        - **Climbing:** Go up walls.
        - **Persuasion:** Change a mind.
        - **Tracking:** Follow a trail.

        ## Scout

        A scout starts with the Persuasion skill.
    """
    return problems(chain(near_misses(graph), rewordings(graph), renamings(graph)), "differs from the book's own name")
