"""One phrase kind's LALR parser, run on terminals alone, with every step remembered."""

from typing import NamedTuple

import lark
from lark.parsers.lalr_analysis import Shift

from hollowlint.syntax.readings import OPEN_CLASSES
from hollowlint.syntax.tables import Tables

_END = "$END"
_MOST_SHAPES = 20_000


class Shape(NamedTuple):
    """A parse tree whose leaves are places in a run of terminals."""

    name: str
    first: int
    last: int
    children: tuple["Shape", ...] = ()


class State:
    __slots__ = ("complete", "expected", "following", "open_classes", "stack")

    def __init__(self, stack: tuple[int, ...], expected: frozenset[str], complete: bool) -> None:
        self.stack = stack
        self.expected = expected
        self.open_classes = expected & OPEN_CLASSES
        self.complete = complete
        self.following: dict[str, State | None] = {}


class Automaton:
    """Copying lark's interactive parser for each reading of each token is many times slower than this."""

    def __init__(self, tables: Tables, kind: str) -> None:
        self._tables, self._kind = tables, kind
        self._states: dict[tuple[int, ...], State] = {}
        self._shapes: dict[tuple[str, ...], Shape] = {}
        self.start = self._state((tables.start_states[kind],))
        spellings = [
            (first, *rest) for first, cues in tables.cues.items() for name, rest in cues if name in self.start.expected
        ]
        self.first_words = frozenset(spelling[0] for spelling in spellings)
        self.openings = frozenset(spelling[:2] for spelling in spellings)

    def step(self, state: State, terminal: str) -> State | None:
        if terminal not in state.following:
            stack = self._feed(state.stack, terminal)
            state.following[terminal] = self._state(stack) if stack else None
        return state.following[terminal]

    def shape(self, terminals: tuple[str, ...]) -> Shape:
        """Lark's parse of a run of terminals that ends in a complete state."""
        if terminals not in self._shapes:
            if len(self._shapes) > _MOST_SHAPES:
                self._shapes.clear()
            parser = self._tables.parser.parse_interactive(start=self._kind)
            for place, terminal in enumerate(terminals):
                parser.feed_token(lark.Token(terminal, "", start_pos=place))
            self._shapes[terminals] = _shape_of(parser.feed_token(lark.Token(_END, "")))
        return self._shapes[terminals]

    def _state(self, stack: tuple[int, ...]) -> State:
        if stack not in self._states:
            expected = frozenset(self._tables.states[stack[-1]])
            self._states[stack] = State(stack, expected, self._feed(stack, _END) is not None)
        return self._states[stack]

    def _feed(self, stack: tuple[int, ...], terminal: str) -> tuple[int, ...] | None:
        states = self._tables.states
        while action := states[stack[-1]].get(terminal):
            move, target = action
            if move is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack = (*stack, states[stack[-1]][target.origin.name][1])
            if terminal == _END and stack[-1] == self._tables.end_states[self._kind]:
                return stack
        return None


def _shape_of(node: "lark.Tree[lark.Token] | lark.Token") -> Shape:
    if isinstance(node, lark.Token):
        return Shape(node.type, node.start_pos or 0, node.start_pos or 0)
    children = tuple(_shape_of(child) for child in node.children if getattr(child, "children", True))
    return Shape(str(node.data), children[0].first, children[-1].last, children)
