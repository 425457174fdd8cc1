"""An amount, with what its place in the book adds to its words."""

from collections import Counter
from collections.abc import Set
from functools import lru_cache

from hollowlint.graph.amounts.parallels import entry_of
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.verbs import stems
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.sections import Form, Purpose
from hollowlint.model.sharing import shared
from hollowlint.model.statements import LISTED, Condition, Frame, Narrowing, Phrasing, Role, Statement, Stems, Voice
from hollowlint.model.value import Number, agree
from hollowlint.statements.amounts.cues import COUNTERS
from hollowlint.statements.amounts.measures import telling

BARE_UNITS = telling(COUNTERS | {"die", "roll", "result"})
OWNING = stems("keep hold carry contain") | {"have"}
_SPENDING = stems("spend pay")


def _with(words: Stems, more: Stems) -> Stems:
    return words if more <= words else words | more


@lru_cache(maxsize=1000)
def _by_narrowing(conditions: frozenset[Condition]) -> tuple[Stems, Stems, Stems, Stems, Stems]:
    case, when, setting, aim = (
        frozenset([key for narrowing, key in conditions if narrowing is wanted])
        for wanted in (Narrowing.CASE, Narrowing.CLAUSE, Narrowing.SETTING, Narrowing.AIM)
    )
    return case, when, setting, aim, frozenset([key for key in case if key[0] == "#"])


def _title_uses(graph: RuleGraph) -> Counter[str]:
    return Counter(each.key for each in graph.sections.sections if each.form is not Form.ROW)


class Said:
    # Python gives an object with over 30 attributes a full dictionary, which slows all the linking.
    __slots__ = (
        "_graph", "aim", "beside", "case", "context", "counted", "departs", "entry", "formers", "frame", "is_declared",
        "is_example", "is_of_item", "is_own", "is_summary", "is_upheld", "measure", "name", "numbers", "passage",
        "phrasing", "rate", "repeats", "role", "section", "setting", "sort", "statement", "subject", "unit",
        "value", "when", "words",
    )  # fmt: skip

    def __init__(self, graph: RuleGraph, statement: Statement, phrasing: Phrasing, actors: Set[Stems]) -> None:
        """`actors` are the subjects that stand for anybody in this book, such as its word for a player."""
        self._graph = graph
        self.statement, self.value, self.sort = statement, statement.value, statement.sort
        self.role, self.measure, self.rate = statement.attribute
        self.phrasing, self.frame, self.subject = phrasing, phrasing.frame, phrasing.subject
        if self.subject in actors and self.frame is Frame.CLAUSE:
            self.subject = frozenset()
        self.unit = unit = phrasing.unit
        self.counted = unit if unit.isdisjoint(BARE_UNITS) else shared(unit - BARE_UNITS)
        self.words, self.context = _with(phrasing.clause, unit), _with(phrasing.context, unit)

        self.section = section = graph.sections.at(statement.span)
        self.is_declared = statement.evidence.origin is Origin.DEVIATION
        self.is_summary = section.purpose is Purpose.SUMMARY
        self.is_example = statement.evidence.stance is not Stance.RULE
        self.repeats = statement.voice is Voice.REPEATS
        self.departs = statement.voice is Voice.EXCEPTS or section.purpose is Purpose.VARIANT
        self.entry = None if self.is_declared or self.is_summary or self.is_example else entry_of(section)
        if self.frame is Frame.FIELD and self.subject.isdisjoint(phrasing.title):
            self.entry = None  # it defines another name than its section's
        self.passage = statement.evidence.entry or self.entry or section

        self.case, self.when, self.setting, self.aim, self.numbers = _by_narrowing(statement.conditions)

        # What another passage would call it by.
        self.is_own = self.subject <= phrasing.title or phrasing.points_back
        is_titled = self.entry or not self.subject or (phrasing.points_back and not self.is_declared)
        self.name = phrasing.title if is_titled and self.frame is not Frame.CITATION else self.subject
        owner = graph.symbols.get(statement.owner) if self.frame is Frame.CLAUSE else None
        # Wherever it stands, it speaks of one item of a catalogue: "A torch burns…".
        self.is_of_item = bool(owner and self.subject and not (self.entry or phrasing.points_back) and owner.is_record)
        self.is_of_item &= statement.owner_text != "" and self.subject != phrasing.title
        self.is_upheld = False  # it rightly restates a figure of the deviation table, and not a change to one
        self.beside: list[Said] = []  # the amounts of its passage
        self.formers: list[Said] = []  # the values that the deviation table says it replaces

    @property
    def topic(self) -> Stems:
        return self.phrasing.clause.difference(self.unit, BARE_UNITS)

    @property
    def is_listed(self) -> bool:
        return self.frame in LISTED

    @property
    def has_common_title(self) -> bool:
        """Such as "Upgrade", which many entries may have under them."""
        return self._graph.view(_title_uses)[self.section.key] > 2

    @property
    def is_bought(self) -> bool:
        """A story has changed the figure: "she spends it, so her pike deals 7"."""
        return self.is_example and self.role is Role.PLAIN and not _SPENDING.isdisjoint(self.context)

    @property
    def is_grade(self) -> bool:
        """It gives one number to a name, as a row in a table of difficulties does."""
        is_alone = len(self.beside) == 1 or (self.frame is Frame.FIELD and not self.unit and not self.entry)
        return is_alone and self.is_listed and self.role is Role.PLAIN

    def gives_same(self, other: "Said") -> bool:
        """ "Lower it by 2" and "take −2" give one value."""
        first, second = self.value, other.value
        if isinstance(first, Number) and isinstance(second, Number) and first.low == -second.high:
            return self.phrasing.signed != other.phrasing.signed or first == second
        if isinstance(first, Number) and isinstance(second, Number) and other.role is Role.PLAIN and second.is_open:
            return second.low <= first.low <= second.high
        if isinstance(first, Number) and isinstance(second, Number) and other.role is Role.PLAIN and first.is_open:
            is_class = self.frame is Frame.CITATION  # "boats (size 6 or less)" takes in a boat of size 4
            return first.low <= second.low <= first.high if is_class else agree(first, second)
        return agree(first, second)

    def in_its_sentence(self) -> list["Said"]:
        sentence = self.statement.evidence.sentence
        return [each for each in self.beside if each is not self and each.statement.evidence.sentence == sentence]

    def overlap(self, other: "Said") -> int:
        return len(self.words & other.words)
