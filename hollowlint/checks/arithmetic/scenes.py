"""Each sentence of an example, with what came before it."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Figure, Working

_MEMORY = 24  # sentences


class Moment(NamedTuple):
    now: Working
    earlier: list[Working]  # in the same file, nearest first

    @property
    def paragraph(self) -> list[Working]:
        return [working for working in self.earlier if working.paragraph == self.now.paragraph]

    @property
    def scene(self) -> list[Working]:
        return [working for working in self.earlier if working.scene == self.now.scene]


def moments(graph: RuleGraph) -> list[Moment]:
    found = []
    for _, group in groupby(graph.facts(Working), key=lambda working: working.span.path):
        workings = list(group)
        for place, working in enumerate(workings):
            if working.figures:
                found.append(Moment(working, workings[max(place - _MEMORY, 0) : place][::-1]))
    return found


def figures_in(workings: list[Working]) -> Iterator[Figure]:
    """Nearest first."""
    return (figure for working in workings for figure in reversed(working.figures))
