"""Finds the statements of one value that differ, and settles which to believe."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from math import log
from typing import NamedTuple

from hollowlint.graph.authority import Authority, Standing
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.slots import agree, comparable, same_case, same_role
from hollowlint.graph.statements import Statement, statements_of
from hollowlint.graph.ties import Tie, is_cell, tie_between
from hollowlint.language.tokens import key_of
from hollowlint.model.facts import Stance
from hollowlint.model.values import Form, Quantity, Role, Value, Voice, Words

# A unit or word beside more values than this tells little about which one is meant.
_CROWDED = 60
_SMALL_BOOK = 1000  # values
# How nearly a statement that agrees with the suspect must match it to excuse it, or a third value to muddy it.
_EXCUSING_MARGIN = 0.35
_RIVAL_MARGIN = 0.2


class Conflict(NamedTuple):
    suspect: Quantity
    authority: Quantity
    standing: Standing
    agreeing: tuple[Quantity, ...]  # further statements of the authority's value
    sure: bool  # False when only a likeness of wording joins the two
    settled: bool  # False when neither side outranks the other
    note: str = ""


class Values:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        self._statements = statements_of(graph.facts(Quantity))
        self._by_word: dict[tuple[Form, str], list[Statement]] = defaultdict(list)
        self._by_unit: Counter[tuple[Form, Words | Role]] = Counter()
        self._named: dict[tuple[Form, str], list[Statement]] = defaultdict(list)
        self._replaced: dict[str, list[Quantity]] = defaultdict(list)
        self._slots: dict[tuple[object, ...], Counter[Value]] = defaultdict(Counter)
        self._frequency: Counter[str] = Counter()
        for statement in self._statements:
            self._index(statement)

    def _index(self, statement: Statement) -> None:
        quantity = statement.quantity
        form = quantity.value.form
        words = statement.close | quantity.unit
        self._frequency.update(words)
        self._by_unit[form, quantity.unit or quantity.role] += 1
        if quantity.voice is Voice.FORMER:
            if statement.in_table:
                self._replaced[quantity.evidence.entry].append(quantity)
        elif quantity.evidence.stance is Stance.RULE:
            if quantity.voice is not Voice.EXCEPTS:
                self._slots[_slot(quantity)][quantity.value] += 1
            for word in words:
                self._by_word[form, word].append(statement)
            for word in words if statement.in_table else sorted(statement.owner)[:1]:
                self._named[form, word].append(statement)

    def conflicts(self) -> Iterator[Conflict]:
        suspects = (statement for statement in self._statements if _is_suspect(statement.quantity))
        found = [conflict for suspect in suspects if (conflict := self._conflict(suspect))]
        dissent = defaultdict(set)
        for conflict in found:
            dissent[conflict.authority.span].add(conflict.suspect.value)
        # Where the book gives many other values, the attribute varies and the authority is only one case of it.
        # So too where a whole column differs from a ladder: it is another ladder.
        cells = Counter(
            (c.suspect.evidence.headings, c.authority.evidence.sentence) for c in found if is_cell(c.suspect)
        )
        for conflict in found:
            if cells[conflict.suspect.evidence.headings, conflict.authority.evidence.sentence] > 1:
                continue
            if len(dissent[conflict.authority.span]) <= (2 if conflict.standing >= Standing.DEVIATION else 1):
                yield conflict

    def _conflict(self, suspect: Statement) -> Conflict | None:
        quantity = suspect.quantity
        crowded = (
            bool(quantity.catalogued) or self._by_unit[quantity.value.form, quantity.unit or quantity.role] > _CROWDED
        )
        candidates = self._candidates(suspect, self._named if crowded else self._by_word)
        ties = {other: tie for other in candidates if (tie := self._tie(suspect, other, crowded))}
        if all(agree(other.quantity.value, quantity.value) for other in ties):
            return None
        likeness = {
            other: self._likeness(suspect, other) for other in candidates + self._candidates(suspect, self._by_word)
        }
        rule = max(ties, key=lambda other: (ties[other], likeness[other]))
        best, value = likeness[rule], rule.quantity.value
        for other, like in likeness.items():
            beside = (
                other.quantity.evidence.sentence == rule.quantity.evidence.sentence
                and other.quantity.role is quantity.role
            )
            excusing = like > best - _EXCUSING_MARGIN * (2 if beside else 1) or ties.get(other, 0) >= ties[rule]
            if excusing and agree(other.quantity.value, quantity.value):
                return None
            other_name = ties[rule] is Tie.NAME and not other.owner <= rule.owner and not quantity.bracketed
            rival = ties.get(other, 0) >= ties[rule] and (like > best - _RIVAL_MARGIN or other_name) and not beside
            if rival and not agree(other.quantity.value, value):
                return None
        agreeing = [
            o.quantity
            for o, like in likeness.items()
            if (o in ties or like >= max(best * 0.7, 0.9)) and agree(o.quantity.value, value)
        ]
        return self._settle(quantity, agreeing, ties[rule], best)

    def _settle(self, suspect: Quantity, agreeing: list[Quantity], tie: Tie, best: float) -> Conflict | None:
        """None when the suspect is the one to believe: the other side is reported when its turn comes."""
        entry = next((quantity.evidence.entry for quantity in agreeing if quantity.evidence.entry), "")
        standing_of = partial(self._graph.view(Authority).standing, entry=entry)
        authority = max(agreeing, key=lambda quantity: standing_of(quantity.evidence))
        standing, own = standing_of(authority.evidence), standing_of(suspect.evidence)
        if own >= standing and own >= Standing.DEVIATION or (own > standing and len(agreeing) < 2):
            return None
        settled = standing > own or len(agreeing) > 1
        if not settled and self._graph.order(authority.span) > self._graph.order(suspect.span):
            return None
        others = tuple(quantity for quantity in agreeing if quantity is not authority)
        # Chance likenesses grow with the square of a book's size.
        sure = tie >= Tie.FORMER or standing >= Standing.DEVIATION or len(self._statements) <= _SMALL_BOOK
        return Conflict(
            suspect,
            authority,
            standing,
            others,
            sure,
            settled,
            f" {tie.name} {best:.1f} {suspect.role.name}/{authority.role.name} +{len(others)}"
            if __import__("os").environ.get("VDEBUG")
            else "",
        )

    def _candidates(self, suspect: Statement, index: dict[tuple[Form, str], list[Statement]]) -> list[Statement]:
        quantity = suspect.quantity
        found: dict[Statement, None] = {}
        for word in sorted(suspect.close | suspect.heading | quantity.unit):
            sharing = index.get((quantity.value.form, word), ())
            if len(sharing) <= _CROWDED:
                found.update(dict.fromkeys(sharing))
        return [
            other
            for other in found
            if comparable(quantity, other.quantity)
            and other.quantity.evidence.sentence != quantity.evidence.sentence
            and (same_role(quantity, other.quantity) or agree(quantity.value, other.quantity.value))
            and same_case(suspect.cases, other.cases)
        ]

    def _tie(self, suspect: Statement, other: Statement, crowded: bool) -> Tie:
        replaced = self._replaced.get(other.quantity.evidence.entry, ())
        slot = self._slots[_slot(other.quantity)]
        sole = _slot(suspect.quantity) == _slot(other.quantity) and len(slot) <= 2 and slot[suspect.quantity.value] <= 1
        return tie_between(
            suspect,
            other,
            replaced,
            crowded,
            sole and bool(other.quantity.unit),
            partial(self._likeness, suspect, other),
        )

    def _likeness(self, one: Statement, other: Statement) -> float:
        """Shared words, the rarer the heavier: about 1 for a word that only these two use."""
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
        scale = log(max(len(self._statements), 100))
        return sum(sorted(1 - log(max(self._frequency[word], 2)) / scale for word in words))


def _slot(quantity: Quantity) -> tuple[object, ...]:
    role = Role.PLAIN if quantity.rate else quantity.role
    unit = key_of(quantity.attribute) if role is Role.HOLDING else quantity.unit
    return quantity.value.form, unit, role, quantity.rate, quantity.labelled


def _is_suspect(quantity: Quantity) -> bool:
    """A catalogue entry's values are its own, unless it cites another thing's or claims to repeat a rule."""
    return (
        quantity.voice in (Voice.STATES, Voice.REPEATS)
        and quantity.role is not Role.TOTAL
        and quantity.evidence.stance in (Stance.RULE, Stance.EXAMPLE)
        and bool(not quantity.catalogued or quantity.phrases)
    )
