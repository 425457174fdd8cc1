"""One phrase kind's LALR parser, run on terminals alone, with every step remembered."""

from functools import lru_cache
from sys import intern
from typing import NamedTuple

from hollowlint.syntax.generation import own_name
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


@lru_cache(maxsize=_MOST_SHAPES)
def _leaf(terminal: str, place: int) -> Shape:
    return Shape(intern(own_name(terminal)), place, place)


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
        """The parse tree of a run of terminals that ends in a complete state, as lark would shape it."""
        if terminals not in self._shapes:
            if len(self._shapes) > _MOST_SHAPES:
                self._shapes.clear()
            self._shapes[terminals] = self._reduced(terminals)
        return self._shapes[terminals]

    def _reduced(self, terminals: tuple[str, ...]) -> Shape:
        states, end = self._tables.states, self._tables.end_states[self._kind]
        stack, reductions = list(self.start.stack), self._tables.reductions
        nodes: list[list[Shape]] = []  # for each symbol on the stack, the shapes that it adds to its parent
        for place, terminal in enumerate((*terminals, _END)):
            while stack[-1] != end or terminal != _END:
                action = states[stack[-1]][terminal]
                if action >= 0:
                    stack.append(action)
                    nodes.append([_leaf(terminal, place)])
                    break
                size, origin, name, collapses = reductions[~action]
                parts = [part for node in nodes[len(nodes) - size :] for part in node] if size != 1 else nodes[-1]
                del nodes[len(nodes) - size :], stack[len(stack) - size :]
                is_inlined = not (name and parts) or (collapses and len(parts) == 1)
                nodes.append(parts if is_inlined else [Shape(name, parts[0].first, parts[-1].last, tuple(parts))])
                stack.append(states[stack[-1]][origin])
        return nodes[0][0]

    def _state(self, stack: tuple[int, ...]) -> State:
        if stack not in self._states:
            expected = frozenset(self._tables.states[stack[-1]])
            self._states[stack] = State(stack, expected, self._feed(stack, _END) is not None)
        return self._states[stack]

    def _feed(self, stack: tuple[int, ...], terminal: str) -> tuple[int, ...] | None:
        states = self._tables.states
        while (action := states[stack[-1]].get(terminal)) is not None:
            if action >= 0:
                return (*stack, action)
            size, origin, _, _ = self._tables.reductions[~action]
            stack = stack[: len(stack) - size]
            stack = (*stack, states[stack[-1]][origin])
            if terminal == _END and stack[-1] == self._tables.end_states[self._kind]:
                return stack
        return None
