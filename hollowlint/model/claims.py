"""What the book forbids or restricts, and the clauses that may go against it. Words are stems throughout."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from hollowlint.model.facts import Fact

Thing = tuple[str, ...]  # a noun and the words before it


class Restriction(Enum):
    NONE = auto()  # "ghouls cannot swim"
    SUBJECT = auto()  # "only ghouls can swim"
    MEANS = auto()  # "a curse can be lifted only at a shrine"
    ALWAYS = auto()  # "a fumble always fails"
    NEED = auto()  # "every rite requires a sacrifice"
    COUNT = auto()  # "only one ally can help"


@dataclass(frozen=True)
class Claim(Fact):
    """A denial, or a permission that denies everything outside its restriction."""

    text: str
    subjects: tuple[Thing, ...]  # any one of them; none for "you" or "nobody"
    predicate: str  # empty for "is open only to", which covers buying, taking and using
    objects: tuple[Thing, ...]  # any one of them
    restriction: Restriction
    limit: Thing  # the means, or what is counted
    conditions: tuple[tuple[Thing, ...], ...]  # one of each: "at night or in fog", "while armoured"
    absolute: bool  # "never", "no one", "only": more than a plain "does not"
    passive: bool  # its subject is what the verb is done to
    universal: bool  # "never" or "only" holds everywhere, where "cannot" may be about the occasion at hand


class Statement(NamedTuple):
    """A sentence that asserts something. It is a tuple of plain values, as a book has thousands."""

    start: int
    end: int
    words: tuple[str, ...]  # one for each token: a stem, or a function word or mark as it is
    names: int  # bit n is set where token n is capitalised
    place: int  # its index in `Statements.places`


class Place(NamedTuple):
    headings: tuple[str, ...]
    lead: str
    example: bool


@dataclass(frozen=True)
class Statements(Fact):
    """The statements of one file, in order."""

    statements: tuple[Statement, ...]
    places: tuple[Place, ...]
