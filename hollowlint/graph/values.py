"""Finds the statements of one value that differ, and settles which to believe."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hollowlint.graph.authority import Authority
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.slots import agree
from hollowlint.graph.statements import Statement, statements_of
from hollowlint.graph.ties import Tie, tie_of
from hollowlint.graph.value_index import ValueIndex
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.source import Span
from hollowlint.model.statements import Standing
from hollowlint.model.values import Quantity, Role, Voice
from hollowlint.statements.values.cues import MEASURES

# Chance likenesses grow with the square of a book's size, so past this many values a likeness is only a note.
_SMALL_BOOK = 1000
# How nearly a statement that agrees with the suspect must match it to excuse it, or a third value to muddy it.
_EXCUSING_MARGIN = 0.35
_RIVAL_MARGIN = 0.2
_SUPPORTING_LIKENESS = 0.9


class Conflict(NamedTuple):
    suspect: Quantity
    authority: Quantity
    standing: Standing
    agreeing: tuple[Quantity, ...]  # further statements of the authority's value
    tie: Tie
    sure: bool
    settled: bool  # False when neither side outranks the other


class Values:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        self._statements = statements_of(graph.facts(Quantity))
        self._index = ValueIndex(self._statements)

    def conflicts(self) -> Iterator[Conflict]:
        suspects = (statement for statement in self._statements if _is_suspect(statement.quantity))
        found = [conflict for suspect in suspects if (conflict := self._conflict(suspect))]
        # Two sides of equal standing each accuse the other: keep the later, or the one that authority settles.
        ranked = sorted(found, key=lambda conflict: conflict.settled)
        return _isolated(list({_sides(c): c for c in ranked}.values()))

    def _conflict(self, suspect: Statement) -> Conflict | None:
        ties = {pair.rule: tie for pair in self._index.pairs(suspect) if (tie := tie_of(pair))}
        if all(agree(other.quantity.value, suspect.quantity.value) for other in ties):
            return None
        likeness = {other: self._index.likeness(suspect, other) for other in (*ties, *self._index.like(suspect))}
        rule = max(ties, key=lambda other: (ties[other], likeness[other]))
        for other, like in likeness.items():
            if _casts_doubt(suspect, rule, other, ties[rule], ties.get(other, Tie.NONE), likeness[rule] - like):
                return None
        if not suspect.quantity.value.dice and self._index.has_modifier(suspect, rule):
            return None
        enough = max(likeness[rule] * 0.7, _SUPPORTING_LIKENESS)
        agreeing = [
            other.quantity
            for other, like in likeness.items()
            if (other in ties or like >= enough) and agree(other.quantity.value, rule.quantity.value)
        ]
        return self._settle(suspect.quantity, agreeing, ties[rule])

    def _settle(self, suspect: Quantity, agreeing: list[Quantity], tie: Tie) -> Conflict | None:
        """None when the suspect is the one to believe: the other side is reported when its turn comes."""
        entry = next((quantity.evidence.entry for quantity in (suspect, *agreeing) if quantity.evidence.entry), "")
        standing_of = partial(self._graph.view(Authority).standing, entry=entry)
        authority = max(agreeing, key=lambda quantity: standing_of(quantity.evidence))
        standing, own = standing_of(authority.evidence), standing_of(suspect.evidence)
        outvoted = len(agreeing) > 1 and own < Standing.DEVIATION
        # To call a thing by name is to cite its own entry.
        cites = tie is Tie.NAME and own <= Standing.DEFINITION and suspect.evidence.origin is not Origin.TABLE
        settled = standing > own or outvoted or cites
        if not settled and own >= Standing.HOME and (own > standing or own >= Standing.DEVIATION):
            return None
        sure = tie >= Tie.FORMER or standing >= Standing.DEVIATION or len(self._statements) <= _SMALL_BOOK
        sure &= settled or _plainly_one_thing(suspect, authority)
        others = tuple(quantity for quantity in agreeing if quantity is not authority)
        return Conflict(suspect, authority, standing, others, tie, sure, settled)


def _plainly_one_thing(one: Quantity, other: Quantity) -> bool:
    """With no authority to settle it, both sides must name what they count, and neither have a subject of its own."""
    named = ((one.unit | one.near) & (other.unit | other.near)) - MEASURES
    strangers = one.subject and other.subject and not (one.subject & other.near or other.subject & one.near)
    return bool(named) and bool(one.unit) == bool(other.unit) and not strangers


def _sides(conflict: Conflict) -> frozenset[Span]:
    return frozenset((conflict.suspect.evidence.sentence, conflict.authority.evidence.sentence))


def _is_suspect(quantity: Quantity) -> bool:
    """A catalogue entry's values are its own, unless it cites another thing's or claims to repeat a rule."""
    return (
        quantity.voice in (Voice.STATES, Voice.REPEATS)
        and quantity.role is not Role.TOTAL
        and quantity.evidence.stance in (Stance.RULE, Stance.EXAMPLE)
        and bool(not quantity.catalogued or quantity.phrases)
    )


def _casts_doubt(suspect: Statement, rule: Statement, other: Statement, tie: Tie, its_tie: Tie, behind: float) -> bool:
    """Whether the suspect might as well be repeating `other`, whose likeness is `behind` the rule's."""
    said, ruled, third = suspect.quantity, rule.quantity, other.quantity
    beside = third.evidence.sentence == ruled.evidence.sentence and third.role is said.role
    if agree(third.value, said.value):
        margin = 2 * _EXCUSING_MARGIN if beside else 0 if tie is Tie.NAME else _EXCUSING_MARGIN
        return (other.in_table and its_tie > Tie.NONE) or its_tie >= min(tie, Tie.ROLE) or behind < margin
    if agree(third.value, ruled.value) or its_tie < tie or beside:
        return False
    names_two_things = tie is Tie.NAME and not other.owner <= rule.owner and not said.bracketed
    return names_two_things or behind < _RIVAL_MARGIN


def _isolated(conflicts: list[Conflict]) -> Iterator[Conflict]:
    """A slip stands alone. Many other values mean that the attribute varies, and a whole column, another ladder."""
    dissent = defaultdict(set)
    columns: Counter[object] = Counter()
    for suspect, authority, *_ in conflicts:
        dissent[authority.span].add(suspect.value)
        if suspect.evidence.origin is Origin.TABLE:
            columns[suspect.evidence.headings, authority.evidence.sentence] += 1
    overruled = {conflict.suspect.span: conflict.standing for conflict in conflicts if conflict.settled}
    for conflict in conflicts:
        suspect, authority = conflict.suspect, conflict.authority
        if authority.span in overruled and (not conflict.settled or overruled[authority.span] > conflict.standing):
            continue
        tolerated = 2 if conflict.standing >= Standing.DEVIATION else 1
        in_column = columns[suspect.evidence.headings, authority.evidence.sentence]
        if len(dissent[authority.span]) <= tolerated and in_column <= 1:
            yield conflict
