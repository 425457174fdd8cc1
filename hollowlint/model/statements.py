"""What a book says about a thing, in one shape, and the slots that statements about one thing share."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.sharing import shared
from hollowlint.model.value import Members, Scale, Value, sort_of


class Role(StrEnum):
    """What a value is to its owner. A cap, a cost and a starting value are different attributes."""

    PLAIN = "is"
    COST = "costs"
    GAIN = "gives"
    LOSS = "takes away"
    SPAN = "lasts"
    ROLL = "rolls"
    START = "starts at"
    THRESHOLD = "applies at"
    MAXIMUM = "is at most"
    MINIMUM = "is at least"
    MEMBERS = "are"
    ABILITY = "can"  # its measure is the act


CAPS = (Role.MAXIMUM, Role.MINIMUM)
LIMITS = (*CAPS, Role.START)


class Attribute(NamedTuple):
    """Which of an owner's values: a pike's damage, a spell's cost in Mana, the cap on Luck."""

    role: Role = Role.PLAIN
    measure: str = ""  # the id of what it counts: a unit, a column or a stat's label
    rate: str = ""  # "round" in "3 per round"


# Measures of Role.MEMBERS that no column can have. A set's own members have no measure.
NUMBERING = "(numbering)"  # a run of numbered steps
AFFILIATION = "(lists)"  # the lists that an entry says it is on


class Narrowing(StrEnum):
    """How a condition narrows a statement."""

    CASE = "for"  # a numbered case or a qualifier of the owner: "Tier 2", "in-profession"
    CLAUSE = "when"
    SETTING = "with"  # where, with what or against whom
    AIM = "towards"  # what it is added to, or spent on
    REASON = "because of"
    RECORD = "within"  # it stands in another thing's entry
    VARIANT = "under the variant"
    EXCEPTION = "as an exception"
    DOER = "by"  # of an act
    OBJECT = "done to"
    UNLESS = "unless"  # a word of the exception that a ban allows
    TOPIC = "on the topic of"  # "these points": any one such word will do
    PLACE = "only at"  # nothing shows that it repeats the other statements of its owner and attribute


class Condition(NamedTuple):
    narrowing: Narrowing
    key: str


# "Only" forbids an act to all others. These mark the ban, and a permission that plainly takes others in.
ANY_DOER = Condition(Narrowing.DOER, "anyone")
ANY_SETTING = Condition(Narrowing.SETTING, "any means")
ORDINARY_MEANS = Condition(Narrowing.SETTING, "ordinary means")  # which no open-ended exception covers
IN_PLAY = Condition(Narrowing.SETTING, "in play")  # as against while a character is made
SOMETIMES = Condition(Narrowing.CLAUSE, "its condition holds")
THE_READER = Condition(Narrowing.DOER, "the reader")


class Force(IntEnum):
    """How firmly an act is allowed or forbidden."""

    PLAIN = 0  # "swims", "does not swim"
    MODAL = 1  # "can", "cannot"
    ABSOLUTE = 2  # "never", "only"


class Voice(StrEnum):
    """How a sentence puts a value forward."""

    STATES = "states"
    REPEATS = "repeats"  # "as always", or a citation such as "a Pike (damage 5)": it holds wherever it stands
    EXCEPTS = "excepts"  # "instead", "unlike"
    FORMER = "former"  # "down from 5", or the "was" side of an entry


class Frame(StrEnum):
    """How an amount is set down."""

    CELL = "a table's cell"
    FIELD = "a record's field"  # or its heading, its caption or its line of stats
    CITATION = "a bracket after a name"
    CLAUSE = "a clause"


LISTED = (Frame.CELL, Frame.FIELD)

Stems = frozenset[str]  # telling words; the numbered case "Tier 2" adds "#2"
NO_STEMS: Stems = frozenset()
EVERY_CASE = "#*"  # "each tier"
HOW_MANY = "there are"  # the verb of an amount that counts things, and measures none


class Phrasing(NamedTuple):
    """The words around an amount, by which linking finds the rule that it restates."""

    frame: Frame
    subject: Stems  # what its own grammar ties it to; empty for "you" or "a character"
    unit: Stems
    clause: Stems
    context: Stems  # its sentence, lead and heading
    title: Stems  # of the row, entry or section that it stands in
    sentence: Stems = frozenset()  # the part of it between colons and semicolons
    neighbours: tuple[str, str] = ("", "")  # the words just before and after the figure
    names: Stems = frozenset()  # the words of its sentence that are written as names
    verb: str = ""  # the stem of a verb that the role does not stand for: "burn"
    is_known: bool = False  # "your 3 Anchors" takes the number as already given
    points_back: bool = False  # the subject is "the wand", and only the passage says which
    signed: bool = False
    extra: bool = False  # on top of something else: "2 more"
    graded: Stems = frozenset()  # the words of its sentence that qualify a test: "a Hard climbing check"
    act: str = ""  # the stem of its verb, whatever that is
    shared_with: Stems = frozenset()  # the names in a sentence of its paragraph that says that the rule is shared
    by_person: bool = False  # its subject is somebody, and no thing that might have a rule of its own
    after_each: bool = False  # "each" or "every" comes before it in its clause
    story: Stems = frozenset()  # of a price: the words of the sentence before
    ranked: Stems = frozenset()  # of a price: the "Rank 2 knack" of its sentence, or else of the one before
    is_step: bool = False
    is_faint: bool = False  # not written as an amount, so it is compared only with the deviation table


_REPEATED = ("owner", "attribute", "text", "conditions", "owner_text", "measure_text", "wording")


@dataclass(frozen=True)
class Statement(Fact):
    """`span` is the words that give the value."""

    owner: str  # a symbol's id. A name that the book does not define has the id that it would have
    attribute: Attribute
    value: Value
    text: str  # the value as written
    conditions: frozenset[Condition] = frozenset()  # those that its words set; linking adds those of its place
    voice: Voice = Voice.STATES
    owner_text: str = ""  # the owner and the measure as written, for messages
    measure_text: str = ""
    condition_text: str = ""
    implied: bool = False  # its words name no owner, so the owner is the heading or entry that it stands under
    wording: frozenset[str] = frozenset()  # the telling stems of a claim's sentence and heading, or of a pool's
    force: Force = Force.PLAIN
    phrasing: Phrasing | None = None  # of an amount; without it, only owner and conditions decide the slot

    def __post_init__(self) -> None:
        fields = vars(self)
        for name in _REPEATED:
            fields[name] = shared(fields[name])
        if self.phrasing:
            fields["phrasing"] = Phrasing._make(map(shared, self.phrasing))

    def __hash__(self) -> int:
        return hash(self.evidence.span)

    @property
    def is_step(self) -> bool:
        """It is one step of a ladder, which is also stated whole."""
        return self.phrasing is not None and self.phrasing.is_step

    @property
    def sort(self) -> str:
        return sort_of(self.value)


# Spans of time or of play, each of which is plainly not another. Those on one line may be the same.
_PERIODS = (
    "round turn", "scene encounter fight combat", "day night", "week", "month", "year", "session",
    "case mission adventure arc", "character campaign lifetime",
)  # fmt: skip
_PERIOD_OF = {word: line for line in _PERIODS for word in line.split()}


def is_at_other_rate(one: Statement, other: Statement) -> bool:
    """ "Once per day" against "once per week"."""
    periods = {_PERIOD_OF.get(each.attribute.rate) for each in (one, other)}
    return one.sort == Scale.TIMES and len(periods) == 2 and None not in periods


def is_general(claim: Statement) -> bool:
    """Whether a claim is about something in particular, and for more than the occasion at hand."""
    narrowings = {condition.narrowing for condition in claim.conditions - {ANY_DOER}}
    is_particular = narrowings & {Narrowing.DOER, Narrowing.OBJECT, Narrowing.CASE}
    is_limited = not claim.value and ANY_SETTING in claim.conditions
    return bool(is_particular or is_limited) and (bool(claim.value) or Narrowing.CLAUSE not in narrowings)


class Standing(IntEnum):
    """Of two statements, the higher is believed."""

    ECHO = 0  # an example or a summary, which only repeats a rule
    PROSE = 1
    DEFINITION = 2  # a table, or the owner's own entry
    HOME = 3  # in a chapter that the deviation table names for the rule
    DEVIATION = 4
    SOURCE_OF_TRUTH = 5  # in a chapter that the deviation table itself defers to

    @property
    def is_declared(self) -> bool:
        """The book says so itself. All lower standing is inferred, and may be the tool's mistake."""
        return self >= Standing.DEVIATION

    @property
    def reason(self) -> str:
        """A label for the place that wins."""
        return {
            Standing.DEFINITION: "the definition says",
            Standing.HOME: "the rule's home chapter says",
            Standing.DEVIATION: "the deviation table says",
            Standing.SOURCE_OF_TRUTH: "the source of truth says",
        }.get(self, "the rule says")


class Ruling(NamedTuple):
    """The statement in force."""

    statement: Statement
    standing: Standing
    agreeing: tuple[Statement, ...]  # the others that give its value
    overruled: tuple[Statement, ...]
    reason: str


@dataclass(eq=False, repr=False, slots=True)
class Slot:
    """All that is said about one owner and attribute, under the same conditions."""

    owner: str
    attribute: Attribute
    sort: str
    conditions: frozenset[Condition]
    statements: list[Statement] = field(default_factory=list)  # in reading order
    ruling: Ruling | None = None  # None where nothing can rule, or the values vary too much to be one rule

    def __repr__(self) -> str:
        return f"<slot {self.owner!r} {tuple(map(str, self.attribute))} {sorted(self.conditions)}>"


class Conflict(NamedTuple):
    """Two statements about one thing that differ, with no exception between them."""

    slot: Slot
    ruling: Ruling
    overruled: Statement
    settled: bool  # False when neither side has more authority


_NO_MEMBERS = Members(())


def members_of(statement: Statement) -> Members:
    """The value of a statement about a set; for any other, an empty one."""
    return statement.value if isinstance(statement.value, Members) else _NO_MEMBERS
