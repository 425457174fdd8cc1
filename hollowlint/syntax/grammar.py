"""Finds islands of a grammar in a sentence. A token may have several readings, and each is followed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.syntax.automaton import Automaton, Shape, State
from hollowlint.syntax.phrase import Phrase
from hollowlint.syntax.readings import Reading, open_readings
from hollowlint.syntax.tables import Tables, load_tables

# Bounds the work from each starting token, so that a huge sentence costs linear time.
_MOST_STEPS = 1500

Tags = Mapping[int, Sequence[Reading]]


class Grammar:
    """One file of grammars/, loaded on first use.

    The file names its start rules in lines of the form `// Phrases: a, b`. Its terminals are alternatives of
    lower-case words or word sequences, or are declared: TERM, NAME, CONTENT, a TokenKind, or one given in `tags`.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._automata: dict[str, Automaton] = {}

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

    def telling_words(self, *terminals: str) -> frozenset[str]:
        """The longest word of each spelling: a better gate than `cued` for cues that open with "it" or "the"."""
        spellings = ((name, (first, *rest)) for first, cues in self._tables.cues.items() for name, rest in cues)
        return frozenset(max(spelling, key=len) for name, spelling in spellings if name in terminals)

    def find(self, kind: str, sentence: Sentence, tags: Tags | None = None) -> Iterator[Phrase]:
        """The longest phrases of one kind, left to right, without overlap."""
        search = self._search(kind, sentence, tags)
        covered = 0
        for index in search.possible_starts():
            if index >= covered and (phrase := search.longest(index)):
                covered = phrase.end
                yield phrase

    def match(self, kind: str, sentence: Sentence, at: int = 0, tags: Tags | None = None) -> Phrase | None:
        """The longest phrase of one kind that starts at a given token."""
        return self._search(kind, sentence, tags).longest(at)

    def _search(self, kind: str, sentence: Sentence, tags: Tags | None) -> "_Search":
        if kind not in self._automata:
            self._automata[kind] = Automaton(self._tables, kind)
        return _Search(self._tables, self._automata[kind], sentence, tags or {})


class _Search:
    def __init__(self, tables: Tables, automaton: Automaton, sentence: Sentence, tags: Tags) -> None:
        self._cues, self._automaton, self._sentence, self._tags = tables.cues, automaton, sentence, tags
        self._known: dict[int, list[Reading]] = {}

    def possible_starts(self) -> list[int]:
        expected, first_words = self._automaton.start.expected, self._automaton.first_words
        tokens = self._sentence.tokens
        starts = {index for index, token in enumerate(tokens) if token.norm in first_words or token.kind in expected}
        if "CONTENT" in expected:
            starts.update(
                index
                for index, token in enumerate(tokens)
                if token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS
            )
        if "NAME" in expected:
            starts.update(index for index, token in enumerate(tokens) if token.text[0].isupper())
        if "TERM" in expected:
            starts.update(term.start for term in self._sentence.terms)
        starts.update(index for index, tagged in self._tags.items() if any(tag in expected for tag, _ in tagged))
        return sorted(starts)

    def longest(self, start: int) -> Phrase | None:
        best: tuple[Reading, ...] = ()
        best_end = start
        seen: set[tuple[int, State]] = set()
        pending: list[tuple[int, State, tuple[Reading, ...]]] = [(start, self._automaton.start, ())]
        while pending and len(seen) < _MOST_STEPS:
            index, state, path = pending.pop()
            if (index, state) in seen:
                continue
            seen.add((index, state))
            if state.complete and index > best_end:
                best, best_end = path, index
            # Reversed, so that of two equally long readings the earlier is popped first and wins.
            for reading in reversed(self._readings(index)):
                if reading[0] in state.expected and (after := self._automaton.step(state, reading[0])):
                    pending.append((reading[1], after, (*path, reading)))
        if not best:
            return None
        terminals, ends = zip(*best, strict=True)
        return self._phrase(self._automaton.shape(terminals), (start, *ends))

    def _readings(self, index: int) -> list[Reading]:
        """The caller's tags, then the grammar's own words, then open classes."""
        readings = self._known.get(index)
        if readings is None:
            tokens = self._sentence.tokens
            readings = self._known[index] = list(self._tags.get(index, ()))
            if index < len(tokens):
                for terminal, rest in self._cues.get(tokens[index].norm, ()):
                    end = index + 1 + len(rest)
                    if not rest or tuple([token.norm for token in tokens[index + 1 : end]]) == rest:
                        readings.append((terminal, end))
                readings += open_readings(self._sentence, index)
        return readings

    def _phrase(self, shape: Shape, bounds: tuple[int, ...]) -> Phrase:
        name, first, last, children = shape
        parts = tuple([self._phrase(child, bounds) for child in children]) if children else ()
        return Phrase(name, self._sentence, bounds[first], bounds[last + 1], parts)
