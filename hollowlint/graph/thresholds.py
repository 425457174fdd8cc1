"""Prose that quotes a row of a threshold table: "at 5 Wounds you take −1"."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Quantity, Role, Value, Voice, Words


def misplaced_thresholds(graph: RuleGraph) -> Iterator[tuple[Quantity, Quantity]]:
    """Each threshold with the cell that gives its bonus or penalty, where no such cell's row holds it."""
    cells: dict[tuple[Words, Value], list[tuple[Value, Quantity]]] = defaultdict(list)
    prose = []
    for quantity in graph.facts(Quantity):
        if quantity.row and quantity.signed:
            cells[quantity.row.unit, quantity.value].append((quantity.row.value, quantity))
        elif quantity.evidence.origin is not Origin.TABLE and quantity.evidence.stance is Stance.RULE:
            prose.append(quantity)
    for _, group in groupby(prose, lambda quantity: quantity.evidence.sentence):
        said = [quantity for quantity in group if quantity.voice in (Voice.STATES, Voice.REPEATS)]
        thresholds = [q for q in said if q.role is Role.THRESHOLD and q.unit and not q.signed and not q.title]
        effects = [quantity for quantity in said if quantity.signed]
        if len(thresholds) != len(effects):
            continue
        for threshold, effect in zip(thresholds, effects, strict=True):
            rows = cells.get((threshold.unit, effect.value), [])
            if rows and not any(row.low <= threshold.value.low <= row.high for row, _ in rows):
                yield threshold, rows[0][1]
