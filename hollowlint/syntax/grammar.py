"""Finds islands of a grammar in a sentence. A token may have several readings, and each is followed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import lark
from lark.parsers.lalr_analysis import Shift

from hollowlint.model.sentence import Sentence
from hollowlint.syntax.phrase import Phrase
from hollowlint.syntax.readings import Reading, open_readings
from hollowlint.syntax.tables import Tables, load_tables

# Bounds the work from each starting token, so that a huge sentence costs linear time.
_MOST_STEPS = 1500

_Stack = tuple[int, ...]
_Path = tuple[tuple[str, int, int], ...]
Tags = Mapping[int, Sequence[Reading]]


class Grammar:
    """One file of grammars/, loaded on first use.

    The file names its start rules in lines of the form `// Phrases: a, b`. Its terminals are alternatives of
    lower-case words or word sequences, or are declared: TERM, NAME, CONTENT, a TokenKind, or one given in `tags`.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _tables(self) -> Tables:
        return load_tables(self._name)

    def cued(self, sentence: Sentence, *terminals: str) -> bool:
        """Whether a word that opens one of these terminals is in the sentence: a cheap test before `find`."""
        openers = self._tables.openers
        return any(not openers[terminal].isdisjoint(sentence.words) for terminal in terminals)

    def words(self, terminal: str) -> frozenset[str]:
        """The first word of each of a terminal's spellings."""
        return self._tables.openers[terminal]

    def find(self, kind: str, sentence: Sentence, tags: Tags | None = None) -> Iterator[Phrase]:
        """The longest phrases of one kind, left to right, without overlap."""
        search = _Search(self._tables, kind, sentence, tags or {})
        index = 0
        while index < len(sentence.tokens):
            phrase = search.longest(index)
            if phrase:
                yield phrase
            index = phrase.end if phrase else index + 1

    def match(self, kind: str, sentence: Sentence, at: int = 0, tags: Tags | None = None) -> Phrase | None:
        """The longest phrase of one kind that starts at a given token."""
        return _Search(self._tables, kind, sentence, tags or {}).longest(at)


class _Search:
    """Walks lark's tables with bare state stacks, and has lark build a tree only for the reading that wins."""

    def __init__(self, tables: Tables, kind: str, sentence: Sentence, tags: Tags) -> None:
        self._tables, self._kind, self._sentence, self._tags = tables, kind, sentence, tags
        self._known: dict[int, list[Reading]] = {}

    def longest(self, start: int) -> Phrase | None:
        best: _Path = ()
        best_end = start
        seen: set[tuple[int, _Stack]] = set()
        states = self._tables.states
        pending: list[tuple[int, _Stack, _Path]] = [(start, (self._tables.start_states[self._kind],), ())]
        while pending and len(seen) < _MOST_STEPS:
            index, stack, path = pending.pop()
            if (index, stack) in seen:
                continue
            seen.add((index, stack))
            expected = states[stack[-1]]
            if index > best_end and "$END" in expected and self._feed(stack, "$END"):
                best, best_end = path, index
            # Reversed, so that of two equally long readings the earlier is popped first and wins.
            for terminal, end in reversed(self._readings(index)):
                if terminal in expected and (after := self._feed(stack, terminal)):
                    pending.append((end, after, (*path, (terminal, index, end))))
        return self._build(best) if best else None

    def _readings(self, index: int) -> list[Reading]:
        """The caller's tags, then the grammar's own words, then open classes."""
        readings = self._known.get(index)
        if readings is None:
            tokens = self._sentence.tokens
            readings = self._known[index] = list(self._tags.get(index, ()))
            if index < len(tokens):
                for terminal, rest in self._tables.cues.get(tokens[index].norm, ()):
                    end = index + 1 + len(rest)
                    if not rest or tuple([token.norm for token in tokens[index + 1 : end]]) == rest:
                        readings.append((terminal, end))
                readings += open_readings(self._sentence, index)
        return readings

    def _feed(self, stack: _Stack, terminal: str) -> _Stack | None:
        states = self._tables.states
        while action := states[stack[-1]].get(terminal):
            move, target = action
            if move is Shift:
                return (*stack, target)
            stack = stack[: len(stack) - len(target.expansion)]
            stack = (*stack, states[stack[-1]][target.origin.name][1])
            if terminal == "$END" and stack[-1] == self._tables.end_states[self._kind]:
                return stack
        return None

    def _build(self, path: _Path) -> Phrase:
        parser = self._tables.parser.parse_interactive(start=self._kind)
        for terminal, start, end in path:
            parser.feed_token(lark.Token(terminal, "", start_pos=start, end_pos=end))
        return self._phrase(parser.feed_token(lark.Token("$END", "")))

    def _phrase(self, node: "lark.Tree[lark.Token] | lark.Token") -> Phrase:
        if isinstance(node, lark.Token):
            return Phrase(node.type, self._sentence, node.start_pos or 0, node.end_pos or 0)
        children = tuple([self._phrase(child) for child in node.children if getattr(child, "children", True)])
        return Phrase(str(node.data), self._sentence, children[0].start, children[-1].end, children)
