"""Lists that nearly repeat a closed set."""

from collections import Counter
from typing import NamedTuple

from hollowlint.graph.lists import Roster, Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.lists import Enumeration, Member, noun_of

_SEQUENCE_NAMES = ("sequence", "order", "track", "ladder", "cycle")


class Departure(NamedTuple):
    fact: Enumeration
    own: Roster
    full: Roster  # the set that it departs from
    strangers: list[Member]
    missing: list[Member]
    by_name: bool  # it calls itself by the set's name


def departures(graph: RuleGraph) -> list[Departure]:
    """A list with a retired member, or with a wrong count of its own, is left to the rule for that."""
    sets = graph.view(Sets)
    # A lead that heads many different lists, like "Skills:" in stat blocks, gives each owner's share of the set.
    leads = Counter(lead for own in sets.rosters for lead in {x.fact.evidence.lead for x in own.listings} if lead)
    found = []
    for own in sets.rosters:
        full = sets.better_attested(own) if own.keys.isdisjoint(sets.retired) else None
        if full is None or _is_part_of_another(own, full, sets):
            continue
        for listed in own.listings:
            fact = listed.fact
            by_name = leads[fact.evidence.lead] < 2 and any(_names(label, full) for label in fact.labels)
            is_a_set_too = own.counted and len(own.listings) > 1 and not by_name
            if fact.count in (None, len(listed.keys)) and not is_a_set_too:
                found.append(Departure(fact, own, full, *sets.difference(listed, full), by_name))
    return found


def _is_part_of_another(own: Roster, full: Roster, sets: Sets) -> bool:
    return any(other.closed and other is not full and other.keys > own.keys for other in sets.holding(min(own.keys)))


def _names(label: str, roster: Roster) -> bool:
    """ "Bands" may stand for "range bands", but "physical stats" are only some of the "stats"."""
    if label in _SEQUENCE_NAMES:
        return roster.track is not None
    return any(noun_of(label) == noun_of(own) and set(label.split()) <= set(own.split()) for own in roster.labels)
