from collections.abc import Iterator

from hollowlint.checks.arithmetic.readings import Step, can_give, optional, plain_reading
from hollowlint.checks.arithmetic.scenes import Moment, figures_in, moments
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.named_numbers import NamedNumbers
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.words import words
from hollowlint.model.examples import DamageTerm, Figure, Mention, Part, Twist
from hollowlint.model.findings import Kind, Problem, Related, Severity

_DAMAGE = words("damage dam dmg")


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_damage(graph: RuleGraph) -> Iterator[Problem]:
    """An example's damage does not follow from the weapon and the stats that the rules add or subtract.

    The weapon's damage comes from the example or from the book's table. Rolled damage is not checked.

    Given rules.md:
        Subtract the target's Armour from the damage.

        | Weapon | Damage |
        |---|---|
        | Crossbow | 6 |
    Wrong:
        Mara fires her crossbow at a guard with Armour 2, and he takes 5 Wounds.
    Right:
        Mara fires her crossbow at a guard with Armour 2, and he takes 4 Wounds.
    """
    signs = {term.key: term.sign for term in graph.facts(DamageTerm)}
    for moment in graph.view(moments) if signs else ():
        for result in moment.now.figures:
            is_harm = result.part is Part.HARM or (result.part in (Part.OUTCOME, Part.YIELD) and result.unit)
            if is_harm and not result.per and (problem := _problem(graph.view(NamedNumbers), signs, moment, result)):
                yield problem


def _problem(numbers: NamedNumbers, signs: dict[str, int], moment: Moment, result: Figure) -> Problem | None:
    told = [*moment.paragraph[:3][::-1], moment.now]
    twists = frozenset(twist for working in told for twist in working.twists)
    items = [item for working in told for item in working.items if item is not result and item.part is not Part.ASIDE]
    figures = [item for item in items if isinstance(item, Figure)]
    blow = _blow(numbers, items, result)
    if not blow or Twist.LIMIT in twists or Twist.WRITTEN in twists or len(figures) > 8:
        return None
    weapon, is_bonus, is_dealt = blow
    named = [
        figure
        for item in items
        if isinstance(item, Mention)
        for row in numbers.profiles(item.key)
        if not row.is_row
        for figure in row.figures
    ]
    stats = [figure for figure in (*figures[::-1], *named, *figures_in(moment.scene)) if figure.label in signs]
    is_same_foe = any(mention.key.startswith("same ") for mention in moment.now.mentions)
    added = [figure for figure in stats if signs[figure.label] > 0]
    taken = [
        figure for figure in stats if signs[figure.label] < 0 and (figure in figures or figure in named or is_same_foe)
    ]
    net = bool(result.unit) and result.unit not in _DAMAGE
    if (is_bonus and not added) or (net and not taken) or (is_dealt and not taken):
        return None
    steps = [weapon]
    if added and not is_dealt:
        others = (*(figure.value for figure in added), *(() if is_bonus else (0,)))
        steps.append(Step((added[0].value,) * is_bonus, others, added[0].text))
    if taken:
        others = (*(-figure.value for figure in taken), *(() if net else (0,)))
        steps.append(Step((-taken[0].value,), others, taken[0].text))
    elif -1 in signs.values() and not is_bonus:
        return None  # the target's protection may have gone unmentioned
    for item in items:
        if isinstance(item, Mention):
            if item.part in (Part.CHANGE, Part.ADD, Part.SUBTRACT) and item.key not in signs and item.marked:
                return None
            effects = numbers.effects(item.key) if item.marked and item.key not in signs else []
            steps.append(
                optional(*(each.value.low for each in effects if each.title and each.unit & {"damag", *signs}))
            )
        elif item.label not in signs and _is_adjustment(item, weapon):
            steps.append(optional(item.value, item.value - 1 if item.unit else 0))
    expected, written = plain_reading(steps, result.value)
    if expected < 1 or not is_slip(expected, result.value) or can_give(steps, twists, result.value):
        return None
    if sum(bool(step.plain) for step in steps) < 2:
        return None
    related = (weapon.source,) if weapon.source else ()
    return Problem(result.span, f"{written} comes to {shown(expected)}, not {shown(result.value)}.", related)


def _is_adjustment(figure: Figure, weapon: Step) -> bool:
    return (
        figure.text != weapon.text
        and not (figure.signed and figure.unit and figure.value in weapon.plain)
        and figure.part is not Part.TARGET
        and (figure.part is not Part.HARM or figure.signed)
    )


def _blow(numbers: NamedNumbers, items: list[Figure | Mention], result: Figure) -> tuple[Step, bool, bool] | None:
    """The damage to start from, whether it is a bonus to a stat, and whether the example has already totalled it."""
    before = [item for item in items if isinstance(item, Mention) or item.span.start < result.span.start]
    stated = [item for item in before if isinstance(item, Figure) and (item.label in _DAMAGE or item.unit in _DAMAGE)]
    if dealt := [figure for figure in stated if not figure.signed]:
        figure = dealt[-1]
        return Step((figure.value,), text=figure.text), False, figure.label not in _DAMAGE
    keys = [item.key if isinstance(item, Mention) else item.unit for item in before]
    cells = {
        cell: row.name
        for key in keys
        for row in numbers.profiles(key)
        if row.is_row
        for cell in row.figures
        if cell.label in _DAMAGE
    }
    if len({cell.value for cell in cells}) != 1:
        return None
    cell, name = next(iter(cells.items()))
    return (
        Step((cell.value,), text=f"{name} {shown(abs(cell.value))}", source=Related(cell.span, f"{name} deals this")),
        cell.signed,
        False,
    )
