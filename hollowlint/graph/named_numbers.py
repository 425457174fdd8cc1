"""The numbers that a book's tables and rules attach to a name, for examples that give only the name."""

from collections import defaultdict
from functools import cache, cached_property

from hollowlint.graph.names import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, stem
from hollowlint.model.examples import Profile, Rate
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Form, Quantity, Role
from hollowlint.sections.leads import name_in

_WORTHS = (Role.GAIN, Role.LOSS, Role.COST)
_NEVER_NAMES = FUNCTION_WORDS - {"can", "might", "will"}
_MOST_MATCHES = 6
_MOST_RULES = 50


def stems(key: str) -> frozenset[str]:
    return frozenset(stem(word) for word in key.split() if word not in _NEVER_NAMES)


class NamedNumbers:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        self._names = graph.view(Names)
        self._by_name: dict[str, list[Profile]] = defaultdict(list)
        self._by_word: dict[str, list[Profile]] = defaultdict(list)
        self.effects, self.rates = cache(self._effects), cache(self._worths)
        for profile in graph.facts(Profile):
            key = key_of(name_in(profile.name).partition(",")[0])
            if key[:1].isalpha():
                self._by_name[key].append(profile)
                for word in set(key_of(profile.name).split()) - FUNCTION_WORDS:
                    self._by_word[word].append(profile)

    def profiles(self, key: str) -> list[Profile]:
        """The rows and stat blocks named by the longest run of a key's words."""
        parts = self._names.current(key).split()
        for size in range(len(parts), 0, -1):
            for start in range(len(parts) - size, -1, -1):
                if found := self._by_name.get(" ".join(parts[start : start + size])):
                    return found[:_MOST_MATCHES]
        return []

    def alike(self, key: str) -> list[Profile]:
        """Those whose names share a word with it: "a suit of leather" may be Leather Armour."""
        return [profile for word in key.split() for profile in self._by_word.get(word, ())[:_MOST_MATCHES]]

    def _worths(self, key: str) -> list[Rate]:
        """What one of a thing is worth: "+2 per Threat", "a Graze costs 2 Stamina"."""
        stated = [rate for word in sorted(stems(key)) for rate in self._rates.get(word, ())[:_MOST_RULES]]
        return stated + [_as_rate(each) for each in self.effects(key) if each.role in _WORTHS and not each.rate]

    def _effects(self, key: str) -> list[Quantity]:
        """The numbers in the rules that are about a name."""
        wanted = stems(self._names.current(key))
        found = self._rules.get(min(wanted, default=""), ())
        return [each for each in found if wanted <= each.title or wanted <= each.subject][:_MOST_RULES]

    def prices(self, key: str, unit: str) -> list[float]:
        """The flat amounts of a unit that go with a name."""
        wanted = stems(unit)
        rules = [rule for rule in self.effects(key) if rule.unit & wanted]
        cells = [
            cell for row in self.profiles(key) for cell in row.figures if stems(f"{cell.unit} {cell.label}") & wanted
        ]
        flat = [rule.value.low for rule in rules if not any("#" in word for word in rule.near)]
        return (
            flat
            + [cell.value for cell in cells]
            + [rate.amount for rate in self.rates(key) if rate.per and rate.unit & wanted]
        )

    @cached_property
    def _quantities(self) -> list[Quantity]:
        return [
            quantity
            for quantity in self._graph.facts(Quantity)
            if quantity.evidence.stance is Stance.RULE and quantity.value.form in (Form.NUMBER, Form.PERCENT)
        ]

    @cached_property
    def _rules(self) -> dict[str, list[Quantity]]:
        index = defaultdict(list)
        for quantity in self._quantities:
            if quantity.evidence.origin is not Origin.TABLE or not quantity.labelled:
                for word in quantity.title | quantity.subject:
                    index[word].append(quantity)
        return index

    @cached_property
    def _rates(self) -> dict[str, list[Rate]]:
        index = defaultdict(list)
        for rate in (*self._graph.facts(Rate), *(_as_rate(each) for each in self._quantities if each.rate)):
            for word in rate.per:
                index[word].append(rate)
        return index


def _as_rate(quantity: Quantity) -> Rate:
    """The thing of "repairing Armour costs 5 per point" is its subject."""
    per = quantity.subject if quantity.rate == "point" else stems(quantity.rate)
    return Rate(quantity.evidence, quantity.value.low, quantity.unit, per)
