from collections.abc import Iterator

from hollowlint.checks.lists.wording import names
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import Listed, Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Layout


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def list_order(graph: RuleGraph) -> Iterator[Problem]:
    """A track or sequence is listed again in another order.

    Stages, phases and numbered steps mean something else when two change places. A set with no order, a track read
    backwards and an alphabetical list are left alone.

    Wrong:
        A siege has four phases, in order: Muster, March, Assault and Sack.

        Run the Muster, Assault, March and finally Sack.

    Right:
        A siege has four phases, in order: Muster, March, Assault and Sack.

        Run the Muster, March, Assault and finally Sack.
    """
    for roster in graph.view(Sets).rosters:
        track = roster.track
        if track is None or not 3 <= len(track.keys) == len(roster.keys):
            continue
        harmless = track.keys, track.keys[::-1], tuple(sorted(track.keys))
        for listed in roster.listings:
            if len(listed.keys) == len(track.keys) and listed.keys not in harmless and _claims_order(listed, track):
                first = next(place for place, key in enumerate(listed.keys) if key != track.keys[place])
                early, late = track.fact.members[first], listed.fact.members[first]
                message = f"{early.name} comes before {late.name}; the order is {names(track.fact.members)}."
                related = Related(track.fact.span, track.standing.reason)
                yield Problem(late.span, message, (related,), cause=roster.category)


def _claims_order(listed: Listed, track: Listed) -> bool:
    """A sentence that gives all of a true sequence, or that only swaps two members, is taken to give it in order."""
    fact = listed.fact
    misplaced = sum(key != other for key, other in zip(listed.keys, track.keys, strict=True))
    is_copy = fact.layout is Layout.SERIES and (fact.closed or (misplaced == 2 and len(track.keys) > 3))
    return fact.ordered or (is_copy and not track.fact.only_numbered)
