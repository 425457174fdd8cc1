from collections.abc import Iterator
from itertools import chain

from hollowlint.checks.rule import rule
from hollowlint.checks.spelling.wording import problems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.unresolved.abbreviations import stray_abbreviations
from hollowlint.graph.unresolved.strays import strays
from hollowlint.model.deviations import Entry
from hollowlint.model.findings import Kind, Problem, Severity


@rule(Kind.BROKEN_REFERENCE, Severity.WARNING)
def undefined_name(graph: RuleGraph) -> Iterator[Problem]:
    """A skill, spell, item or abbreviation is used among others that are defined, and is defined nowhere.

    It was cut, renamed or never written, and a reader who looks it up finds nothing. A list of which much is undefined
    is left alone, and so is a name that a bracket or a link explains. A base rulebook's names count as defined. In a
    book that has a deviation table and no `base`, this is a note, since the other book may define the name.

    Wrong:
        ## Skills

        - **Climbing:** Go up walls.
        - **Persuasion:** Change a mind.
        - **Tracking:** Follow a trail.

        ## Scout

        A scout has the Climbing skill, the Falconry skill and the Tracking skill.

    Right:
        ## Skills

        - **Climbing:** Go up walls.
        - **Falconry:** Fly a hawk.
        - **Persuasion:** Change a mind.
        - **Tracking:** Follow a trail.

        ## Scout

        A scout has the Climbing skill, the Falconry skill and the Tracking skill.
    """
    severity = Severity.NOTE if graph.facts(Entry) and not graph.base else None
    return problems(chain(strays(graph), stray_abbreviations(graph)), "is defined nowhere", severity)
