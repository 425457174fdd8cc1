"""A table printed twice, once in its chapter and once in a summary."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from hollowlint.graph.authority import Authority
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Quantity, Words

_FEWEST_AGREEING = 2
_AGREEING_PER_DISSENT = 3
# Rows that recur more often than this belong to a family of parallel tables, such as one for each class.
_MOST_COPIES = 3

_Place = tuple[str, tuple[str, ...]]


def differing_cells(graph: RuleGraph) -> Iterator[tuple[Quantity, Quantity]]:
    """Each cell of a copy with the original's, where the two tables agree nearly everywhere else."""
    cells: dict[tuple[Words, str, Words], dict[_Place, list[Quantity]]] = defaultdict(lambda: defaultdict(list))
    for quantity in graph.facts(Quantity):
        evidence = quantity.evidence
        if evidence.origin is Origin.TABLE and evidence.stance is Stance.RULE and quantity.title:
            slot = (quantity.title, quantity.attribute.lower(), quantity.unit)
            cells[slot][evidence.span.path, evidence.headings].append(quantity)
    shared: dict[tuple[_Place, _Place], list[tuple[Quantity, Quantity]]] = defaultdict(list)
    for copies in cells.values():
        if len(copies) <= _MOST_COPIES:
            for here, there in combinations(copies, 2):
                if len(copies[here]) == len(copies[there]) == 1:
                    shared[here, there].append((copies[here][0], copies[there][0]))
    standing = graph.view(Authority).standing
    for pairs in shared.values():
        differing = [(first, second) for first, second in pairs if first.value != second.value]
        if len(pairs) - len(differing) >= max(_FEWEST_AGREEING, _AGREEING_PER_DISSENT * len(differing) - 1):
            for first, second in differing:
                yield (first, second) if standing(first.evidence) < standing(second.evidence) else (second, first)
