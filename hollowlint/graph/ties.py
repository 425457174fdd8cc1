"""The evidence that two statements give one value, and the signs that they give two."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from hollowlint.graph.slots import comparable, same_role
from hollowlint.graph.statements import Statement
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Form, Quantity, Role, Voice, Words

_NEIGHBOURING = 200  # characters


class Tie(IntEnum):
    """The higher is the surer."""

    NONE = 0
    WORDING = 1  # the clauses share their telling words
    SOLE = 2  # the book gives one value for this very unit and role, and this is another
    ROLE = 3  # both give the cap, the starting value or the rate of one thing
    FORMER = 4  # one gives the value that the deviation table replaced with the other
    NAME = 5  # one names the other's owner


def tie_between(
    suspect: Statement,
    rule: Statement,
    replaced: Sequence[Quantity],
    crowded: bool,
    sole: bool,
    likeness: Callable[[], float],
) -> Tie:
    """`replaced` holds the values that the rule's entry supersedes; `crowded` says that the unit is everywhere."""
    said, ruled = suspect.quantity, rule.quantity
    if _are_different_cases(suspect, rule):
        return Tie.NONE
    if _names_owner(suspect, rule):
        return Tie.NAME
    if sole and said.labelled and ruled.labelled and not ruled.subject and not rule.owner and not said.subject:
        return Tie.NAME  # a constant, such as "Hard 16"
    if said.evidence.stance is not Stance.RULE and said.role not in (Role.COST, Role.LOSS):
        return Tie.NONE
    if _has_other_owner(suspect, rule) or not rule.owner <= suspect.wide | said.unit:
        return Tie.NONE
    if is_cell(said) and not said.around <= rule.wide | said.unit:
        return Tie.NONE  # its rows are keyed by something that the rule does not mention
    shared = (suspect.close & rule.close) - said.unit - ruled.unit
    if ((shared and likeness() > 0.7) or (sole and said.unit & ruled.unit)) and any(
        old.value == said.value and comparable(old, ruled) for old in replaced
    ):
        return Tie.FORMER
    if not sole and ((ruled.names & ruled.subject) - suspect.wide - said.unit or _are_siblings(suspect, rule)):
        return Tie.NONE
    if crowded and not rule.in_table:
        return Tie.NONE
    special = (said.role is ruled.role and said.role in (Role.MAXIMUM, Role.START)) or (said.rate and ruled.rate)
    covered = said.subject <= rule.wide and ruled.subject <= suspect.wide
    if special and (shared or (covered and said.unit | ruled.unit)):
        return Tie.ROLE
    if sole and (
        special or (said.role is ruled.role is Role.HOLDING and not ruled.subject and not ruled.attribute.islower())
    ):
        return Tie.SOLE
    same_verb = said.role is ruled.role is not Role.PLAIN
    if (not ruled.unit and not said.unit <= rule.close) or (not said.unit and not ruled.unit <= suspect.close):
        return Tie.NONE
    if ruled.subject and ruled.subject.isdisjoint(suspect.wide):
        return Tie.NONE
    if said.role is Role.THRESHOLD and not said.unit and said.value.low == said.value.high and not sole:
        return Tie.NONE
    if len(shared) + same_verb >= 2 and likeness() >= 1.25:
        return Tie.WORDING
    return Tie.NONE


def _are_different_cases(suspect: Statement, rule: Statement) -> bool:
    said, ruled = suspect.quantity, rule.quantity
    if ruled.voice is Voice.EXCEPTS or not same_role(said, ruled) or (said.extra and not ruled.extra):
        return True
    first, second = said.evidence, ruled.evidence
    if (
        (said.catalogued and ruled.catalogued)
        or (first.origin is second.origin is Origin.TABLE and (is_cell(said) or not is_cell(ruled)))
        or (suspect.in_table and rule.in_table)
    ):
        return True
    # A writer does not contradict the line above: neighbouring sentences give different cases.
    apart = max(first.sentence.start, second.sentence.start) - min(first.sentence.end, second.sentence.end)
    return (
        first.span.path == second.span.path
        and first.headings == second.headings
        and (apart < _NEIGHBOURING or bool(first.lead and first.lead == second.lead))
    )


def _is_signed(quantity: Quantity) -> bool:
    return not quantity.text[0].isalnum()


def is_cell(quantity: Quantity) -> bool:
    return quantity.evidence.origin is Origin.TABLE and quantity.labelled and quantity.subject == quantity.title


def _is_passing_value(said: Quantity, ruled: Quantity) -> bool:
    """What a thing loses, is left with or comes to in play is not the figure that it is listed with."""
    if said.bracketed or said.labelled:
        return False
    if (
        ruled.role is Role.PLAIN
        and said.role in (Role.LOSS, Role.THRESHOLD, Role.ROLL)
        and said.value.form is Form.NUMBER
    ):
        return True
    return said.evidence.stance is not Stance.RULE and said.role in (Role.PLAIN, Role.DAMAGE, Role.ROLL)


def _names_owner(suspect: Statement, rule: Statement) -> bool:
    said, ruled = suspect.quantity, rule.quantity
    name = rule.owner or (
        ruled.subject
        if ruled.subject == said.subject and (ruled.names & ruled.subject or len(ruled.subject) > 1)
        else None
    )
    if (
        said.labelled
        and not ruled.unit
        and ruled.role is Role.PLAIN
        and said.unit == (rule.owner or ruled.subject)
        and (is_cell(ruled) or rule.in_table)
    ):
        return True  # "Hard (15)" against the row for Hard
    if ruled.labelled and ruled.unit == said.subject and said.unit and ruled.role is Role.PLAIN:
        return True
    if not name or name == said.unit or (is_cell(said) and not ruled.unit):
        return False
    both_have_units = said.unit and ruled.unit
    telling_role = said.role is ruled.role and (said.role is not Role.PLAIN or said.value.form is not Form.NUMBER)
    if not both_have_units and not telling_role and not (is_cell(ruled) and _is_signed(said) and _is_signed(ruled)):
        return False
    if _is_passing_value(said, ruled) or not (ruled.labelled or telling_role or said.role is not Role.PLAIN):
        return False
    if ruled.catalogued and not (
        name <= said.names or said.bracketed or (name == said.subject and said.evidence.stance is Stance.RULE)
    ):
        return False  # a bestiary names its entries with everyday words
    if _calls_by_name(suspect, rule, name):
        unowned = not suspect.owner or suspect.owner <= rule.wide or said.voice is Voice.REPEATS
        return unowned or said.bracketed or (said.labelled and name <= said.subject)
    in_its_entry = name == (suspect.owner or suspect.heading) and (ruled.labelled or telling_role)
    return bool(rule.owner) and in_its_entry and said.subject <= rule.wide


def _calls_by_name(suspect: Statement, rule: Statement, name: Words) -> bool:
    """The name stands whole in the clause, and no word before it makes it another thing ("suppressed pistol")."""
    for phrase in suspect.quantity.phrases:
        found = name.intersection(phrase)
        if found == name or len(found) == len(name) - 1 > 1:
            return rule.wide.issuperset(phrase[: min(map(phrase.index, found))][-1:])
    return False


def _has_other_owner(suspect: Statement, rule: Statement) -> bool:
    """A named talent, item or monster may bend a general rule, unless it claims to repeat it."""
    said, ruled = suspect.quantity, rule.quantity
    if rule.owner and suspect.owner:
        return not suspect.owner <= rule.wide and said.voice is not Voice.REPEATS
    if said.subject and said.subject == ruled.subject and rule.in_table:
        return False
    if (said.names & said.subject) - rule.wide - ruled.unit and not (rule.owner and rule.owner <= said.subject):
        return True
    return bool(suspect.owner) and suspect.owner.isdisjoint(rule.close | ruled.unit) and said.voice is not Voice.REPEATS


def _are_siblings(suspect: Statement, rule: Statement) -> bool:
    """Parallel sections, such as two diseases or the same feature of two classes, each speak for themselves."""
    first, second = suspect.quantity.evidence, rule.quantity.evidence
    if rule.in_table or first.headings == second.headings:
        return False
    if first.lead and first.lead == second.lead:
        return True
    mentioned = not rule.heading.isdisjoint(suspect.close | suspect.quantity.around | suspect.quantity.unit)
    same_parent = first.span.path == second.span.path and first.headings[:-1] == second.headings[:-1]
    return suspect.heading == rule.heading or (same_parent and not mentioned)
