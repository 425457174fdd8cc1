"""Terms: their aliases, their renames and whether they are live."""

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Rename


class Names:
    def __init__(self, graph: RuleGraph) -> None:
        self._next = {term.key: term.alias_of for term in graph.definitions if term.alias_of}
        self._next |= {key_of(rename.old): key_of(rename.new) for rename in graph.facts(Rename)}

    def current(self, key: str) -> str:
        """The key that a term goes by today, through abbreviations and renames."""
        seen = {key}
        while (following := self._next.get(key, key)) not in seen:
            seen.add(key := following)
        return key
