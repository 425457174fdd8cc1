"""The evidence that two statements give one value."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from hollowlint.graph import distinctions
from hollowlint.graph.slots import comparable
from hollowlint.graph.statements import Statement
from hollowlint.model.facts import Stance
from hollowlint.model.values import Form, Quantity, Role, Voice, Words
from hollowlint.statements.values.stems import stems_of

# Likeness is about 1 for each shared word that only the two statements use.
_SOMEWHAT_ALIKE = 0.7
_MUCH_ALIKE = 1.25
_NEARLY_THE_SAME = 2.5


class Tie(IntEnum):
    """The higher is the surer."""

    NONE = 0
    WORDING = 1  # the clauses share their telling words
    TOPIC = 2  # every other statement of this unit and topic gives one value
    ROLE = 3  # both give the cap, the starting value or the rate of one thing
    FORMER = 4  # one gives the value that the deviation table replaced with the other
    NAME = 5  # one names the other's owner


class Pair(NamedTuple):
    suspect: Statement
    rule: Statement
    replaced: Sequence[Quantity]  # the values that the rule's entry supersedes
    crowded: bool  # the unit is all over the book
    sole: bool  # the suspect aside, the book gives one value for this very unit and role
    rare: bool  # both have one unit, which the book seldom uses
    unanimous: Callable[[], bool]  # they share a word, beside which the book gives no other value
    likeness: Callable[[], float]

    @property
    def shared(self) -> Words:
        return (self.suspect.close & self.rule.close) - self.suspect.quantity.unit - self.rule.quantity.unit


def tie_of(pair: Pair) -> Tie:
    suspect, rule = pair.suspect, pair.rule
    if any(apart(suspect, rule) for apart in _NEVER_ONE):
        return Tie.NONE
    if _is_one_constant(pair) or _names_section(suspect, rule) or _names_owner(suspect, rule):
        return Tie.NAME
    narrated = suspect.quantity.evidence.stance is not Stance.RULE
    if (narrated and suspect.quantity.role not in (Role.COST, Role.LOSS, Role.GAIN)) or distinctions.other_owner(
        suspect, rule
    ):
        return Tie.NONE
    if _gives_former_value(pair):
        return Tie.FORMER
    if pair.crowded and not rule.in_table:
        return Tie.NONE
    if not _is_general(pair) and distinctions.siblings(suspect, rule):
        return Tie.NONE
    if _shares_role(pair):
        return Tie.ROLE
    if _shares_topic(pair):
        return Tie.TOPIC
    return Tie.WORDING if _shares_wording(pair) else Tie.NONE


_NEVER_ONE = (
    distinctions.different_attributes,
    distinctions.neighbours,
    distinctions.contrasted,
    distinctions.repeated,
    distinctions.fellow_stat_lines,
)


def _is_general(pair: Pair) -> bool:
    """A book's only cap holds everywhere. But many things have a rate, and each class its own start."""
    said, ruled = pair.suspect.quantity, pair.rule.quantity
    return pair.sole and not said.rate and (said.role is not Role.START or bool(said.subject | ruled.subject))


def _is_one_constant(pair: Pair) -> bool:
    """A name with a figure after it, such as "Hard (15)", against "Hard 16" or the row for Hard."""
    rule, said, ruled = pair.rule, pair.suspect.quantity, pair.rule.quantity
    if pair.suspect.is_cell and rule.in_table and said.unit == ruled.unit and _same_verb(said, ruled):
        return bool(said.subject) and said.subject <= ruled.subject and not pair.suspect.cases
    if ruled.role is not Role.PLAIN:
        return False
    if ruled.labelled and said.unit and said.subject and ruled.unit == said.subject:
        return True
    if said.labelled and not ruled.unit and (rule.is_cell or rule.in_table):
        return said.unit == (rule.owner or ruled.subject)
    return (
        pair.sole
        and said.labelled
        and (rule.in_stat_line or rule.in_table)
        and not (pair.suspect.in_stat_line or said.subject or ruled.names & ruled.subject or rule.owner)
    )


def _names_section(suspect: Statement, rule: Statement) -> bool:
    """ "Vigil: 4 rounds" against "You have 3 rounds" under the heading Vigil."""
    said, ruled = suspect.quantity, rule.quantity
    if not rule.heading or rule.owner or suspect.heading == rule.heading or not said.unit & ruled.unit:
        return False
    if said.value.dice and len(rule.heading) > 1 and rule.heading <= said.names:
        return True
    names_it = rule.heading == (said.subject or suspect.owner) and rule.heading.isdisjoint(said.unit)
    return names_it and ruled.subject <= rule.heading and said.evidence.stance is Stance.RULE


def _names_owner(suspect: Statement, rule: Statement) -> bool:
    said, ruled = suspect.quantity, rule.quantity
    compound = len(ruled.subject) > 1 and any(ruled.subject.issubset(phrase) for phrase in ruled.phrases)
    particular = ruled.subject == said.subject and (compound or (rule.in_table and ruled.subject & ruled.names))
    is_name = (rule.in_table and ruled.bracketed) or (particular and not distinctions.siblings(suspect, rule))
    name = rule.owner or (ruled.subject if is_name else None)
    if not name or name == said.unit or not _same_attribute(suspect, rule) or distinctions.passing_value(suspect, rule):
        return False
    if ruled.labelled and said.role is Role.HOLDING and said.subject == stems_of(ruled.catalogued.rpartition(" ")[2]):
        name = said.subject or name  # "each hound has…", of the Ditch Hound
    is_subject = name == said.subject and said.evidence.stance is Stance.RULE
    if ruled.catalogued and not (name <= said.names & said.subject or said.bracketed or is_subject):
        return False  # a bestiary names its entries with everyday words
    if ruled.on_scale and said.unit and name <= said.names | said.unit:
        return suspect.owner <= rule.wide or said.voice is Voice.REPEATS or said.bracketed
    if _calls_by_name(suspect, rule, name):
        unowned = suspect.owner <= rule.wide or said.voice is Voice.REPEATS
        return (
            unowned
            or said.bracketed
            or (said.labelled and name <= said.subject)
            or (suspect.is_cell and ruled.labelled)
        )
    in_its_entry = rule.owner == (suspect.owner or suspect.heading) != rule.heading and (
        ruled.labelled or said.role is ruled.role
    )
    return in_its_entry and said.subject <= rule.wide


def _same_attribute(suspect: Statement, rule: Statement) -> bool:
    """An owner has many values, so its name is not enough: the unit, the verb or the sign must say which."""
    said, ruled = suspect.quantity, rule.quantity
    if suspect.is_cell and not ruled.unit:
        return False
    if said.role is Role.THRESHOLD and not said.unit and said.value.low == said.value.high > 0:
        return False
    if said.role is ruled.role and (said.role is not Role.PLAIN or said.value.form is not Form.NUMBER):
        return True
    column = ruled.near - ruled.subject
    if (
        rule.is_cell
        and not said.bracketed
        and (ruled.role is Role.COST or (column and column.isdisjoint(suspect.wide)))
    ):
        return False
    if said.unit and ruled.unit:
        return ruled.labelled or said.role is not Role.PLAIN
    return rule.is_cell and said.signed and ruled.signed


def _calls_by_name(suspect: Statement, rule: Statement, name: Words) -> bool:
    """The name stands in the clause, and no word before it makes it another thing ("suppressed pistol")."""
    for phrase in suspect.quantity.phrases:
        found = name.intersection(phrase)
        if found == name or (rule.is_cell and len(found) == len(name) - 1 > 1):
            return rule.wide.issuperset(phrase[: min(map(phrase.index, found))][-1:])
    return False


def _gives_former_value(pair: Pair) -> bool:
    said, ruled = pair.suspect.quantity, pair.rule.quantity
    if not any(old.value == said.value and comparable(old, ruled) for old in pair.replaced):
        return False
    if not said.unit | ruled.unit and said.value.form is Form.NUMBER and not _same_verb(said, ruled):
        return bool(said.subject & ruled.subject)
    return pair.sole or pair.rare or (bool(pair.shared) and pair.likeness() > _SOMEWHAT_ALIKE)


def _shares_role(pair: Pair) -> bool:
    said, ruled = pair.suspect.quantity, pair.rule.quantity
    if said.role is ruled.role is Role.HOLDING and pair.sole and not ruled.subject and not ruled.attribute.islower():
        return True  # "Everybody has 20 Wound Levels"
    if not (said.role is ruled.role and said.role in (Role.MAXIMUM, Role.START)) and not (said.rate and ruled.rate):
        return False
    same_subject = said.subject <= pair.rule.wide and ruled.subject <= pair.suspect.wide
    sole = pair.sole and not (said.rate and ruled.subject - pair.suspect.wide)  # many things have a rate
    return sole or bool(pair.shared) or (same_subject and bool(said.unit | ruled.unit))


def _shares_topic(pair: Pair) -> bool:
    said, ruled = pair.suspect.quantity, pair.rule.quantity
    if pair.suspect.is_cell or (pair.rule.is_cell and not said.value.dice) or said.signed != ruled.signed:
        return False
    # "One stage" is as often an article as a figure, and labelled stats differ from creature to creature.
    singular = any(quantity.text.lower().startswith("one ") for quantity in (said, ruled))
    if (singular and not _same_verb(said, ruled)) or said.labelled or (ruled.labelled and not pair.rule.is_cell):
        return False
    return pair.unanimous()


def _shares_wording(pair: Pair) -> bool:
    suspect, rule = pair.suspect, pair.rule
    said, ruled = suspect.quantity, rule.quantity
    if (not ruled.unit and not said.unit <= rule.close) or (not said.unit and not ruled.unit <= suspect.close):
        return False
    if ruled.subject and ruled.subject.isdisjoint(suspect.wide):
        return False
    if said.role in (Role.THRESHOLD, Role.ROLL) and not said.unit and said.value.low == said.value.high > 0:
        return False  # "at six" could be six of anything
    if said.value.dice and not rule.in_table and said.subject.isdisjoint(ruled.subject):
        return False  # everything is rolled
    reworded = len(pair.shared) >= 3 and pair.likeness() >= _NEARLY_THE_SAME and bool(said.unit & ruled.unit)
    alike = reworded or (_same_verb(said, ruled) and bool(pair.shared) and pair.likeness() >= _MUCH_ALIKE)
    if suspect.cases and not said.names <= ruled.near | ruled.around | ruled.unit:
        return False  # a ladder's step for some named thing may be that thing's own
    return alike and not rule.is_cell and len(rule.cases) <= max(len(suspect.cases), 1)


def _same_verb(said: Quantity, ruled: Quantity) -> bool:
    return said.role is ruled.role is not Role.PLAIN or {said.role, ruled.role} == {Role.COST, Role.LOSS}
