"""A parsed sentence. Every `start` and `end` is an index into its tokens."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.tokens import Dice
from hollowlint.model.value import Number


class Case(NamedTuple):
    """A numbered case: "Tier 2", "the second circle". The label of a bare ordinal is empty."""

    label: str
    number: float


class Noun(NamedTuple):
    """A noun phrase: "each guard's heavy Tier 2 pike of ash"."""

    start: int
    end: int
    determiner: str  # "each"; for a pronoun, the pronoun
    name: tuple[int, int]  # "heavy Tier 2 pike"; for a pronoun, the pronoun
    key: str  # "heavy pike": the name's key without its cases; empty for a pronoun
    marked: bool = False  # its last word is in bold, or has a capital that English alone would not give it
    cases: tuple[Case, ...] = ()
    possessor: "Noun | None" = None  # "each guard"
    of: "Noun | None" = None  # "ash"

    @property
    def head(self) -> str:
        return self.key.rpartition(" ")[2]

    @property
    def is_pronoun(self) -> bool:
        return not self.key and not self.cases


class Bound(StrEnum):
    """What the words before a number make of it. Named as in numbers.lark."""

    EXACT = "exact"
    MOST = "most"
    LEAST = "least"
    ABOVE = "above"
    BELOW = "below"
    ROUGHLY = "roughly"
    ONLY = "only"
    USUAL = "usual"  # "the usual 3" repeats a rule
    REPLACED = "replaced"  # "rather than 3", "down from 3"


class Amount(NamedTuple):
    """A value with its bound, unit and rate: "up to 3 extra Boon dice per round"."""

    start: int
    end: int
    figure: tuple[int, int]  # the value alone
    value: Number | Dice  # a duration is in seconds
    bound: Bound = Bound.EXACT
    unit: Noun | None = None  # a currency's sign is a unit too
    rate: Noun | None = None
    extra: bool = False  # on top of something else: "2 more"
    signed: bool = False


class Argument(NamedTuple):
    """A noun phrase, an amount, or both: "Guard 13", "a maximum of 4". Or neither, as in "to hit"."""

    start: int
    end: int
    noun: Noun | None = None
    amount: Amount | None = None
    preposition: str = ""  # shared along a series: "with a knife or a club"
    act: str = ""  # the stem of an infinitive, gerund or participle before it: "to add", "moving", "spent on"
    joint: str = ""  # what ties it to the one before: ",", "and", "or", "/", "then", "+" and so on
    bracket: tuple["Clause", ...] = ()  # a bracket straight after it

    @property
    def is_bare(self) -> bool:
        return not (self.preposition or self.act)


class Verb(NamedTuple):
    """A finite verb with its helpers: "can never be charmed"."""

    start: int
    end: int
    stem: str  # of the main verb; "be", "have" or "do" where that is the only one
    modal: str = ""  # "can", "must" or "will"
    negated: bool = False
    passive: bool = False
    past: bool = False
    adverbs: frozenset[str] = frozenset()


class Link(StrEnum):
    """How a clause hangs on its sentence. Named as in clauses.lark."""

    MAIN = "main"
    CONDITION = "condition"  # "if", "when", "while", "until"
    EXCEPTION = "exception"  # "unless", "except"
    CONTRAST = "contrast"  # "but", "although"
    RESULT = "result"  # "so"
    REASON = "reason"  # "because"
    RELATIVE = "relative"  # "who", "which", "that"
    EXPANSION = "expansion"  # after a colon or a dash


class Clause(NamedTuple):
    """A label, a stat line or a heading is a clause with no verb, and all its arguments are `after`."""

    start: int
    end: int
    link: Link
    before: tuple[Argument, ...]
    verb: Verb | None
    after: tuple[Argument, ...]
    subjects: tuple[Argument, ...] = ()  # its own, or those that it shares with the clause before
    relative: "Clause | None" = None  # narrows the subject: "a hunter who has iron"
    departs: bool = False  # it says that it differs from the rule: "instead", "unlike"
    repeats: bool = False  # it says that it is the rule: "as always"
    hedged: bool = False  # "usually", "perhaps"

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return self.before + self.after

    @property
    def objects(self) -> tuple[Argument, ...]:
        return tuple(argument for argument in self.after if argument.is_bare)

    @property
    def settings(self) -> tuple[Argument, ...]:
        """Where, when, how and what for."""
        return tuple(each for each in self.arguments if not each.is_bare and each not in self.subjects)

    @property
    def negated(self) -> bool:
        nobody = any(each.noun and each.noun.determiner in _NO_ONE for each in self.subjects)
        return nobody or bool(self.verb and self.verb.negated)

    @property
    def supposes(self) -> bool:
        """It sets a condition, and asserts nothing."""
        return self.link in (Link.CONDITION, Link.EXCEPTION)

    def downwards(self) -> Iterator["Clause"]:
        """Itself, then its relative clause and the clauses in its brackets."""
        yield self
        for inner in (*filter(None, [self.relative]), *(each for part in self.arguments for each in part.bracket)):
            yield from inner.downwards()


_NO_ONE = frozenset({"no", "neither", "nobody", "no one", "nothing", "none"})
