"""Pairs each claim with the statements that go against it, where neither is an exception to the other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hollowlint.graph.assertions import Assertion, holds, name_of
from hollowlint.graph.oppositions import ALWAYS_TELLING, Grade, opposition, pivots
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.claims import Claim, Place, Restriction, Statement, Statements, Thing
from hollowlint.model.facts import Evidence, Origin
from hollowlint.sections.leads import name_in

_CATALOGUE = 12  # a heading with this many siblings is one entry of a list of spells, monsters or the like
_MOST_RIVALS = 3  # a claim that more of the book goes against was never meant to be general
_BESIDE = 300  # characters
_MOST_USES = 400


class Clash(NamedTuple):
    claim: Claim
    assertion: Assertion
    grade: Grade


def clashes(graph: RuleGraph) -> list[Clash]:
    """The surest clash for each statement, in reading order."""
    book = _Book(graph)
    best: dict[tuple[int, int], Clash] = {}
    for claim in book.claims:
        rivals = {clash.assertion.span: clash for clash in book.against(claim) if clash.grade}
        for clash in rivals.values() if len(rivals) <= _MOST_RIVALS else ():
            place = graph.order(clash.assertion.span)
            if place not in best or clash.grade > best[place].grade:
                best[place] = clash
    return [best[place] for place in sorted(best)]


class _Book:
    def __init__(self, graph: RuleGraph) -> None:
        files = graph.facts(Statements)
        trails = {place.headings for file in files for place in file.places}
        sections = {trail[:end] for trail in trails for end in range(1, len(trail) + 1)}
        self._siblings = Counter(section[:-1] for section in sections)
        self._siblings[()] //= 3  # a book has more chapters than a chapter has sections
        permissions = (claim for claim in graph.facts(Claim) if claim.restriction is Restriction.COUNT)
        self._permitted = {(claim.limit, claim.predicate) for claim in permissions}
        self.claims = [claim for claim in graph.facts(Claim) if self._reaches_out(claim)]
        wanted = frozenset().union(*map(pivots, self.claims))
        self._uses: dict[str, list[tuple[str, Statement, Place]]] = defaultdict(list)
        for file in files:
            path = file.span.path
            for statement in file.statements:
                for word in wanted.intersection(statement.words):
                    self._uses[word].append((path, statement, file.places[statement.place]))

    def against(self, claim: Claim) -> Iterator[Clash]:
        evidence = claim.evidence
        # What one knack or creature cannot do concerns only the sentences that name it.
        owner = name_of(name_in(evidence.lead)) if self._is_other_entry(claim, evidence) else ()
        for assertion in self._assertions(claim):
            if not holds(assertion.words, owner):
                continue
            grade = opposition(_as_owned(claim, owner, assertion) if owner else claim, assertion)
            place = assertion.place
            if grade and not (place.example or assertion.repeats) and self._is_other_entry(claim, place):
                grade = Grade(grade - 1) if claim.subjects and claim.restriction is Restriction.NONE else Grade.NONE
            yield Clash(claim, assertion, grade)

    def _reaches_out(self, claim: Claim) -> bool:
        if not (claim.subjects or claim.objects or claim.limit or claim.evidence.lead):
            return False
        # Beside "only one ally may help", a bare "no ally may help" can only be meant for one case.
        if not claim.objects and any((subject, claim.predicate) in self._permitted for subject in claim.subjects):
            return False
        return not (self._is_listed(claim.evidence) and self._is_other_entry(claim, claim.evidence))

    def _is_listed(self, place: Evidence | Place) -> bool:
        return any(self._siblings[place.headings[:depth]] >= _CATALOGUE for depth in range(len(place.headings)))

    def _is_other_entry(self, claim: Claim, place: Evidence | Place) -> bool:
        """Whether a place is the entry of a talent, item or monster, other than the one that the claim is about."""
        if isinstance(place, Evidence) and place.origin is Origin.DEVIATION:
            return False
        if self._is_listed(place):
            return name_of(place.headings[-1]) not in claim.subjects
        said = {claim.predicate, *claim.limit, *(thing[-1] for thing in (*claim.subjects, *claim.objects))}
        return bool(place.lead) and said.isdisjoint(name_of(place.lead))

    def _assertions(self, claim: Claim) -> Iterator[Assertion]:
        things = (*claim.subjects, *claim.objects, claim.limit, name_of(claim.evidence.lead))
        keys = {thing[-1] for thing in things if thing} | ALWAYS_TELLING
        for pivot in sorted(pivots(claim)):
            for path, statement, place in self._uses[pivot][:_MOST_USES]:
                if not keys.isdisjoint(statement.words) and not _is_beside(claim.evidence, path, statement, place):
                    places = (at for at, word in enumerate(statement.words) if word == pivot)
                    yield from (Assertion(path, statement, place, at) for at in places)


def _as_owned(claim: Claim, owner: Thing, assertion: Assertion) -> Claim:
    """In an entry, "you" is whoever has it, and "like anyone else" denies whatever sets them apart."""
    if assertion.repeats:
        return replace(claim, subjects=(owner,), objects=())
    return claim if claim.subjects or claim.objects else replace(claim, subjects=(owner,))


def _is_beside(rule: Evidence, path: str, statement: Statement, place: Place) -> bool:
    """What stands beside a rule is its own exception."""
    near = path == rule.span.path and rule.sentence.start - _BESIDE < statement.start < rule.sentence.end + _BESIDE
    return near and (place.headings, place.lead) == (rule.headings, rule.lead)
