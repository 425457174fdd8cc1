"""Two amounts stand in nearly the same words."""

from hollowlint.graph.amounts.likeness import same_unit
from hollowlint.graph.amounts.said import Said
from hollowlint.model.statements import Frame, Role
from hollowlint.model.value import Number, Scale

FEWEST_TWINNED = 3
LONG_TWIN = 7  # so many words in common outweigh a different parse
_TWINNED_SHARE = 0.7


def is_twin(said: Said, rule: Said) -> bool:
    """Nearly the same words, with the figure in the same place, and no name or condition in place of another."""
    ours, theirs = said.phrasing, rule.phrasing
    shared = ours.sentence & theirs.sentence
    if len(shared) < FEWEST_TWINNED or 2 * len(shared) < _TWINNED_SHARE * (len(ours.sentence) + len(theirs.sentence)):
        return False
    if (
        said.frame is not Frame.CLAUSE
        or rule.frame is not Frame.CLAUSE
        or said.is_example
        or said.departs != rule.departs
    ):
        return False
    if said.unit != rule.unit and _have_opposite_signs(said, rule):
        return False  # a bonus for a rise, and a penalty for a fall
    if said.role is Role.THRESHOLD and len(shared) < LONG_TWIN:
        return False  # a track has many thresholds, and only their outcomes tell them apart
    placed = sum(one == other for one, other in zip(ours.neighbours, theirs.neighbours, strict=True))
    if (
        not placed
        or said.numbers != rule.numbers
        or ours.signed != theirs.signed
        or (placed == 1 and same_unit(said, rule) is False and said.role is not rule.role)
    ):
        return False
    if len(shared) < LONG_TWIN and (
        said.role is not rule.role or said.rate != rule.rate or (placed == 1 and same_unit(said, rule) is not True)
    ):
        return False
    if (said.entry and rule.entry and said.name != rule.name) or (
        said.sort == Scale.PLAIN and not said.unit and not ours.signed
    ):
        return False
    for one, other in ((said, rule), (rule, said)):
        own = one.phrasing.sentence - other.context
        if not own.isdisjoint(one.phrasing.names | one.subject | one.case) or (
            one.entry and not one.name <= other.context
        ):
            return False
    is_replaced = all(one.when - other.context for one, other in ((said, rule), (rule, said)))
    is_narrowed = any(one.when and one.when.isdisjoint(other.context) for one, other in ((said, rule), (rule, said)))
    if is_narrowed or (is_replaced and len(shared) < LONG_TWIN):
        return False
    return _agrees_elsewhere(said, rule) and _agrees_elsewhere(rule, said)


def _have_opposite_signs(said: Said, rule: Said) -> bool:
    return isinstance(said.value, Number) and isinstance(rule.value, Number) and said.value.low * rule.value.low < 0


def _agrees_elsewhere(said: Said, rule: Said) -> bool:
    """One figure slips. Where the sentences differ in another too, they are two rules of one pattern."""
    ours, theirs = said.in_its_sentence(), rule.in_its_sentence()
    return (
        not theirs
        or all(
            any(map(each.gives_same, (rule, *theirs))) or each.statement.span.overlaps(said.statement.span)
            for each in ours
        )
        or (len(ours) > len(theirs) and not any(each.unit == other.unit for each in ours for other in theirs))
    )
