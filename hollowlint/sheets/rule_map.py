"""Which entries replace what, and which chapters carry them."""

from collections import defaultdict
from typing import NamedTuple

from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.deviations import Entry, Home, Relation
from hollowlint.sheets.contents import QUICK_REFERENCE_ROLE


class MapRow(NamedTuple):
    entry: str
    dead: list[str]  # the rules that it renames or retires
    replaces: list[int]  # chapters of the base book
    homes: dict[int, bool]  # chapters of the manuscript, and whether each only repeats it


def rule_map(graph: RuleGraph) -> list[MapRow]:
    dead, pointers = defaultdict(list), defaultdict(list)
    for rule in graph.view(Names).dead_rules():
        dead[rule.source.entry].append(rule.name)
    for home in graph.facts(Home):
        pointers[home.evidence.entry, home.relation].append(home)
    return [
        MapRow(
            entry.title,
            dead[entry.title],
            sorted({home.chapter for home in pointers[entry.title, Relation.REPLACES]}),
            {home.chapter: home.role == QUICK_REFERENCE_ROLE for home in pointers[entry.title, Relation.DEFINED_IN]},
        )
        for entry in graph.facts(Entry)
    ]
