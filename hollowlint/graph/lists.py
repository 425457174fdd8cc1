"""The book's sets, each with every place that lists it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hollowlint.graph.authority import Authority
from hollowlint.graph.names import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Retirement
from hollowlint.model.facts import Stance
from hollowlint.model.lists import Count, Enumeration, Extent, Layout, Member, noun_of
from hollowlint.model.statements import Standing

LIVE = (Stance.RULE, Stance.EXAMPLE)
_MOST_SETS_OF_A_MEMBER = 40  # only the weightiest are kept, so that comparing stays linear


class Listed(NamedTuple):
    """An enumeration, with its members under today's names."""

    fact: Enumeration
    keys: tuple[str, ...]
    standing: Standing


@dataclass(eq=False)
class Roster:
    """One set of members. `listings` holds every list of exactly these, the most authoritative first."""

    keys: frozenset[str]
    place: int  # in reading order
    listings: list[Listed] = field(default_factory=list)
    counted: bool = False  # the book also gives its size, or the deviation table lists it in full

    @property
    def source(self) -> Listed:
        return self.listings[0]

    @cached_property
    def labels(self) -> frozenset[str]:
        return frozenset(label for listed in self.listings for label in listed.fact.labels)

    @cached_property
    def category(self) -> str:
        named = [listed.fact for listed in self.listings if listed.fact.category]
        return min(named, key=lambda fact: fact.stated is None).category if named else ""

    @cached_property
    def closed(self) -> bool:
        return any(listed.fact.closed for listed in self.listings)

    @property
    def confirmed(self) -> bool:
        return self.counted or len(self.listings) > 1

    @cached_property
    def track(self) -> Listed | None:
        """The listing that settles the order, if the set has one."""
        return next((listed for listed in self.listings if listed.fact.ordered), None)

    @cached_property
    def weight(self) -> tuple[bool, int, bool, bool]:
        """Of two rosters that disagree, the heavier is believed."""
        standing = self.source.standing
        rules = sum(listed.standing > Standing.ECHO for listed in self.listings)
        return standing >= Standing.DEVIATION, rules + self.counted, standing >= Standing.DEFINITION, self.counted


class Difference(NamedTuple):
    """How a list departs from a roster."""

    strangers: list[Member]
    missing: list[Member]


class Sets:
    def __init__(self, graph: RuleGraph) -> None:
        self._names = graph.view(Names)
        authority = graph.view(Authority)
        rosters: dict[frozenset[str], Roster] = {}
        for fact in graph.facts(Enumeration):
            if fact.evidence.stance in LIVE:
                keys = tuple(self.key(member) for member in fact.members)
                roster = rosters.setdefault(frozenset(keys), Roster(frozenset(keys), len(rosters)))
                roster.listings.append(Listed(fact, keys, authority.standing(fact.evidence)))
        self.rosters = list(rosters.values())
        self._by_member: dict[str, list[Roster]] = defaultdict(list)
        self._by_noun: dict[str, list[Roster]] = defaultdict(list)
        sizes = {(c.label, c.number) for c in graph.facts(Count) if c.extent in (Extent.WHOLE, Extent.KNOWN)}
        for roster in self.rosters:
            is_sized = any((label, len(roster.keys)) in sizes for label in roster.labels)
            roster.counted = _is_counted(roster) or (is_sized and roster.closed)
            roster.listings.sort(key=_rank, reverse=True)
        for roster in sorted(self.rosters, key=lambda roster: (roster.closed, roster.weight), reverse=True):
            for key in roster.keys:
                if len(self._by_member[key]) < _MOST_SETS_OF_A_MEMBER:
                    self._by_member[key].append(roster)
            for noun in {noun_of(label) for label in roster.labels}:
                self._by_noun[noun].append(roster)
        # A name that is retired as one thing may live on in a set that the deviation table lists.
        self.retired = frozenset(
            key
            for key in (key_of(retirement.name) for retirement in graph.facts(Retirement))
            if not any(other.counted and other.source.standing >= Standing.DEVIATION for other in self.holding(key))
        )

    def key(self, member: Member) -> str:
        return self._names.current(member.key)

    def holding(self, key: str) -> list[Roster]:
        """The rosters with a member, closed and weighty ones first."""
        return self._by_member.get(key, [])

    def called(self, label: str) -> list[Roster]:
        """The rosters whose name has the same noun."""
        return self._by_noun.get(noun_of(label), [])

    def better_attested(self, roster: Roster) -> Roster | None:
        """The closed set that a roster nearly repeats, if that has more weight, or as much and comes first."""
        return next(
            (
                other
                for other in self.neighbours(roster)
                if other.closed
                and other.source.standing > Standing.ECHO
                and (other.weight, roster.place) > (roster.weight, other.place)
            ),
            None,
        )

    def neighbours(self, roster: Roster) -> list[Roster]:
        """The rosters that hold two or more of a roster's members, and at least half; nearest first."""
        shared = Counter(other for key in roster.source.keys for other in self._by_member[key])
        near = [other for other, n in shared.items() if other is not roster and n > 1 and 2 * n >= len(roster.keys)]
        return sorted(near, key=lambda other: (len(roster.keys) + len(other.keys) - 2 * shared[other], other.place))

    def difference(self, listed: Listed, roster: Roster) -> Difference:
        """A member that is only worded differently is neither strange nor missing."""
        source = roster.source
        own = set(listed.keys)
        strangers = {k: m for k, m in zip(listed.keys, listed.fact.members, strict=True) if k not in roster.keys}
        missing = {k: m for k, m in zip(source.keys, source.fact.members, strict=True) if k not in own}
        for key in list(strangers)[:_MOST_SETS_OF_A_MEMBER]:
            if twin := next((other for other in missing if are_alike(key, other)), None):
                del strangers[key], missing[twin]
        return Difference(list(strangers.values()), list(missing.values()))


def _is_counted(roster: Roster) -> bool:
    return any(
        listed.fact.count == len(roster.keys) or (listed.fact.closed and listed.standing >= Standing.DEVIATION)
        for listed in roster.listings
    )


def _rank(listed: Listed) -> tuple[bool, Standing, bool, bool]:
    fact = listed.fact
    return fact.closed, listed.standing, fact.count == len(fact.members), fact.layout is not Layout.SERIES


def are_alike(one: str, other: str) -> bool:
    """Whether one name is short for another: "tell" for "supernatural tell", "seal" for "sealing", "HP"."""
    short, long = sorted((one.split(), other.split()), key=lambda name: (len(name), len("".join(name))))
    if short == ["".join(word[0] for word in long)]:
        return True
    return all(any(word[:4] == full[: min(len(word), 4)] or full[:4] == word[:3] for full in long) for word in short)
