from collections.abc import Iterator

from hollowlint.checks.lists.wording import names
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import LIVE, Sets, noun_of
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Position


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
        tracks = [
            next(listed for listed in roster.listings if listed.fact.ordered)
            for roster in sorted(sets.holding(key), key=lambda roster: roster.weight, reverse=True)
            if position.label in map(noun_of, roster.labels)
            and roster.closed
            and len(roster.keys) > 2
            and any(listed.fact.ordered for listed in roster.listings)
        ]
        if not tracks or position.evidence.stance not in LIVE or position.place == 0:
            continue
        track = tracks[0]
        place = track.keys.index(key) + 1
        if place != (position.place if position.place > 0 else len(track.keys)) and not track.fact.span.contains(
            position.span
        ):
            members = track.fact.members
            message = f"{members[place - 1].name} is {position.label} {place} of {len(members)}: {names(members)}."
            yield Problem(position.span, message, (Related(track.fact.span, track.standing.reason),))
