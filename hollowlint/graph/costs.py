"""Costs that rise step by step, from ladders, tables and multiples."""

from typing import NamedTuple

from hollowlint.graph.named_numbers import stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Profile, RisingCost
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.source import Span
from hollowlint.model.values import Quantity

_HIGHEST_RANK = 20
_RANKS = stems("rank level dot step")


class Tariff(NamedTuple):
    unit: frozenset[str]  # stems; empty if the book does not say
    steps: dict[float, float]  # the cost of reaching each rank
    span: Span
    words: frozenset[str]  # the stems of what it is about
    is_running_total: bool = False


def tariffs(graph: RuleGraph) -> list[Tariff]:
    found = [*_ladders(graph), *_columns(graph)]
    for cost in graph.facts(RisingCost):
        found.append(
            Tariff(stems(cost.unit), {rank: cost.factor * rank for rank in range(1, _HIGHEST_RANK)}, cost.span, _RANKS)
        )
    return [tariff for tariff in found if len(tariff.steps) > 2]


def _ladders(graph: RuleGraph) -> list[Tariff]:
    ladders: dict[object, Tariff] = {}
    for quantity in graph.facts(Quantity):
        evidence = quantity.evidence
        if quantity.unit and evidence.stance is Stance.RULE and evidence.origin is not Origin.TABLE:
            ranks = [word.partition("#")[2] for word in quantity.near if "#" in word]
            if len(ranks) == 1 and ranks[0].isdecimal():
                words = quantity.near | quantity.around | {word.partition("#")[0] for word in quantity.near}
                key = evidence.sentence, quantity.unit, quantity.subject
                ladder = ladders.setdefault(key, Tariff(quantity.unit, {}, evidence.sentence, words))
                ladder.steps.setdefault(int(ranks[0]), quantity.value.low)
    return list(ladders.values())


def _columns(graph: RuleGraph) -> list[Tariff]:
    columns: dict[object, Tariff] = {}
    for row in graph.facts(Profile):
        rank = row.name.rpartition(" ")[2]  # "3", "Rank 3" or "2 to 3"
        if row.is_row and rank.isdecimal() and len(rank) < 3:
            for cell in (cell for cell in row.figures if cell.label != row.kind):
                key = row.span.path, row.evidence.headings, row.kind, cell.label
                unit = stems(cell.unit or cell.label)
                running = not stems(cell.label).isdisjoint(stems("total cumulative"))
                column = Tariff(unit, {}, cell.span, stems(row.kind), running)
                columns.setdefault(key, column).steps.setdefault(int(rank), cell.value)
    return list(columns.values())
