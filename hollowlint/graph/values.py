"""Finds the statements of one value that differ. Every number has an owner, and siblings never conflict."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from math import log
from typing import NamedTuple

from hollowlint.extract.values.stems import stems_of
from hollowlint.graph.authority import Authority, Standing
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.slots import agree, comparable, same_case, same_role
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Form, Quantity, Role, Voice, Words
from hollowlint.vocabulary.leads import name_in

# A word beside more values than this tells nothing about which one is meant.
_MOST_PER_WORD = 60
_NOTHING: Words = frozenset()


class Tie(IntEnum):
    """What shows two quantities to be one. The higher is the surer."""

    NONE = 0
    WORDING = 1  # the clauses share their telling words
    ROLE = 2  # both give the cap, the starting value or the rate of one thing
    FORMER = 3  # one gives the value that the deviation table replaced with the other
    NAME = 4  # one names the other's owner


@dataclass(slots=True, eq=False)
class Statement:
    quantity: Quantity
    owner: Words  # the named thing whose own value this is, if any
    close: Words  # its clause and owner
    wide: Words  # with its sentence and heading
    heading: Words


class Conflict(NamedTuple):
    suspect: Quantity
    authority: Quantity
    standing: Standing
    agreeing: tuple[Quantity, ...]  # further statements of the authority's value
    tie: Tie
    settled: bool  # False when neither side outranks the other
    note: str = ""


class Values:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        self._authority = graph.view(Authority)
        quantities = graph.facts(Quantity)
        places: dict[Words, set[tuple[str, ...]]] = defaultdict(set)
        for quantity in quantities:
            if quantity.title:
                places[quantity.title].add(quantity.evidence.headings)
        leads = {q.title for q in quantities if q.evidence.origin is Origin.DEFINITION}
        self._fields = {
            title
            for title, found in places.items()
            if len(found) > len({h[:-1] for h in found}) + (0 if title in leads else 1)
        }
        self._statements = [self._statement(quantity) for quantity in quantities]
        counts = Counter(word for statement in self._statements for word in statement.wide | statement.quantity.unit)
        scale = log(max(len(quantities), 50))
        self._weight = {word: 1 - log(count) / scale for word, count in counts.items()}
        self._index: dict[tuple[Form, str], list[Statement]] = defaultdict(list)
        self._former: dict[str, list[Quantity]] = defaultdict(list)
        for statement in self._statements:
            quantity = statement.quantity
            if quantity.voice is Voice.FORMER:
                self._former[quantity.evidence.entry].append(quantity)
            elif quantity.evidence.stance is Stance.RULE:
                for word in statement.close | quantity.unit:
                    self._index[quantity.value.form, word].append(statement)

    def _statement(self, quantity: Quantity) -> Statement:
        evidence = quantity.evidence
        heading = stems_of(name_in(evidence.headings[-1])) if evidence.headings else _NOTHING
        owner = quantity.title
        if evidence.origin is Origin.DEVIATION:
            close = quantity.near | owner | stems_of(evidence.entry)
            return Statement(quantity, _NOTHING, close, close | quantity.around, _NOTHING)
        stat_line = quantity.labelled and not quantity.subject and not owner
        if stat_line or owner in self._fields:
            owner |= heading
        close = quantity.near | owner
        return Statement(quantity, owner, close, close | quantity.around | heading, heading)

    def conflicts(self) -> Iterator[Conflict]:
        for statement in self._statements:
            if _is_suspect(statement.quantity) and (conflict := self._conflict(statement)):
                yield conflict

    def _conflict(self, suspect: Statement) -> Conflict | None:
        quantity = suspect.quantity
        ranked = sorted(((self._likeness(suspect, o), o) for o in self._candidates(suspect)), key=lambda pair: -pair[0])
        tied = [(tie, like, o) for like, o in ranked[:12] if (tie := self._tie(suspect, o, like))]
        if not tied:
            return None
        tie, best, rule = max(tied, key=lambda match: match[:2])
        if agree(rule.quantity.value, quantity.value):
            return None
        for likeness, other in ranked:
            if agree(other.quantity.value, quantity.value) and likeness > best - 0.35:
                return None
        rivals = [
            o
            for t, like, o in tied
            if not agree(o.quantity.value, rule.quantity.value) and (t >= tie and like > best - 0.2)
        ]
        if rivals:
            return None
        agreeing = [
            o.quantity for like, o in ranked if like >= best / 2 and agree(o.quantity.value, rule.quantity.value)
        ]
        entry = next((q.evidence.entry for q in agreeing if q.evidence.entry), "")
        authority = max(agreeing, key=lambda q: self._authority.standing(q.evidence, entry))
        standing, own = (self._authority.standing(q.evidence, entry) for q in (authority, quantity))
        if own > standing and len(agreeing) < 2 or own >= Standing.DEVIATION > standing:
            return None
        settled = standing > own or len(agreeing) > 1
        if not settled and self._graph.order(authority.span) > self._graph.order(quantity.span):
            return None
        others = tuple(q for q in agreeing if q is not authority)
        return Conflict(quantity, authority, standing, others, tie, settled, f"{best:.1f}")

    def _candidates(self, suspect: Statement) -> list[Statement]:
        quantity = suspect.quantity
        found: dict[Statement, None] = {}
        for word in sorted(suspect.close | suspect.heading | quantity.unit):
            sharing = self._index.get((quantity.value.form, word), ())
            if len(sharing) <= _MOST_PER_WORD:
                found.update(dict.fromkeys(sharing))
        return [
            other
            for other in found
            if other.quantity.evidence.sentence != quantity.evidence.sentence
            and comparable(quantity, other.quantity)
            and (same_role(quantity, other.quantity) or agree(quantity.value, other.quantity.value))
            and same_case(suspect.close, other.close)
        ]

    def _likeness(self, one: Statement, other: Statement) -> float:
        """Ranks the candidates for one suspect. Whether the best is good enough is for `_tie` to say."""
        first, second = one.quantity, other.quantity
        units = first.unit | second.unit
        close = (one.close & other.close) - units
        wide = (one.wide & other.wide) - units - close
        marks = (
            bool(first.unit and first.unit == second.unit)
            + (first.role is second.role is not Role.PLAIN)
            + bool(first.rate and second.rate)
        )
        return self._weigh(close) + 0.4 * self._weigh(wide) + 0.3 * marks

    def _weigh(self, words: Words) -> float:
        return sum(sorted(self._weight.get(word, 1) for word in words))

    def _tie(self, suspect: Statement, rule: Statement, likeness: float) -> Tie:
        q, a = suspect.quantity, rule.quantity
        if a.voice is Voice.EXCEPTS or not same_role(q, a) or q.extra != a.extra:
            return Tie.NONE
        if _same_passage(q, a):
            return Tie.NONE
        said = q.near | q.unit
        inherited = not q.subject or q.subject <= rule.wide
        own = suspect.owner and not suspect.owner & (rule.close | a.unit)
        foreign = (q.names & q.subject) - rule.wide - a.unit
        name = rule.owner or a.subject
        if q.evidence.origin is a.evidence.origin is Origin.TABLE:
            return Tie.NONE
        if (
            name
            and name != q.unit
            and (q.unit or q.role is a.role)
            and (a.unit or q.role is a.role)
            and (q.unit or a.unit or q.value.form is not Form.NUMBER or q.role is not Role.PLAIN)
        ):
            called = _names(suspect, rule, name)
            if called and not (foreign - name) and (not own or q.labelled or q.voice is Voice.REPEATS):
                if rule.owner or (name == q.subject and a.names & name):
                    return Tie.NAME
            if rule.owner and (name == suspect.owner or (name == suspect.heading and not suspect.owner)) and inherited:
                return Tie.NAME
        if q.labelled and not a.unit and name and name == q.unit:
            return Tie.NAME
        if q.evidence.stance is not Stance.RULE and q.role not in (Role.COST, Role.LOSS):
            return Tie.NONE
        if foreign or (own and q.voice is not Voice.REPEATS):
            return Tie.NONE
        if rule.owner and not rule.owner <= suspect.wide | q.unit:
            return Tie.NONE
        shared = (suspect.close & rule.close) - q.unit - a.unit
        if a.evidence.entry and (shared or q.unit & a.unit):
            if any(f.value == q.value and comparable(f, a) for f in self._former[a.evidence.entry]):
                return Tie.FORMER
        if (a.names & a.subject) - suspect.wide - q.unit:
            return Tie.NONE
        special = q.role is a.role and q.role in (Role.MAXIMUM, Role.START) or (q.rate and a.rate)
        if special and (shared or (q.unit | a.unit and q.subject <= rule.wide and a.subject <= suspect.wide)):
            return Tie.ROLE
        if len(shared) >= 2 and likeness >= 1.3 or (q.role is a.role is not Role.PLAIN and shared and likeness >= 1.2):
            return Tie.WORDING
        return Tie.NONE


def _is_suspect(quantity: Quantity) -> bool:
    return (
        quantity.voice in (Voice.STATES, Voice.REPEATS)
        and quantity.role is not Role.TOTAL
        and quantity.evidence.stance in (Stance.RULE, Stance.EXAMPLE)
    )


def _same_passage(one: Quantity, other: Quantity) -> bool:
    """Neighbouring sentences and cells give different cases: a writer does not contradict the line above."""
    first, second = one.evidence, other.evidence
    if first.span.path != second.span.path or first.headings != second.headings:
        return False
    if first.origin is second.origin is Origin.TABLE or first.origin is Origin.DEVIATION:
        return True
    return max(first.sentence.start, second.sentence.start) - min(first.sentence.end, second.sentence.end) < 200


def _names(suspect: Statement, rule: Statement, name: Words) -> bool:
    """The name stands whole in the clause, and no word before it makes it another thing ("suppressed pistol")."""
    for phrase in suspect.quantity.phrases:
        if name.issubset(phrase):
            before = phrase[: min(map(phrase.index, name))]
            return rule.wide.issuperset(before[-1:])
    return False
