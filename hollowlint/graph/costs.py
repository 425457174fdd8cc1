"""Costs that rise step by step, from ladders, tables and multiples."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.graph.named_numbers import stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Profile, Rank, RisingCost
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
    is_table: bool = False
    is_running_total: bool = False

    def prices(self, ranks: Sequence[int]) -> tuple[float, ...]:
        """Empty unless it has them all."""
        return tuple(self.steps[rank] for rank in ranks) if all(rank in self.steps for rank in ranks) else ()

    def totals(self, ranks: Sequence[int]) -> Iterator[float]:
        """What some ranks may cost together. A table may give the cost of leaving a rank, or a running total."""
        for shift in (0, 1) if ranks[0] == 1 else (0, -1) if self.is_table else (0,):
            if prices := self.prices([rank + shift for rank in ranks]):
                yield sum(prices)
        if self.is_running_total and ranks[-1] in self.steps:
            yield self.steps[ranks[-1]] - self.steps.get(ranks[0] - 1, 0)


class Costs:
    def __init__(self, graph: RuleGraph) -> None:
        multiples = [
            Tariff(stems(cost.unit), {rank: cost.factor * rank for rank in range(1, _HIGHEST_RANK)}, cost.span, _RANKS)
            for cost in graph.facts(RisingCost)
        ]
        self._tariffs = [each for each in (*_ladders(graph), *_columns(graph), *multiples) if len(each.steps) > 2]
        self._ranks = {rank.key: rank for rank in reversed(graph.facts(Rank))}

    def in_unit(self, unit: str) -> list[Tariff]:
        """A tariff that names no unit is taken to be in an abbreviated one, such as XP."""
        return [each for each in self._tariffs if each.unit & stems(unit) or (not each.unit and len(unit) < 4)]

    def rank_of(self, key: str) -> Rank | None:
        return self._ranks.get(key)


def _ladders(graph: RuleGraph) -> list[Tariff]:
    ladders: dict[object, Tariff] = {}
    for quantity in graph.facts(Quantity):
        evidence = quantity.evidence
        if quantity.unit and evidence.stance is Stance.RULE and evidence.origin is not Origin.TABLE:
            ranks = [word.partition("#")[2] for word in quantity.near if "#" in word]
            if len(ranks) == 1 and ranks[0].isdecimal():
                words = quantity.near | {word.partition("#")[0] for word in quantity.near}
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
                column = Tariff(unit, {}, cell.span, stems(row.kind), is_table=True, is_running_total=running)
                columns.setdefault(key, column).steps.setdefault(int(rank), cell.value)
    return list(columns.values())
