"""Two figures that make two quantities: a change, or the ends of a scale."""

from dataclasses import replace

from hollowlint.model.values import Quantity, Role, Value, Voice
from hollowlint.statements.values.amounts import Amount, restated
from hollowlint.statements.values.cues import SCALES


def before_and_after(quantity: Quantity, amount: Amount) -> list[Quantity]:
    """In the deviation table, "drops from 8 to 7" gives a former value and the current one."""
    figures = (token for token in amount.core.tokens if token.number is not None or token.dice)
    role = quantity.role if quantity.role in (Role.MAXIMUM, Role.MINIMUM, Role.START) else Role.PLAIN
    return [
        replace(
            quantity,
            role=role,
            voice=voice,
            text=f"{token.text} {amount.unit_text}".strip(),
            value=restated(quantity.value, token),
        )
        for token, voice in zip(figures, (Voice.FORMER, Voice.STATES), strict=True)
    ]


def ends_of_scale(quantity: Quantity, amount: Amount) -> list[Quantity]:
    """A track that "runs from 0 to 6" has a minimum and a maximum. Any other range is one value."""
    before = {token.key for token in amount.core.sentence.tokens[max(amount.core.start - 4, 0) : amount.core.start]}
    if before.isdisjoint(SCALES):
        return [quantity]
    if quantity.role in (Role.GAIN, Role.LOSS):
        return []  # something moves from one value to the other
    form, low, high, _ = amount.value
    ends = ((Role.MINIMUM, abs(low)), (Role.MAXIMUM, abs(high)))
    return [replace(quantity, role=role, value=Value(form, end, end)) for role, end in ends]
