"""The places in the new draft that still state a value that changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hollowlint.errata.changes import Change
from hollowlint.errata.wording import Keys, Wording, is_figure
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.slots import comparable, same_role
from hollowlint.model.facts import Evidence, Fact, Origin, Stance
from hollowlint.model.findings import Finding
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement, members_of
from hollowlint.model.value import Formula
from hollowlint.model.values import Quantity, Voice

_CROWDED = 200  # a word beside more statements of one number than this names no one thing


class Leftovers:
    """A place counts if a check sets it against the changed one, or if it names the same owner or rule."""

    def __init__(self, graph: RuleGraph, findings: Iterable[Finding], wording: Wording) -> None:
        self._wording = wording
        self._in_sentence: dict[Span, list[Quantity]] = defaultdict(list)
        self._by_word: dict[tuple[Keys, str], list[Quantity]] = defaultdict(list)
        for quantity in graph.facts(Quantity):
            self._in_sentence[quantity.evidence.sentence].append(quantity)
            for word in quantity.near | quantity.title if quantity.voice in (Voice.STATES, Voice.REPEATS) else ():
                self._by_word[self._figures(quantity.text), word].append(quantity)

        self._by_text: dict[Keys, list[Statement]] = defaultdict(list)
        for formula in graph.statements(Formula):
            self._by_text[wording.of(formula.text)].append(formula)
        for listing in graph.facts(Statement):
            if len(members := members_of(listing).members) > 1:
                self._by_text[wording.of(", ".join(member.name for member in members))].append(listing)

        at = {quantity.span: quantity for quantity in graph.facts(Quantity)}
        self._disputes: dict[Span, list[Quantity]] = defaultdict(list)
        for finding in findings:
            for side, _ in finding.related:
                if finding.span in at and side in at:
                    self._disputes[finding.span].append(at[side])
                    self._disputes[side].append(at[finding.span])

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
            yield from (other for other in self._disputes[changed.span] if self._figures(other.text) == was)
            words = sorted(changed.title if changed.evidence.origin is Origin.TABLE else changed.near)
            others = min((self._by_word.get((was, word), []) for word in words), key=len, default=[])
            if len(others) <= _CROWDED:
                yield from (other for other in others if _restates(other, changed))

    def _figures(self, text: str) -> Keys:
        keys = self._wording.of(text)
        return tuple(key.lstrip("+") for key in keys if is_figure(key)) or keys


def _restates(other: Quantity, changed: Quantity) -> bool:
    if not comparable(other, changed) or not same_role(other, changed) or other.extra != changed.extra:
        return False
    if changed.evidence.origin is not Origin.TABLE:
        alike = (other.near, other.title, other.catalogued) == (changed.near, changed.title, changed.catalogued)
        return alike and not changed.catalogued and len(changed.near - changed.title) > 1
    if other.evidence.origin is not Origin.TABLE:
        return changed.title <= other.near | other.title
    # Each class or creature may have a table of its own, with the same rows and columns.
    is_sibling = len(other.evidence.headings) == len(changed.evidence.headings) and other.span.path == changed.span.path
    return (other.title, other.attribute) == (changed.title, changed.attribute) and not is_sibling
