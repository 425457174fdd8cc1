"""An amount speaks of an entry in the deviation table."""

from hollowlint.graph.amounts.likeness import LIMITS, same_role
from hollowlint.graph.amounts.said import Said
from hollowlint.language.play import CATALOGUES, CATEGORIES
from hollowlint.model.statements import Frame, Role
from hollowlint.model.tokens import Dice
from hollowlint.model.value import Ladder, Scale
from hollowlint.statements.amounts.measures import OUTSIDE, telling

CATEGORY_STEMS = telling(CATALOGUES | CATEGORIES)


def mentions_entry(said: Said, rule: Said, has_unit: bool) -> bool:
    """The deviation table is short, and each entry is the one rule on its subject."""
    if not rule.is_declared:
        return False
    if said.frame is Frame.CELL:
        is_alike = bool(rule.numbers) and said.role is not Role.THRESHOLD and (has_unit or not said.unit)
    elif said.sort != Scale.PLAIN:
        is_alike = has_unit or (
            not (said.counted or rule.counted) and not (rule.name | rule.phrasing.title).isdisjoint(said.words)
        )
    else:
        is_alike = (
            has_unit and said.role is rule.role and said.role not in (Role.PLAIN, Role.THRESHOLD) and bool(rule.counted)
        )
        is_alike |= (
            bool(said.rate)
            and said.rate in rule.context
            and not said.phrasing.verb
            and has_unit
            and bool(said.counted)
            and said.role is rule.role
        )
    names = (rule.name - rule.unit, rule.phrasing.title - rule.unit)
    is_named = any(name and 2 * len(name & said.context) >= len(name) for name in names)
    if rule.numbers or isinstance(rule.value, Ladder):  # an entry often gives several ladders
        is_named = 2 * len(names[0] & said.context) > len(names[0])
    is_priced_by = (
        said.role is Role.COST
        and not rule.case - rule.numbers <= said.context
        and not said.numbers
        and said.sort == Scale.PLAIN
        and not said.phrasing.extra
    )
    is_priced_by |= (
        bool(rule.when)
        and rule.when.isdisjoint(said.context)
        and any(each.when and each is not rule for each in rule.beside)
    )
    return is_alike and is_named and not is_priced_by


def names_another(said: Said, rule: Said) -> bool:
    """ "Greater Vigor" is not "Vigor", and a rank belongs to just the thing that it is given to."""
    if not rule.is_declared:
        return False
    if rule.phrasing.is_faint and rule.frame is Frame.CITATION:
        return rule.subject != (said.subject or said.phrasing.title) - CATEGORY_STEMS
    if said.frame is rule.frame is Frame.FIELD and not said.unit and f"#{said.statement.text}" in rule.words:
        return True  # the number of the row "2 (Grave)"
    if OUTSIDE in (said.subject | said.unit) - rule.words and any(OUTSIDE in each.subject for each in rule.beside):
        return True
    if said.role is Role.GAIN and said.subject and rule.subject and rule.subject.isdisjoint(said.phrasing.sentence):
        return said.frame is Frame.CLAUSE and not said.phrasing.points_back and said.subject.isdisjoint(rule.context)
    if said.role is rule.role is Role.GAIN and said.phrasing.neighbours[0] == "from":
        return True  # "raises it from 4 to 5" gives no size of a gain
    longer = (
        each.subject for each in rule.beside if rule.subject < each.subject and rule.subject <= each.phrasing.names
    )
    return bool(rule.subject) and any(name <= said.subject for name in longer)


def keeps_former(said: Said, rule: Said, has_unit: bool) -> bool:
    if not any(map(said.gives_same, rule.formers)) or said.frame is Frame.CELL or not said.numbers <= rule.context:
        return False
    if said.role is Role.PLAIN and said.sort == Scale.PLAIN and not (said.unit or said.subject):
        return False
    if (
        said.role is Role.PLAIN
        and said.subject
        and (said.subject <= said.phrasing.names or said.phrasing.verb)
        and said.subject.isdisjoint(rule.context)
    ):
        return False
    if not said.repeats and (said.is_example or (said.entry and (said.when or said.is_listed))):
        return False
    if not same_role(said, rule) and {said.role, rule.role} != {Role.THRESHOLD, Role.MAXIMUM}:
        return False
    topic = (rule.topic | rule.phrasing.title) - rule.unit - {rule.phrasing.verb}
    shared = len(topic & (said.words if said.entry else said.context))
    return (
        shared
        + (has_unit or (isinstance(said.value, Dice) and not said.counted))
        + (said.role is rule.role and said.role in LIMITS)
        >= 2
    )
