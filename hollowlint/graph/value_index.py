"""Finds the statements that might give the same value as another, without comparing every pair."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from math import log

from hollowlint.graph.distinctions import compared_elsewhere
from hollowlint.graph.slots import agree, comparable, same_case, same_role
from hollowlint.graph.statements import Statement
from hollowlint.graph.ties import Pair
from hollowlint.language.tokens import key_of
from hollowlint.model.facts import Stance
from hollowlint.model.values import Form, Quantity, Role, Value, Voice, Words

# A unit or word beside more values than this tells little about which one is meant.
_CROWDED = 60
_RARE = 8

_ByWord = dict[tuple[Form, str], list[Statement]]


class ValueIndex:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._by_word: _ByWord = defaultdict(list)
        self._by_owner: dict[str, dict[Words, list[Statement]]] = defaultdict(lambda: defaultdict(list))
        self._in_table: _ByWord = defaultdict(list)
        self._by_unit: Counter[tuple[Form, Words | Role]] = Counter()
        self._by_slot: dict[tuple[object, ...], Counter[Value]] = defaultdict(Counter)
        self._replaced: dict[str, list[Quantity]] = defaultdict(list)
        self._frequency: Counter[str] = Counter()
        self._scale = log(max(len(statements), 100))
        for statement in statements:
            self._add(statement)

    def _add(self, statement: Statement) -> None:
        quantity = statement.quantity
        form = quantity.value.form
        words = statement.close | quantity.unit
        self._frequency.update(words)
        self._by_unit[form, quantity.unit or quantity.role] += 1
        if quantity.voice is Voice.FORMER:
            if statement.in_table and not statement.cases:
                self._replaced[quantity.evidence.entry].append(quantity)
        elif quantity.evidence.stance is Stance.RULE:
            if quantity.voice is not Voice.EXCEPTS:
                self._by_slot[_slot(quantity)][quantity.value] += 1
            for word in words:
                self._by_word[form, word].append(statement)
            if statement.in_table:
                for word in quantity.unit or statement.close:
                    self._in_table[form, word].append(statement)
            elif statement.owner:
                self._by_owner[min(statement.owner)][statement.owner].append(statement)

    def pairs(self, suspect: Statement) -> list[Pair]:
        """Where the unit is all over the book, only a name or the deviation table can tie two values."""
        quantity = suspect.quantity
        uses = self._by_unit[quantity.value.form, quantity.unit or quantity.role]
        crowded = bool(quantity.catalogued) or uses > _CROWDED
        found = self._cited(suspect) if crowded else _sharing_a_word(suspect, self._by_word)
        return [
            Pair(
                suspect,
                rule,
                self._replaced.get(rule.quantity.evidence.entry, ()),
                crowded,
                self._is_sole(quantity, rule.quantity),
                uses <= _RARE and bool(quantity.unit) and quantity.unit == rule.quantity.unit,
                partial(self._unanimous, suspect, rule),
                partial(self.likeness, suspect, rule),
            )
            for rule in _fitting(suspect, [rule for rule in found if not compared_elsewhere(suspect, rule)])
        ]

    def like(self, suspect: Statement) -> list[Statement]:
        return _fitting(suspect, _sharing_a_word(suspect, self._by_word))

    def _cited(self, suspect: Statement) -> list[Statement]:
        """The deviation table's statements, and those whose owner the suspect names."""
        quantity = suspect.quantity
        found = _sharing_a_word(suspect, self._in_table) if self._in_table else []
        if not quantity.catalogued or quantity.bracketed or quantity.voice is Voice.REPEATS:
            words = suspect.close | suspect.heading | quantity.unit
            for word in sorted(word for word in words if word in self._by_owner):
                found += [
                    s for owner, owned in self._by_owner[word].items() if owner <= words for s in owned[:_CROWDED]
                ]
        return found

    def likeness(self, one: Statement, other: Statement) -> float:
        """Shared words, the rarer the heavier, and a little for the same unit, verb or rate."""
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

    def _unanimous(self, suspect: Statement, rule: Statement) -> bool:
        said, ruled = suspect.quantity, rule.quantity
        same_unit = said.unit & ruled.unit or (said.unit and said.unit <= ruled.subject)
        if not (same_unit or said.value.dice or (suspect.quantity.signed and rule.quantity.signed)):
            return False
        for word in (suspect.close & rule.close) - said.unit - ruled.unit:
            others = [
                other.quantity
                for other in _fitting(suspect, self._by_word[said.value.form, word][:_CROWDED])
                if other.quantity.voice is not Voice.EXCEPTS and (other.quantity.unit or not ruled.unit)
            ]
            sections = {(other.span.path, other.evidence.headings) for other in others}
            if len(sections) > 1 and all(agree(other.value, ruled.value) for other in others):
                return True
        return False

    def has_modifier(self, suspect: Statement, rule: Statement) -> bool:
        """The suspect names something whose own bonus makes up the difference: "a Duelist's saber deals 4"."""
        said, ruled = suspect.quantity, rule.quantity
        difference = abs(said.value.low - ruled.value.low)
        return any(
            other.quantity.value.low == difference
            and (other.quantity.signed or other.quantity.extra or other.quantity.role in (Role.GAIN, Role.LOSS))
            and (not other.quantity.unit or other.quantity.unit & (said.unit | ruled.unit))
            and (
                word in other.owner | other.quantity.names | other.heading
                or other.quantity.evidence.sentence == said.evidence.sentence
            )
            for word in suspect.wide - rule.wide - said.unit - suspect.heading
            for other in self._by_word.get((said.value.form, word), [])[:_CROWDED]
        )

    def _weigh(self, words: Words) -> float:
        # Sorted, so that rounding does not follow the hash seed.
        return sum(sorted(1 - log(max(self._frequency[word], 2)) / self._scale for word in words))

    def _is_sole(self, said: Quantity, ruled: Quantity) -> bool:
        if not ruled.unit or (slot := _slot(ruled)) != _slot(said):
            return False
        return len(self._by_slot[slot]) <= 2 and self._by_slot[slot][said.value] <= 1


def _slot(quantity: Quantity) -> tuple[object, ...]:
    role = Role.PLAIN if quantity.rate else quantity.role
    unit = key_of(quantity.attribute) if role is Role.HOLDING else quantity.unit
    return quantity.value.form, unit, role, quantity.rate, quantity.labelled


def _sharing_a_word(suspect: Statement, index: _ByWord) -> list[Statement]:
    quantity = suspect.quantity
    found: dict[Statement, None] = {}
    for word in sorted(suspect.close | suspect.heading | quantity.unit):
        sharing = index.get((quantity.value.form, word), ())
        if len(sharing) <= _CROWDED:
            found.update(dict.fromkeys(sharing))
    return list(found)


def _fitting(suspect: Statement, found: list[Statement]) -> list[Statement]:
    quantity = suspect.quantity
    return [
        other
        for other in found
        if comparable(quantity, other.quantity)
        and other.quantity.evidence.sentence != quantity.evidence.sentence
        and (same_role(quantity, other.quantity) or agree(quantity.value, other.quantity.value))
        and same_case(suspect.cases, other.cases)
    ]
