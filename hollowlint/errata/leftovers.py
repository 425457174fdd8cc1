"""The places in the new draft that still state a value that changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hollowlint.errata.changes import Change
from hollowlint.errata.wording import Keys, Wording, is_figure
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.slots import comparable, same_role
from hollowlint.model.facts import Evidence, Fact, Origin, Stance
from hollowlint.model.findings import Finding
from hollowlint.model.formulas import Formula
from hollowlint.model.lists import Enumeration
from hollowlint.model.source import Span
from hollowlint.model.values import Quantity, Voice

_Rule = Quantity | Formula | Enumeration


class Leftovers:
    """A place counts if a check sets it against the changed one, or if it names the same owner or rule."""

    def __init__(self, graph: RuleGraph, findings: Iterable[Finding], wording: Wording) -> None:
        self._wording = wording
        self._at: dict[Span, list[Quantity]] = defaultdict(list)
        self._by_value: dict[Keys, list[_Rule]] = defaultdict(list)
        for quantity in graph.facts(Quantity):
            self._at[quantity.evidence.sentence].append(quantity)
            if quantity.voice in (Voice.STATES, Voice.REPEATS):
                self._by_value[_figures(wording.of(quantity.text))].append(quantity)
        for formula in graph.facts(Formula):
            self._by_value[wording.of(formula.text)].append(formula)
        for listing in graph.facts(Enumeration):
            self._by_value[wording.of(", ".join(member.name for member in listing.members))].append(listing)
        self._disputes: dict[Span, set[Span]] = defaultdict(set)
        for finding in findings:
            for side in finding.related:
                self._disputes[finding.span].add(side.span)
                self._disputes[side.span].add(finding.span)

    def of(self, change: Change) -> tuple[Evidence, ...]:
        found = {fact.evidence.sentence: fact.evidence for place in change.places for fact in self._of(change, place)}
        return tuple(
            evidence for sentence, evidence in found.items() if all(sentence != p.sentence for p in change.places)
        )

    def _of(self, change: Change, place: Evidence) -> Iterator[Fact]:
        was = self._wording.of(change.was)
        changed = next((each for each in self._at[place.sentence] if each.span.overlaps(place.span)), None)
        for other in (*self._by_value.get(was, ()), *self._by_value.get(_figures(was), ())):
            if other.evidence.stance not in (Stance.RULE, Stance.EXAMPLE):
                continue
            if isinstance(other, Quantity):
                if changed and (other.span in self._disputes[changed.span] or self._restates(other, changed)):
                    yield other
            elif isinstance(other, Enumeration) or change.subject.lower().startswith(other.name.lower()):
                yield other

    def _restates(self, other: Quantity, changed: Quantity) -> bool:
        if not comparable(other, changed) or not same_role(other, changed):
            return False
        if changed.evidence.origin is Origin.TABLE:
            is_sibling = other.evidence.origin is Origin.TABLE and other.evidence.headings == changed.evidence.headings
            same_column = other.evidence.origin is not Origin.TABLE or other.attribute == changed.attribute
            names_it = bool(changed.title) and changed.title <= other.near | other.title
            return names_it and same_column and not is_sibling and not other.extra
        alike = (other.near, other.title, other.catalogued) == (changed.near, changed.title, changed.catalogued)
        return alike and len(changed.near - changed.title) > 1


def _figures(keys: Keys) -> Keys:
    return tuple(key.lstrip("+") for key in keys if is_figure(key)) or keys
