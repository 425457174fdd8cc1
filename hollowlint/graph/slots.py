"""Whether two quantities could fill one slot: the same attribute, unit and conditions."""

from math import isinf

from hollowlint.model.values import Form, Quantity, Role, Value, Words
from hollowlint.statements.values.cues import MEASURES

_ALIKE = [
    {Role.COST, Role.LOSS},
    {Role.HOLDING, Role.START},
    {Role.HOLDING, Role.MAXIMUM},
    {Role.HOLDING, Role.GAIN},
    {Role.DAMAGE, Role.LOSS},
]
_OWN_ATTRIBUTES = (Role.MAXIMUM, Role.MINIMUM, Role.TOTAL)


def agree(one: Value, other: Value) -> bool:
    """A number agrees with a range that holds it, but with "15 or more" only if it is 15."""
    if one == other or one.form is Form.DICE:
        return one == other
    for point, span in ((one, other), (other, one)):
        if point.low == point.high:
            inside = span.low < point.low < span.high and not isinf(span.high - span.low)
            return inside or point.low in (span.low, span.high)
    return one.low == other.low and isinf(one.high + other.high)


def comparable(one: Quantity, other: Quantity) -> bool:
    """The same kind of value, in the same unit, at the same rate."""
    if one.value.form is not other.value.form or (one.rate and other.rate and one.rate != other.rate):
        return False
    if one.unit and other.unit and one.unit.isdisjoint(other.unit) and not (one.labelled or other.labelled):
        return False  # the common case, settled quickly
    return (_same_unit(one, other) or _same_unit(other, one)) and isinf(one.value.low) == isinf(other.value.low)


def _same_unit(one: Quantity, other: Quantity) -> bool:
    if one.labelled and one.unit and one.unit == other.subject and (other.unit <= one.around or one.value.dice):
        return bool(other.unit)  # "damage is fixed: Pike 5, Sling 2"
    if (
        one.labelled
        and (one.on_scale or one.unit <= MEASURES)
        and other.unit
        and other.unit <= one.around | one.subject
    ):
        return True  # "Difficulty | Dice" gives difficulty dice
    if one.unit:
        return one.unit <= other.unit or (
            one.labelled and len(one.attribute) > 2 and _abbreviates(one.unit, other.unit)
        )
    if one.labelled and one.role is other.role is Role.COST and not one.on_scale:
        return True  # a price column that names no currency
    return not other.unit or not other.unit.difference(one.near, one.title, one.around)


def _abbreviates(short: Words, long: Words) -> bool:
    """A column head such as "Dam" or "Encum"."""
    if len(short) != 1 or len(long) != 1:
        return False
    (head,), (word,) = short, long
    return word.startswith(head) and len(head) >= 3


def same_role(one: Quantity, other: Quantity) -> bool:
    if one.role is other.role:
        return True
    roles = {one.role, other.role}
    if roles in _ALIKE or (one.value.form is Form.DICE and Role.ROLL in roles):
        return True
    if one.rate and other.rate and Role.HOLDING in roles:
        return True
    return Role.PLAIN in roles and roles.isdisjoint(_OWN_ATTRIBUTES)


def same_case(one: set[tuple[str, ...]], other: set[tuple[str, ...]]) -> bool:
    """Both are for Tier 2, or neither is for a numbered case. "The second" fits any label."""
    if not one or not other:
        return one == other or all(number == "any" for _, number in one or other)
    fewer, more = sorted((one, other), key=len)
    return all(
        any(
            (number == place or "any" in (number, place)) and (label == name or not label or not name)
            for name, place in more
        )
        for label, number in fewer
    )
