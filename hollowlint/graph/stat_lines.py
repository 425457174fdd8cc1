"""Stat lines against the book's own look-up tables."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, permutations
from typing import NamedTuple

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.slots import agree
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Quantity, Words
from hollowlint.statements.values.stems import case_word

_FEWEST_AGREEING = 2
_AGREEING_PER_DISSENT = 3
_MOST_STATS = 12


class Lookup(NamedTuple):
    key: Quantity  # the stat that picks the row
    stated: Quantity
    cell: Quantity


def failed_lookups(graph: RuleGraph) -> Iterator[Lookup]:
    """Only where other stat lines show that the table binds them, by agreeing with it."""
    cells: dict[tuple[Words, Words], list[Quantity]] = defaultdict(list)
    stated = []
    for quantity in graph.facts(Quantity):
        if quantity.evidence.origin is Origin.TABLE and quantity.labelled:
            cells[quantity.title, quantity.unit].append(quantity)
        elif quantity.evidence.stance is Stance.RULE and quantity.unit:
            stated.append(quantity)
    by_column: dict[tuple[Words, Words], list[Lookup]] = defaultdict(list)
    for _, in_sentence in groupby(stated, lambda quantity: quantity.evidence.sentence):
        # A second figure in one unit is a variant: "XP 5,900, or 7,200 in its lair".
        stats = {quantity.unit: quantity for quantity in reversed(list(in_sentence)[:_MOST_STATS])}
        for key, value in permutations(stats.values(), 2):
            rows = key.labelled and cells.get((frozenset({case_word(key.attribute, key.value.low)}), value.unit))
            if rows and len(rows) == 1 and rows[0].value.form is value.value.form:
                by_column[key.unit, value.unit].append(Lookup(key, value, rows[0]))
    for lookups in by_column.values():
        failed = [lookup for lookup in lookups if not agree(lookup.stated.value, lookup.cell.value)]
        if len(lookups) - len(failed) >= max(_FEWEST_AGREEING, _AGREEING_PER_DISSENT * len(failed) - 1):
            yield from failed
