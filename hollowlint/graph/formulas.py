"""A book's formulas, by the name of what they give."""

from collections import defaultdict
from functools import cache

from hollowlint.graph.authority import Authority
from hollowlint.graph.names import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.formulas import Formula

_FILLERS = words("score rating rank value stat skill attribute total check roll test pool base starting maximum max")
_MODIFIERS = words("modifier mod bonus")
_TOO_GENERAL = words("point bonus modifier cost time level rate limit number die speed class threshold")
_SHORTEST_PREFIX = 3


class Formulas:
    def __init__(self, graph: RuleGraph) -> None:
        self._names = graph.view(Names)
        self.plain, self.same, self.giving = cache(self._plain), cache(self._same), cache(self._giving)
        authority = graph.view(Authority)
        self.by_name: dict[str, list[Formula]] = defaultdict(list)  # the authority first
        for formula in sorted(graph.facts(Formula), key=lambda formula: -authority.standing(formula.evidence)):
            self.by_name[self.plain(key_of(formula.name))].append(formula)
        short_forms = defaultdict(set)
        for name in self.by_name:
            if len(parts := name.split()) > 1:
                short_forms["".join(part[0] for part in parts)].add(name)
                short_forms[parts[-1]].add(name)
        self._short_forms = {
            short: full.pop() for short, full in short_forms.items() if len(full) == 1 and short not in _TOO_GENERAL
        }

    def _plain(self, key: str) -> str:
        """A name as the book now has it, in full, without words such as "score"."""
        parts = self._names.current(key).split()
        kept = [part for part in parts if part not in _FILLERS] or parts
        if len(kept) > 1 and kept[-1] in _MODIFIERS:
            return f"{self._names.current(' '.join(kept[:-1]))} modifier"
        return self._names.current(" ".join(kept))

    def _giving(self, key: str) -> list[Formula]:
        """The formulas for a name, which may be cut to its initials or its last word."""
        name = self.plain(key)
        found = self.by_name.get(name) or self.by_name.get(self._short_forms.get(name, ""), [])
        return [formula for formula in found if formula.named]

    def _same(self, first: str, second: str) -> bool:
        """Whether two keys name one thing, as "STR" and "Strength score" do."""
        short, long = sorted((self.plain(first), self.plain(second)), key=len)
        if " " in long:
            return short in (long, "".join(part[0] for part in long.split()))
        return short == long or (len(short) >= _SHORTEST_PREFIX and long.startswith(short))
