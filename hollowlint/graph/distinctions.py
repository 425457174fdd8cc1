"""The signs that two statements give two different things, however alike they look."""

from itertools import pairwise

from hollowlint.graph.slots import same_role
from hollowlint.graph.statements import Statement
from hollowlint.model.facts import Stance
from hollowlint.model.values import Form, Role, Voice
from hollowlint.statements.values.stems import stems_of

_NEIGHBOURING = 200  # characters
_REPEATS = {stems_of("twice"): 2, stems_of("thrice"): 3, stems_of("three times"): 3}


def different_attributes(suspect: Statement, rule: Statement) -> bool:
    said, ruled = suspect.quantity, rule.quantity
    # "+1" in a weapon table is a bonus, and "damage 3" in a stat block the sum that it makes.
    bonus_and_sum = ruled.labelled and (said.labelled or said.role is Role.DAMAGE) and said.signed != ruled.signed
    return ruled.voice is Voice.EXCEPTS or not same_role(said, ruled) or said.extra != ruled.extra or bonus_and_sum


def compared_elsewhere(suspect: Statement, rule: Statement) -> bool:
    """Tables are compared as wholes, entries own their values, and the deviation table is not held against itself."""
    return (
        (suspect.catalogued and rule.catalogued)
        or (suspect.in_grid and rule.in_grid and (suspect.is_cell or not rule.is_cell))
        or (suspect.in_table and (rule.in_table or rule.is_cell))
    )


def neighbours(suspect: Statement, rule: Statement) -> bool:
    """A writer does not contradict the line above: neighbouring sentences give different cases."""
    first, second = suspect.quantity.evidence, rule.quantity.evidence
    if not _in_one_section(suspect, rule) or rule.is_cell:
        return False
    apart = max(first.sentence.start, second.sentence.start) - min(first.sentence.end, second.sentence.end)
    return apart < _NEIGHBOURING or bool(first.lead and first.lead == second.lead)


def fellow_stat_lines(suspect: Statement, rule: Statement) -> bool:
    """Two stat lines under one heading are two characters'."""
    return suspect.among_stats and rule.among_stats and _in_one_section(suspect, rule)


def _in_one_section(suspect: Statement, rule: Statement) -> bool:
    first, second = suspect.quantity.evidence, rule.quantity.evidence
    return first.span.path == second.span.path and first.headings == second.headings


def passing_value(suspect: Statement, rule: Statement) -> bool:
    """What a thing loses, is left with or comes to in play is not the figure that it is listed with."""
    said, ruled = suspect.quantity, rule.quantity
    if said.bracketed or said.labelled or ruled.on_scale or (said.voice is Voice.REPEATS and said.role is Role.DAMAGE):
        return False
    changing = said.role in (Role.LOSS, Role.THRESHOLD, Role.ROLL) and said.value.form is Form.NUMBER
    # "It adds 2 to the Perimeter" moves a total, where "a shield gives 2 Armour" lists one.
    changing |= said.role is Role.GAIN and rule.owner.isdisjoint(said.subject)
    narrated = said.evidence.stance is not Stance.RULE and said.role in (Role.PLAIN, Role.DAMAGE, Role.ROLL)
    return narrated or (changing and ruled.role is Role.PLAIN)


def repeated(suspect: Statement, rule: Statement) -> bool:
    """ "One who fails twice has suffered 4" agrees with "each failure costs 2"."""
    return suspect.quantity.value.form is rule.quantity.value.form is Form.NUMBER and any(
        total.quantity.value.low == times * each.quantity.value.low and word <= total.wide
        for total, each in ((suspect, rule), (rule, suspect))
        for word, times in _REPEATS.items()
    )


def other_owner(suspect: Statement, rule: Statement) -> bool:
    """A named talent, item or monster may bend a general rule, unless it claims to repeat it."""
    said, ruled = suspect.quantity, rule.quantity
    if not rule.owner <= suspect.wide | said.unit:
        return True
    if suspect.is_cell and not said.around <= rule.wide | said.unit:
        return True  # its rows are keyed by something that the rule does not mention
    if rule.owner and suspect.owner:
        return not suspect.owner <= rule.wide and said.voice is not Voice.REPEATS
    if said.subject and said.subject == ruled.subject and rule.in_table:
        return False
    # The names in an example are its players'.
    strangers = said.evidence.stance is Stance.RULE and (said.names & said.subject) - rule.wide - ruled.unit
    if strangers and not (rule.owner and rule.owner <= said.subject):
        return True
    return bool(suspect.owner) and suspect.owner.isdisjoint(rule.close | ruled.unit) and said.voice is not Voice.REPEATS


def contrasted(suspect: Statement, rule: Statement) -> bool:
    """Each qualifies one subject in its own way: "light cover" and "solid cover"."""
    return not _qualified(suspect, rule).isdisjoint(_qualified(rule, suspect))


def _qualified(statement: Statement, other: Statement) -> set[str]:
    quantity = statement.quantity
    pairs = (pair for phrase in quantity.phrases for pair in pairwise(phrase))
    return {noun for qualifier, noun in pairs if noun in quantity.subject and qualifier not in other.close}


def siblings(suspect: Statement, rule: Statement) -> bool:
    """Parallel sections, such as two diseases or the same feature of two classes, each speak for themselves."""
    said, ruled = suspect.quantity, rule.quantity
    first, second = said.evidence, ruled.evidence
    if (ruled.names & ruled.subject) - suspect.wide - said.unit:
        return True
    if rule.in_table or first.headings == second.headings:
        return False
    mentioned = not (rule.heading - suspect.heading).isdisjoint(suspect.close | said.around | said.unit)
    same_parent = first.span.path == second.span.path and first.headings[:-1] == second.headings[:-1]
    same_lead = bool(first.lead) and first.lead == second.lead
    return same_lead or suspect.heading == rule.heading or (same_parent and not mentioned)
