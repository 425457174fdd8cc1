"""One phrase kind's LALR parser, run on terminals alone, with every step remembered."""

from typing import NamedTuple

from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift

from hollowlint.syntax.readings import OPEN_CLASSES
from hollowlint.syntax.tables import Tables, own_name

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
        """The parse tree of a run of terminals that ends in a complete state, as lark would shape it."""
        if terminals not in self._shapes:
            if len(self._shapes) > _MOST_SHAPES:
                self._shapes.clear()
            self._shapes[terminals] = self._reduced(terminals)
        return self._shapes[terminals]

    def _reduced(self, terminals: tuple[str, ...]) -> Shape:
        states, end = self._tables.states, self._tables.end_states[self._kind]
        stack = list(self.start.stack)
        nodes: list[list[Shape]] = []  # for each symbol on the stack, the shapes that it adds to its parent
        for place, terminal in enumerate((*terminals, _END)):
            while stack[-1] != end or terminal != _END:
                move, target = states[stack[-1]][terminal]
                if move is Shift:
                    stack.append(target)
                    nodes.append([Shape(own_name(terminal), place, place)])
                    break
                size, origin, name, collapses = _reduction(target)
                parts = [part for node in nodes[len(nodes) - size :] for part in node] if size != 1 else nodes[-1]
                del nodes[len(nodes) - size :], stack[len(stack) - size :]
                is_inlined = not (name and parts) or (collapses and len(parts) == 1)
                nodes.append(parts if is_inlined else [Shape(name, parts[0].first, parts[-1].last, tuple(parts))])
                stack.append(states[stack[-1]][origin][1])
        return nodes[0][0]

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


_reductions: dict[int, tuple[int, str, str, bool]] = {}


def _reduction(rule: Rule) -> tuple[int, str, str, bool]:
    """A rule's length, its symbol, its name in a tree if it has one, and whether a lone child stands for it."""
    if id(rule) not in _reductions:  # lark's rules are slow to hash, and its tables are kept for good
        name = own_name(rule.alias or rule.origin.name)
        shown = "" if rule.origin.name.startswith("_") and not rule.alias else name
        _reductions[id(rule)] = len(rule.expansion), rule.origin.name, shown, rule.options.expand1 and not rule.alias
    return _reductions[id(rule)]
