"""How much of a book the checks can compare."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


@dataclass(frozen=True)
class Tally(Fact):
    """The rule sentences of one file or one entry, by whether a check compares anything in them."""

    checked: int
    unchecked: tuple[tuple[int, int], ...]  # offsets


class Grade(StrEnum):
    CHECKED = "checked"
    PARTLY = "partly checked"
    NOT_UNDERSTOOD = "not understood"


class Shortfall(NamedTuple):
    span: Span
    reason: str = ""  # empty for a sentence that gave no fact


class Coverage(NamedTuple):
    """Of an entry, or of a file with an empty `title`."""

    title: str
    span: Span
    checked: int
    shortfalls: tuple[Shortfall, ...]

    @property
    def grade(self) -> Grade:
        if self.checked:
            return Grade.PARTLY if self.shortfalls else Grade.CHECKED
        return Grade.NOT_UNDERSTOOD if self.shortfalls or self.title else Grade.CHECKED
