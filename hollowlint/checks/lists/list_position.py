from collections.abc import Iterator

from hollowlint.checks.lists.wording import names
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import LIVE, Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Position, noun_of


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def list_position(graph: RuleGraph) -> Iterator[Problem]:
    """A member of a track is given the wrong place in it.

    "The third phase" and "phase 3" go stale when a phase is added, cut or moved.

    Wrong:
        A siege has four phases: Muster, March, Assault and Sack.

        Ladders go up in the second phase, the Assault.

    Right:
        A siege has four phases: Muster, March, Assault and Sack.

        Ladders go up in the third phase, the Assault.
    """
    sets = graph.view(Sets)
    for position in graph.facts(Position):
        key = sets.key(position.member)
        named = (r for r in sets.holding(key) if r.closed and position.label in map(noun_of, r.labels))
        track = next((roster.track for roster in named if roster.track and len(roster.keys) > 2), None)
        if not track or position.evidence.stance not in LIVE or track.fact.span.contains(position.span):
            continue
        members, place = track.fact.members, track.keys.index(key) + 1
        if position.place not in (0, place, place - len(members) - 1):
            message = f"{members[place - 1].name} is {position.label} {place} of {len(members)}: {names(members)}."
            yield Problem(position.span, message, (Related(track.fact.span, track.standing.reason),))
