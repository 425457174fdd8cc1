"""Reads each number and name in a result's scope as a step of a sum."""

from hollowlint.checks.arithmetic.readings import Step, optional
from hollowlint.checks.arithmetic.scenes import figures_in
from hollowlint.checks.arithmetic.scope import DAMAGE, HARMS, Scope, names_of
from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.examples import RESULTS, Figure, Mention, Part
from hollowlint.model.findings import Related
from hollowlint.model.values import Role

ANY_UNIT = HARMS | {"point"}  # these add to a count of anything
_ACTING = (Part.ADD, Part.SUBTRACT, Part.CHANGE, Part.WITH)
_EFFECTS = (Role.GAIN, Role.LOSS, Role.COST, Role.DAMAGE)
_ROLLS = stems("roll result total")
_UNSTATED = words("bonus penalty modifier die")
_HIGHEST_BONUS = 6
_MOST_FIGURES = 10
_IGNORED = Step((), (0,))


def steps_in(numbers: NamedNumbers, scope: Scope) -> list[Step] | None:
    """None when a part of the sum is named but its number is not known."""
    if not 0 < len(scope.figures) <= _MOST_FIGURES:
        return None
    products = _products(scope.figures)
    steps = []
    for item in scope.items:
        if item in scope.rolls or item.part is Part.ASIDE:
            continue
        if isinstance(item, Mention):
            step = _named(numbers, scope, item)
        else:
            step = products.get(item) or _signed(numbers, scope, item) or _unsigned(numbers, scope, item)
        if step is None:
            return None
        steps.append(step)
    modified = any(step.plain for step in steps) or Part.KEPT in scope.parts
    return _rolled(scope) + steps + _nearby(numbers, scope) + ([] if modified else _unspoken(scope))


def _rolled(scope: Scope) -> list[Step]:
    """Dice are added, but a game may keep only some of them, or read two as tens and units."""
    faces = [roll.value for roll in scope.rolls]
    steps = [Step((face,)) for face in faces]
    if len(faces) > 1:
        ordered = sorted(faces)
        kept = [ordered[-1], ordered[0], 10 * faces[0] + faces[1]]
        if len(faces) > 3 and Part.KEPT not in scope.parts:
            kept += [sum(ordered[1:]), sum(ordered[:-1]), sum(ordered[-2:]), sum(ordered[:2])]
        steps[0] = Step((faces[0],), tuple(each - sum(faces[1:]) for each in kept))
    return steps


def _products(figures: list[Figure]) -> dict[Figure, Step]:
    """In "three torches at 2 each" the rate stands for the product, and the count for nothing."""
    steps: dict[Figure, Step] = {}
    for place, rate in enumerate(figures):
        near = [*figures[:place][::-1], *figures[place + 1 :]] if rate.per else []
        free = [each for each in near if not each.per and each not in steps and each.part is not Part.ROLL]
        counts = [each for each in free if stems(rate.per) <= stems(each.unit)]
        counts = counts or [each for each in free if each.unit != rate.unit and (rate.per == "each" or len(free) == 1)]
        if counts:
            value = counts[0].value * abs(rate.value)
            plain = (-value,) if rate.value < 0 or rate.part is Part.SUBTRACT else (value, -value)
            steps[rate] = Step(plain, (0,), f"{shown(counts[0].value)} × {shown(abs(rate.value))}")
            steps[counts[0]] = _IGNORED
    return steps


def _fits(scope: Scope, figure: Figure) -> bool:
    """Whether a figure counts the same thing as the sum."""
    if scope.blow and figure.unit == "armor":
        return True
    return not figure.unit or figure.unit in ANY_UNIT or bool(names_of(figure) & scope.counted)


def _at_any_rate(numbers: NamedNumbers, scope: Scope, figure: Figure) -> list[float]:
    rates = [] if _fits(scope, figure) else numbers.rates(figure.unit)
    return [sign * figure.value * rate.amount for rate in rates for sign in (1, -1)]


def _signed(numbers: NamedNumbers, scope: Scope, figure: Figure) -> Step | None:
    """A figure whose own words say which way it goes."""
    value, result, scaled = figure.value, scope.result, _at_any_rate(numbers, scope, figure)
    # A bonus to a roll comes off the number that must be rolled.
    flipped = (value, -value) if result.part is Part.OUTCOME and not result.unit else ()
    if figure.per:
        return None
    if figure.part is Part.TARGET and not (scope.blow and figure.label and not scope.rolls):
        return Step((-value,), (value,)) if result.part is Part.MARGIN else optional(value)
    if figure.part is Part.SUBTRACT:
        return Step((-abs(value),), (-value, *flipped, *scaled))
    if figure.part is Part.ADD:
        return Step((value,), (*flipped, *scaled))
    if figure.signed and (figure.label or figure.part is not Part.PLAIN or _fits(scope, figure)):
        return Step((value,), optional(value).possible)
    return None


def _unsigned(numbers: NamedNumbers, scope: Scope, figure: Figure) -> Step | None:
    value, part = figure.value, figure.part
    either = optional(value, *_at_any_rate(numbers, scope, figure)).possible
    if figure.per:
        return None
    if figure.unit == "die" and scope.rolls:
        return _IGNORED
    if _pays_for_a_bonus(scope, figure):
        return Step((), either)
    if not _fits(scope, figure):
        if (blow := _dealt_by(scope, figure)) and not numbers.rates(figure.unit):
            return optional((value - 1) * blow.value)  # the harm may be each one's
        if Part.ADD in scope.parts and numbers.rates(figure.unit):  # "spends 2 Luck, adding 4"
            return Step((), either)
        return _at_a_rate(numbers, scope, figure) or (None if part in (Part.CHANGE, Part.HARM) else Step((), either))
    if _is_bystander(scope, figure):
        return Step((), either)
    is_sure = figure.sourced or scope.is_list or part in (Part.START, Part.CHANGE, Part.HARM)
    if figure is scope.base:
        if scope.result.part is Part.TOTAL and part is Part.HOLDING and figure.unit and not figure.sourced:
            return Step((value,), (0,))  # a total of what was paid may leave out what was held
        return Step((value,), () if is_sure or (figure.unit and Part.CHANGE in scope.parts) else either)
    if figure.spent and scope.result.part is Part.REMAINDER and scope.base.part in (Part.START, Part.HOLDING):
        return Step((-value,))
    may_fall = scope.blow or part in (Part.CHANGE, Part.HARM) or scope.result.part in (Part.REMAINDER, Part.MARGIN)
    return Step((value, -value) if may_fall else (value,), (value, -value) if is_sure else either)


def _pays_for_a_bonus(scope: Scope, figure: Figure) -> bool:
    """In "spends 2 Luck and adds 1 die to her 4" the Luck is a price, and no part of the sum."""
    added = [other for other in scope.figures if other.part is Part.ADD]
    if not (figure.spent and figure.unit and len(added) > 1) or scope.rolls:
        return False
    units = {other.unit for other in (*added, scope.result)} - {""}
    return figure.unit not in units and (bool(units) or scope.result.part in (Part.YIELD, Part.OUTCOME))


def _dealt_by(scope: Scope, count: Figure) -> Figure | None:
    """The harm in "two blows take 9", where the count is the sentence's subject and is not added to anything."""
    first, second, *_ = *scope.moment.now.items, None
    is_subject = first is count and count.part is Part.PLAIN and not count.label
    return second if is_subject and isinstance(second, Figure) and second.part is Part.HARM else None


def _at_a_rate(numbers: NamedNumbers, scope: Scope, count: Figure) -> Step | None:
    """A count of things that a rule gives a worth: "each Scar adds 10"."""
    rates = [
        rate
        for rate in numbers.rates(count.unit)
        if (rate.unit <= _ROLLS if scope.rolls else rate.unit & scope.counted) and count.part is not Part.ROLL
    ]
    if not rates or (not scope.rolls and len(scope.figures) > 2):
        return None
    worth = rates[0].amount
    text, source = f"{shown(count.value)} × {shown(worth)}", Related(rates[0].span, "the rate")
    plain = (count.value * worth, -count.value * worth)
    return Step(plain, tuple(_at_any_rate(numbers, scope, count)), text, source, guessed=True)


def _is_bystander(scope: Scope, figure: Figure) -> bool:
    """Whether a number with no verb of its own is more likely there for some other reason."""
    result, figures, rolls = scope.result, scope.figures, scope.rolls
    if figure.sourced or figure.part in (Part.START, Part.HARM, Part.CHANGE) or names_of(figure) & scope.counted:
        return False
    if figure.part in RESULTS:
        return bool(rolls) or (
            bool(result.unit) and figure not in scope.moment.now.figures and figure.part is not Part.TOTAL
        )
    if rolls:  # "with Wits 2 she rolls 7" adds, but "with Wits 12 she rolls 7" rolls under
        return not figure.label or (figures.index(figure) < figures.index(rolls[0]) and figure.value > _HIGHEST_BONUS)
    if figure is scope.base:
        acted_on = any(other.part in (Part.ADD, Part.SUBTRACT) or other.signed for other in figures[1:])
        if acted_on or scope.blow or len(figures) == 1 or result.part in (Part.REMAINDER, Part.MARGIN):
            return False
    if scope.is_list or (result.part is Part.TOTAL and not figure.label and not figure.unit):
        return False
    pooled = result.unit.endswith("die") or "pool" in result.label
    return not (figure.label and (pooled or scope.blow or result.part is Part.TOTAL)) and figure.unit != "armor"


def _named(numbers: NamedNumbers, scope: Scope, mention: Mention) -> Step | None:
    """A name stands for the number that the example gave it earlier, or that the book gives it."""
    wanted, started = stems(mention.key), scope.follows_a_figure(mention)
    if any(wanted & (stems(figure.label) | stems(figure.unit)) for figure in scope.figures) or mention.owns:
        return _IGNORED
    opening, following, *_ = *scope.moment.now.items, None
    if mention is opening and mention.is_thing and isinstance(following, Figure) and following.part is Part.ADD:
        return _IGNORED  # "her Ferry brings 2 more" gives the number itself
    acts = mention.part in (Part.ADD, Part.SUBTRACT) or (started and mention.part in _ACTING)
    known = [figure for figure in figures_in(scope.moment.earlier) if stems(figure.label) & wanted]
    possible = optional(*(figure.value for figure in known), *_looked_up(numbers, mention)).possible
    if known and acts and mention.part is not Part.CHANGE:
        value = -known[0].value if mention.part is Part.SUBTRACT else known[0].value
        source = Related(known[0].span, f"{mention.text} is given here")
        return Step((value,), tuple(filter(None, possible)), source=source)
    if len(scope.figures) == 1 and not scope.rolls and (worth := _worth(numbers, mention)):
        source = Related(worth.span, f"{mention.text} is worth this")
        return Step((worth.value,), possible, f"{shown(abs(worth.value))} for {mention.text}", source)
    if acts and (mention.part is not Part.WITH or mention.marked):
        return None
    is_unstated = started and mention.key != "die" and mention.key.rpartition(" ")[2] in _UNSTATED
    return None if is_unstated else Step((), possible)


def _worth(numbers: NamedNumbers, mention: Mention) -> Figure | None:
    """The one modifier in the row that a name heads."""
    rows = [row for row in numbers.profiles(mention.key) if mention.marked or key_of(row.name) == mention.key]
    cells = [cell for row in rows for cell in row.figures if row.is_row and cell.signed and cell.label not in DAMAGE]
    return cells[0] if len({cell.value for cell in cells}) == 1 else None


def _modifiers(numbers: NamedNumbers, mention: Mention) -> list[Figure]:
    return [cell for row in numbers.profiles(mention.key) for cell in row.figures if cell.signed]


def _looked_up(numbers: NamedNumbers, mention: Mention) -> list[float]:
    rows = numbers.profiles(mention.key)
    cells = [cell.value for row in rows for cell in row.figures if cell.signed or len(row.figures) <= 2]
    effects = numbers.effects(mention.key) if mention.marked or mention.part in _ACTING else []
    return cells + [
        quantity.value.low for quantity in effects if quantity.role in _EFFECTS or quantity.text[0] in "+-−–"
    ]


def _nearby(numbers: NamedNumbers, scope: Scope) -> list[Step]:
    """Modifiers outside the scope, which a writer may have counted without saying so again."""
    labels = {figure.label for figure in scope.figures} - {""}
    steps = []
    for item in (*scope.after, *(item for working in scope.unused[:2] for item in working.items)):
        if isinstance(item, Mention):
            steps.append(optional(*(cell.value for cell in _modifiers(numbers, item))))
        elif item.label not in labels:
            trails = item.label and item.part is Part.PLAIN and item in scope.after
            held = item.part in (Part.START, Part.HOLDING) and scope.result.unit and item.unit == scope.result.unit
            steps += [optional(item.value)] if item.part in _ACTING or item.signed or trails or held else []
    return steps


def _unspoken(scope: Scope) -> list[Step]:
    """Dice alone that come to too much have had some stat added."""
    stats = [figure for figure in figures_in(scope.moment.scene) if figure.label and figure not in scope.figures]
    if stats or scope.result.value <= sum(roll.value for roll in scope.rolls):
        return [optional(figure.value) for figure in stats[:4]]
    return [Step((), tuple(range(2 * _HIGHEST_BONUS)))]
