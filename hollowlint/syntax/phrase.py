"""What a grammar recognised."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.model.facts import Evidence
from hollowlint.model.sentence import Sentence
from hollowlint.model.source import Span
from hollowlint.model.tokens import Token
from hollowlint.syntax.automaton import Shape

_new = tuple.__new__  # twice as quick as a named tuple's own constructor


class Phrase(NamedTuple):
    """Tokens `start:end` of a sentence, under the name of a rule, an alias or a terminal."""

    name: str
    sentence: Sentence
    start: int
    end: int
    children: tuple["Phrase", ...] = ()

    @staticmethod
    def of(shape: Shape, sentence: Sentence, bounds: tuple[int, ...]) -> "Phrase":
        """`bounds` gives the token that each terminal of the shape starts at, and the one after the last."""
        name, first, last, children = shape
        parts = []
        for child in children:  # most are leaves, which are not worth a call
            if child[3]:
                parts.append(Phrase.of(child, sentence, bounds))
            else:
                parts.append(_new(Phrase, (child[0], sentence, bounds[child[1]], bounds[child[1] + 1], ())))
        return _new(Phrase, (name, sentence, bounds[first], bounds[last + 1], tuple(parts)))

    def all(self, *names: str) -> Iterator["Phrase"]:
        """The outermost parts with one of these names, left to right."""
        for child in self.children:
            if child.name in names:
                yield child
            elif child.children:
                yield from child.all(*names)

    def first(self, *names: str) -> "Phrase | None":
        return next(self.all(*names), None)

    def one(self, *names: str) -> "Phrase":
        """A part that the grammar guarantees."""
        return next(self.all(*names))

    @property
    def tokens(self) -> Sequence[Token]:
        return self.sentence.tokens[self.start : self.end]

    @property
    def text(self) -> str:
        return self.sentence.text(self.start, self.end)

    @property
    def key(self) -> str:
        return self.sentence.key(self.start, self.end)

    @property
    def span(self) -> Span:
        return self.sentence.span(self.start, self.end)

    @property
    def evidence(self) -> Evidence:
        return self.sentence.evidence(self.start, self.end)
