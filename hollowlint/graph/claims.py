"""Pairs each claim with the statements that go against it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from hollowlint.graph.assertions import Assertion, holds, meanings
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.meanings import meaning
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.claims import Claim, Place, Restriction, Statement, Statements, Thing
from hollowlint.model.facts import Origin

_MANY = meanings("several multiple many both two three four whole everyone everybody number 2 3 4")
_ANYONE = meanings("any anyone anybody every everyone everybody all whoever each")
_ANY_WAY = meanings("any anywhere anytime anything even wherever whenever")
_CATALOGUE = 12  # a heading with this many siblings is one entry of a list of spells, monsters or the like
_MOST_RIVALS = 3  # a claim that more of the book goes against was never meant to be general
_BESIDE = 300  # characters
_MOST_USES = 400


class Grade(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    PLAIN = 2


class Clash(NamedTuple):
    claim: Claim
    assertion: Assertion
    grade: Grade


def clashes(graph: RuleGraph) -> list[Clash]:
    """The surest clash for each statement, in reading order."""
    book = _Book(graph)
    best: dict[tuple[int, int], Clash] = {}
    for claim in filter(book.is_general, graph.facts(Claim)):
        rivals = {
            one.span: Clash(claim, one, grade) for one in book.assertions(claim) if (grade := book.grade(claim, one))
        }
        for clash in rivals.values() if len(rivals) <= _MOST_RIVALS else ():
            place = graph.order(clash.assertion.span)
            if place not in best or clash.grade > best[place].grade:
                best[place] = clash
    return [best[place] for place in sorted(best)]


class _Book:
    def __init__(self, graph: RuleGraph) -> None:
        files = graph.facts(Statements)
        trails = {place.headings for file in files for place in file.places}
        self._siblings = Counter(
            trail[:-1] for trail in {trail[:end] for trail in trails for end in range(1, len(trail) + 1)}
        )
        self._siblings[()] //= 3  # a book has more chapters than a chapter has sections
        verbs = {claim.predicate for claim in graph.facts(Claim) if self.is_general(claim)}
        self._uses: dict[str, list[tuple[str, Statement, Place]]] = defaultdict(list)
        for file in files:
            for statement in file.statements if file.evidence.origin is not Origin.DEVIATION else ():
                for verb in verbs.intersection(statement.words):
                    self._uses[verb].append((file.span.path, statement, file.places[statement.place]))

    def is_general(self, claim: Claim) -> bool:
        """Whether a claim reaches beyond the entry that it stands in."""
        evidence = claim.evidence
        if not (claim.subjects or claim.objects or claim.limit):
            return False
        if evidence.origin is Origin.DEVIATION:
            return True
        return not self._belongs_elsewhere(claim, evidence.headings, evidence.lead)

    def _belongs_elsewhere(self, claim: Claim, headings: tuple[str, ...], lead: str) -> bool:
        """Whether a place is the entry of a talent, item or monster, other than the one that the claim is about."""
        if any(self._siblings[headings[:depth]] >= _CATALOGUE for depth in range(len(headings))):
            return _name(headings[-1]) not in claim.subjects
        said = {claim.predicate, *claim.limit, *(thing[-1] for thing in (*claim.subjects, *claim.objects))}
        return bool(lead) and said.isdisjoint(_name(lead))

    def assertions(self, claim: Claim) -> Iterator[Assertion]:
        for path, statement, place in self._uses[claim.predicate][:_MOST_USES]:
            # What stands beside a rule is its own exception.
            if (
                path == claim.span.path
                and -_BESIDE < statement.start - claim.evidence.sentence.end < _BESIDE
                and (place.headings, place.lead) == (claim.evidence.headings, claim.evidence.lead)
            ):
                continue
            if not any(holds(statement.words, thing) for thing in (*claim.objects, *claim.subjects, claim.limit[-1:])):
                continue
            for at, word in enumerate(statement.words):
                if word == claim.predicate and (assertion := Assertion(path, statement, place, at)).affirms:
                    yield assertion

    def grade(self, claim: Claim, assertion: Assertion) -> Grade:
        if assertion.excepts:
            return Grade.NONE
        grade = _GRADERS[claim.restriction](claim, assertion)
        place = assertion.place
        overrides = not (place.example or assertion.repeats) and self._belongs_elsewhere(
            claim, place.headings, place.lead
        )
        if grade and overrides:
            return Grade(grade - 1) if claim.subjects and claim.restriction is Restriction.NONE else Grade.NONE
        return grade


@cache
def _name(text: str) -> Thing:
    return tuple(
        meaning(token.norm) for token in tokenize(text) if token.norm.isalnum() and token.norm not in FUNCTION_WORDS
    )


def _has_subject(claim: Claim, assertion: Assertion) -> bool:
    """Whether the claim's subject plays the same part in the assertion."""
    side = assertion.words[: assertion.verb] if claim.passive == assertion.passive else assertion.after
    if claim.passive != assertion.passive and assertion.passive and "by" not in side:
        return False
    return not claim.subjects or any(holds(side, subject) for subject in claim.subjects)


def _names_any(assertion: Assertion, things: tuple[Thing, ...]) -> bool:
    return not things or any(holds(assertion.words, thing) for thing in things)


def _same_case(claim: Claim, assertion: Assertion) -> bool:
    return all(_names_any(assertion, things) for things in (claim.objects, *claim.conditions))


def _against_denial(claim: Claim, assertion: Assertion) -> Grade:
    if not _has_subject(claim, assertion) or not _names_any(assertion, claim.objects):
        return Grade.NONE
    if not _same_case(claim, assertion):
        return Grade.DOUBTFUL if claim.subjects else Grade.NONE
    parts = bool(claim.subjects) + bool(claim.objects) + len(claim.conditions)
    return Grade.PLAIN if parts > 1 or assertion.permits or (claim.absolute and claim.subjects) else Grade.DOUBTFUL


def _against_sole_subject(claim: Claim, assertion: Assertion) -> Grade:
    named = (*assertion.words, *_name(" ".join([*assertion.place.headings, assertion.place.lead])))
    if any(subject[-1] in named for subject in claim.subjects) or not _same_case(claim, assertion):
        return Grade.NONE
    if not _ANYONE.isdisjoint(assertion.before):
        return Grade.PLAIN
    return Grade.DOUBTFUL if assertion.named_subject or assertion.permits else Grade.NONE


def _against_sole_means(claim: Claim, assertion: Assertion) -> Grade:
    if not _has_subject(claim, assertion) or any(word in assertion.words for word in claim.limit):
        return Grade.NONE
    if not _same_case(claim, assertion) or not (claim.subjects or claim.objects):
        return Grade.NONE
    if not _ANY_WAY.isdisjoint(assertion.after):
        return Grade.PLAIN
    return Grade.DOUBTFUL if assertion.permits else Grade.NONE


def _against_sole_one(claim: Claim, assertion: Assertion) -> Grade:
    counted = [at for at, word in enumerate(assertion.words) if word == claim.limit[-1]]
    if any(not _MANY.isdisjoint(assertion.words[max(at - 3, 0) : at]) for at in counted):
        return Grade.PLAIN if _has_subject(claim, assertion) else Grade.DOUBTFUL
    if not claim.subjects and assertion.permits and not _MANY.isdisjoint(assertion.before[-5:]):
        return Grade.PLAIN if _same_case(claim, assertion) else Grade.DOUBTFUL
    return Grade.NONE


_GRADERS = {
    Restriction.NONE: _against_denial,
    Restriction.SUBJECT: _against_sole_subject,
    Restriction.MEANS: _against_sole_means,
    Restriction.COUNT: _against_sole_one,
}
