from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hollowlint.checks.arithmetic.readings import Step, can_give, optional, plain_reading
from hollowlint.checks.arithmetic.scenes import Moment, figures_in, moments
from hollowlint.checks.arithmetic.scope import DAMAGE
from hollowlint.checks.arithmetic.tolerance import is_slip, shown
from hollowlint.checks.rule import rule
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import DamageTerm, Figure, Item, Mention, Part, Profile, Twist
from hollowlint.model.findings import Kind, Problem, Related, Severity

_SENTENCES_BACK = 3
_MOST_ITEMS = 40


class _Blow(NamedTuple):
    """The damage that an attack starts from."""

    figure: Figure
    step: Step
    is_dealt: bool = False  # the example has already added the attacker's stats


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
            if is_harm and not result.per:
                yield from filter(None, [_Attack(graph.view(NamedNumbers), signs, moment, result).problem()])
    for block in graph.facts(Profile) if signs else ():
        yield from _wrong_attack_lines(block, signs)


def _wrong_attack_lines(block: Profile, signs: dict[str, int]) -> Iterator[Problem]:
    """A stat block may give a weapon's bonus and then its total: "Claws (Dam +2, total 6)"."""
    for bonus, total in pairwise(block.figures):
        if bonus.label in DAMAGE and bonus.signed and total.label in ("total", *DAMAGE) and not total.signed:
            stats = [figure for figure in block.figures if signs.get(figure.label) == 1]
            if stats and all(stat.value + bonus.value != total.value for stat in stats):
                written = f"{shown(stats[0].value)} + {shown(bonus.value)}"
                message = f"{written} comes to {shown(stats[0].value + bonus.value)}, not {shown(total.value)}."
                yield Problem(total.span, message, (Related(stats[0].span, "added to the weapon's damage"),))


class _Attack:
    def __init__(self, numbers: NamedNumbers, signs: dict[str, int], moment: Moment, result: Figure) -> None:
        self._numbers, self._signs, self._moment, self._result = numbers, signs, moment, result
        told = [*moment.paragraph[:_SENTENCES_BACK][::-1], moment.now]
        self._twists = frozenset(twist for working in told for twist in working.twists)
        items = [item for working in told for item in working.items if item.part is not Part.ASIDE or item is result]
        self._before = items[: items.index(result)]
        self._figures = [item for item in items if isinstance(item, Figure) and item is not result]
        self._mentions = [item for item in items if isinstance(item, Mention)]

    def problem(self) -> Problem | None:
        if len(self._before) > _MOST_ITEMS or self._twists & {Twist.LIMIT, Twist.WRITTEN} or not (blow := self._blow()):
            return None
        spent = (Part.CHANGE, Part.ADD, Part.SUBTRACT)
        if any(each.marked and each.part in spent and each.key not in self._signs for each in self._mentions):
            return None
        stats = self._stats(blow)
        if not any(step.plain for step in stats):
            return None
        steps, stated = [blow.step, *stats, *self._adjustments(blow)], self._result.value
        expected, written = plain_reading(steps, stated)
        if expected < 1 or not is_slip(expected, stated) or can_give(steps, self._twists, stated):
            return None
        related = (blow.step.source,) if blow.step.source else ()
        return Problem(self._result.span, f"{written} comes to {shown(expected)}, not {shown(stated)}.", related)

    def _blow(self) -> _Blow | None:
        for item in reversed(self._before):
            if isinstance(item, Figure) and not item.signed and DAMAGE & {item.label, item.unit}:
                return _Blow(item, Step((item.value,), text=item.text), is_dealt=item.label not in DAMAGE)
        rows = [row for item in self._before for row in self._numbers.profiles(_name(item)) if row.is_row]
        cells = {cell.value: (row.name, cell) for row in rows for cell in row.figures if cell.label in DAMAGE}
        if len(cells) != 1:
            return None
        ((name, cell),) = cells.values()
        source = Related(cell.span, f"{name} deals this")
        return _Blow(cell, Step((cell.value,), text=f"{name} {shown(abs(cell.value))}", source=source))

    def _stats(self, blow: _Blow) -> list[Step]:
        """The attacker's and the target's. Empty if one that matters is not given."""
        blocks = [row for each in self._mentions for row in self._numbers.profiles(each.key) if not row.is_row]
        given = [*reversed(self._figures), *(figure for block in blocks for figure in block.figures)]
        earlier = list(figures_in(self._moment.scene))
        is_same_foe = any(each.key.startswith("same ") for each in self._moment.now.mentions)
        added = [each for each in given + earlier if self._signs.get(each.label) == 1]
        taken = [each for each in given + earlier * is_same_foe if self._signs.get(each.label) == -1]
        is_bonus = blow.figure.signed
        is_net = self._result.unit not in ("", *DAMAGE)  # counted in wounds, so after the target's stat
        if (is_bonus and not added) or (not taken and (is_net or not is_bonus)):
            return []
        steps = []
        if added and not blow.is_dealt:
            values = tuple(each.value for each in added)
            steps.append(Step(values[:1], values, added[0].text) if is_bonus else Step((), (0, *values)))
        if taken:
            values = tuple(-each.value for each in taken)
            steps.append(Step(values[:1], values if is_net else (0, *values), taken[0].text))
        return steps

    def _adjustments(self, blow: _Blow) -> Iterator[Step]:
        """Whatever else the example counts or names. Successes may add from the second one on."""
        for figure in self._figures:
            is_weapon = figure is blow.figure or (figure.signed and figure.unit and figure.value == blow.figure.value)
            is_unrelated = figure.part is Part.TARGET or (figure.part is Part.HARM and not figure.signed)
            if figure.label not in self._signs and not is_weapon and not is_unrelated:
                yield optional(figure.value, figure.value - 1 if figure.unit else 0)
        units = stems(" ".join(("damage", *self._signs)))
        for mention in self._mentions:
            effects = self._numbers.effects(mention.key) if mention.marked and mention.key not in self._signs else []
            yield optional(*(each.value.low for each in effects if each.title and each.unit & units))


def _name(item: Item) -> str:
    return item.key if isinstance(item, Mention) else item.unit
