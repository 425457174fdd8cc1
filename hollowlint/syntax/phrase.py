"""What a grammar recognised."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.model.facts import Evidence
from hollowlint.model.sentence import Sentence
from hollowlint.model.source import Span
from hollowlint.model.tokens import Token
from hollowlint.syntax.automaton import Shape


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
        parts = tuple([Phrase.of(child, sentence, bounds) for child in children]) if children else ()
        return tuple.__new__(Phrase, (name, sentence, bounds[first], bounds[last + 1], parts))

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
