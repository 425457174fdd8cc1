"""The places in the new draft that still state a value that changed."""

from collections import defaultdict
from collections.abc import Iterator

from hollowlint.errata.changes import Change
from hollowlint.errata.wording import Keys, Wording, is_figure
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Evidence, Fact, Stance
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement, members_of
from hollowlint.model.value import Formula

_CROWDED = 200  # a text that more statements give than this is no one rule


class Leftovers:
    """A place counts if it shares the changed value's slot, or gives the old formula or list."""

    def __init__(self, graph: RuleGraph, wording: Wording) -> None:
        self._graph, self._wording = graph, wording
        self._in_sentence: dict[Span, list[Statement]] = defaultdict(list)
        for said in graph.facts(Statement):
            if said.phrasing:
                self._in_sentence[said.evidence.sentence].append(said)

        self._by_text: dict[Keys, list[Statement]] = defaultdict(list)
        for formula in graph.statements(Formula):
            self._by_text[wording.of(formula.text)].append(formula)
        for listing in graph.facts(Statement):
            if len(members := members_of(listing).members) > 1:
                self._by_text[wording.of(", ".join(member.name for member in members))].append(listing)

    def of(self, change: Change) -> list[Evidence]:
        facts = [*self._rules(change), *(fact for place in change.places for fact in self._values(change, place))]
        changed = {place.sentence for place in change.places}
        found = {fact.evidence.sentence: fact.evidence for fact in facts}
        return [
            each for at, each in found.items() if at not in changed and each.stance in (Stance.RULE, Stance.EXAMPLE)
        ]

    def _rules(self, change: Change) -> Iterator[Fact]:
        subject = self._wording.of(change.subject)
        for other in self._by_text.get(self._wording.of(change.was), ())[:_CROWDED]:
            name = self._wording.of(other.owner_text) if isinstance(other.value, Formula) else ()
            if subject[: len(name)] == name:
                yield other

    def _values(self, change: Change, place: Evidence) -> Iterator[Fact]:
        was = self._figures(change.was)
        for changed in (each for each in self._in_sentence[place.sentence] if each.span.overlaps(place.span)):
            if slot := self._graph.slot_of(changed):
                yield from (other for other in slot.statements if self._figures(other.text) == was)

    def _figures(self, text: str) -> Keys:
        keys = self._wording.of(text)
        return tuple(key.lstrip("+") for key in keys if is_figure(key)) or keys
