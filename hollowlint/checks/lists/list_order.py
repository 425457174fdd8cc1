from collections.abc import Iterator

from hollowlint.checks.lists.wording import names, set_conflicts
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.sets.known import track_of
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.statements import members_of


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
    for ruling, statement in set_conflicts(graph):
        listed, track = members_of(statement), track_of(ruling)
        if track and len(listed.members) > 2 and set(listed.keys) == set((proper := members_of(track)).keys):
            early, late = next(
                pair for pair in zip(proper.members, listed.members, strict=False) if pair[0].key != pair[1].key
            )
            message = f"{early.name} comes before {late.name}; the order is {names(proper.members)}."
            yield Problem(late.span, message, (Related(track.span, ruling.reason),), cause=track.owner_text)
