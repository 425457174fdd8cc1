"""How much of a book the checks can compare."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span

Offsets = tuple[int, int]


@dataclass(frozen=True)
class Tally(Fact):
    """The rule sentences of one file or one entry, by how much of each a check compares."""

    checked: int
    unchecked: tuple[Offsets, ...]  # nothing in them is compared
    partial: tuple[tuple[Offsets, tuple[str, ...]], ...] = ()  # of an entry, with the words that are left
    prose: tuple[Offsets, ...] = ()  # of an entry: they hold nothing that a program could compare


class Grade(StrEnum):
    CHECKED = "checked"
    PARTLY = "partly checked"
    NOT_UNDERSTOOD = "not understood"
    FOR_A_READER = "needs a reader"


class Shortfall(NamedTuple):
    span: Span
    reason: str = ""  # empty for a sentence
    left: tuple[str, ...] = ()  # the words that are not compared, where others in the sentence are


class Coverage(NamedTuple):
    """Of an entry, or of a file with an empty `title`."""

    title: str
    span: Span
    checked: int
    shortfalls: tuple[Shortfall, ...]
    prose: tuple[Span, ...] = ()

    @property
    def grade(self) -> Grade:
        if not self.shortfalls:
            return Grade.CHECKED if self.checked or not self.title else Grade.FOR_A_READER
        is_begun = self.checked or any(shortfall.left for shortfall in self.shortfalls)
        return Grade.PARTLY if is_begun else Grade.NOT_UNDERSTOOD
