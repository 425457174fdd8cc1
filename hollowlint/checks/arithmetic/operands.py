"""Finds the steps that lead to a stated result in a worked example."""

from hollowlint.checks.arithmetic.readings import Step, optional
from hollowlint.checks.arithmetic.scenes import Moment, figures_in
from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.graph.named_numbers import NamedNumbers, stems
from hollowlint.language.words import words
from hollowlint.model.examples import Figure, Mention, Part, Twist, Working
from hollowlint.model.findings import Related
from hollowlint.model.values import Role

RESULTS = (Part.TOTAL, Part.YIELD, Part.REMAINDER, Part.MARGIN, Part.OUTCOME)
ANY_UNIT = words("point damage")  # these add to a count of anything
_ACTING = (Part.ADD, Part.SUBTRACT, Part.CHANGE, Part.WITH)
_ROLLS = stems("roll result total")
_UNSTATED = words("bonus penalty modifier die")
_SENTENCES_BACK = 2
_MOST_FIGURES = 10

Item = Figure | Mention


def names_of(figure: Figure) -> frozenset[str]:
    return stems(figure.unit) | (frozenset() if figure.sourced else stems(figure.label))


class Sum:
    """The numbers and names in scope for one result, read as steps."""

    def __init__(self, numbers: NamedNumbers, moment: Moment, result: Figure) -> None:
        self._numbers, self._moment, self._result = numbers, moment, result
        place = moment.now.items.index(result)
        self._after = moment.now.items[place + 1 :]
        self.twists = set(moment.now.twists)
        self._scope = _since_last_result(moment.now.items[:place], result.unit)
        self._unused = list(moment.paragraph)
        for working in self._unused[:_SENTENCES_BACK] or moment.scene[:1]:
            if self._is_complete():
                break
            self._reach_back(working)
        self.figures = [item for item in self._scope if isinstance(item, Figure) and item.part is not Part.ASIDE]
        self.rolls = [
            figure for figure in self.figures if figure.part is Part.ROLL and not figure.unit and not figure.label
        ]
        starts = [figure for figure in self.figures if figure.part is Part.START]
        self._base = next(iter(starts + self.figures), result)
        self._counted = names_of(result) or (frozenset() if self.rolls else names_of(self._base))

    def _is_complete(self) -> bool:
        """Whether the scope holds something to start from and something to do to it."""
        figures = [
            item for item in self._scope if isinstance(item, Figure) and item.part not in (Part.ASIDE, Part.TARGET)
        ]
        if not figures or len(figures) == 1:
            return bool(figures) and (
                figures[0].part in (*RESULTS, Part.START) or not self.twists.isdisjoint((Twist.HALVE, Twist.DOUBLE))
            )
        if any(figure.part is Part.START for figure in figures):
            return True
        if figures[0].part in RESULTS or figures[0].part is Part.ROLL:
            return len(figures) > 1 or figures[0].part in RESULTS
        changes = (Part.ADD, Part.SUBTRACT, Part.CHANGE, Part.HARM)
        if self._result.part is Part.TOTAL:
            changes = (Part.ADD, Part.SUBTRACT, Part.ADD, Part.ADD)
        return len(figures) > 1 and any(figure.part not in changes and not figure.signed for figure in figures)

    def _reach_back(self, working: Working) -> None:
        self._scope = _since_last_result(working.items, self._result.unit) + self._scope
        self.twists |= working.twists
        self._unused = [other for other in self._unused if other is not working]

    def steps(self) -> list[Step] | None:
        """None when a part of the sum is named but its number is not known."""
        if not self.figures or len(self.figures) > _MOST_FIGURES:
            return None
        products = self._products()
        steps = self._rolled()
        started = False
        for item in self._scope:
            started = started or item in self.figures
            if item in self.rolls or item.part is Part.ASIDE:
                continue
            if isinstance(item, Mention):
                step = self._named(item, started)
            else:
                step = products.get(item) or self._counted_step(item)
            if step is None:
                return None
            steps.append(step)
        return steps + self._context(any(step.plain for step in steps[len(self.rolls) :]))

    def _rolled(self) -> list[Step]:
        values = sorted(roll.value for roll in self.rolls)
        steps = [Step((roll.value,)) for roll in self.rolls]
        if len(values) > 1:
            kept = [values[-1], values[0], 10 * self.rolls[0].value + self.rolls[1].value]
            if len(values) > 2 and (Twist.SELECT in self.twists or len(values) > 3):
                kept += [sum(values[1:]), sum(values[:-1]), sum(values[-2:]), sum(values[:2])]
            steps[0] = steps[0]._replace(possible=tuple(each - sum(values) + self.rolls[0].value for each in kept))
        return steps

    def _products(self) -> dict[Figure, Step]:
        """ "Three torches at 2 each" is one step, which stands in the place of the rate."""
        steps: dict[Figure, Step] = {}
        for place, rate in enumerate(self.figures):
            near = [*self.figures[:place][::-1], *self.figures[place + 1 :]] if rate.per else []
            counts = [
                figure
                for figure in near
                if not figure.per and figure not in steps and figure.part is not Part.ROLL
                if (stems(rate.per) <= stems(figure.unit) or (rate.per == "each" and figure.unit != rate.unit))
            ]
            if counts:
                value = counts[0].value * abs(rate.value)
                signs = (-1,) if rate.value < 0 or rate.part is Part.SUBTRACT else (1, -1)
                text = f"{shown(counts[0].value)} × {shown(abs(rate.value))}"
                steps[rate] = Step(tuple(sign * value for sign in signs), (0,), text)
                steps[counts[0]] = Step((), (0,))
        return steps

    def _counted_step(self, figure: Figure) -> Step | None:
        value, result, part = figure.value, self._result, figure.part
        names = names_of(figure)
        fits = not figure.unit or not names.isdisjoint(self._counted) or figure.unit in ANY_UNIT
        rates = [] if fits else self._numbers.rates(figure.unit)
        scaled = [value * rate.value.low for rate in rates]
        flipped = (value, -value) if result.part is Part.OUTCOME and not result.unit else ()  # a number to roll
        either = optional(value, *scaled).possible
        if figure.per:
            return None
        if part is Part.TARGET:
            return Step((-value,), (value,)) if result.part is Part.MARGIN else Step((), either)
        if part is Part.SUBTRACT:
            return Step((-abs(value),), (-value, *flipped, *(-each for each in scaled)))
        if part is Part.ADD or (figure.signed and (figure.label or part is not Part.PLAIN or fits)):
            return Step((value,), (*scaled, *flipped) if part is Part.ADD else either)
        modifiers = [rate for rate in rates if self.rolls and rate.unit <= _ROLLS and rate.role is not Role.COST]
        if (
            modifiers
            and figure.part is not Part.ROLL
            and not any(other.part is Part.ADD and not other.label for other in self.figures)
        ):
            worth = modifiers[0].value.low
            lenient = (*scaled, *(-each for each in scaled))
            return Step(
                (value * worth, -value * worth),
                lenient,
                f"{shown(value)} × {shown(worth)}",
                Related(modifiers[0].span, "the rate"),
            )
        if not fits and part in (Part.CHANGE, Part.HARM):
            return Step((), either) if Part.ADD in {other.part for other in self.figures} and rates else None
        if not fits or self._is_bystander(figure):
            return Step((), either)
        if figure is self._base or part in RESULTS:
            return Step((value,), () if figure.sourced or part is Part.START else either)
        falls = result.part in (Part.REMAINDER, Part.MARGIN) or part in (Part.CHANGE, Part.HARM)
        surely_counts = figure.sourced or part in (Part.CHANGE, Part.HARM)
        return Step(
            (value, -value) if falls or self._opens_with_harm() else (value,),
            (value, -value) if surely_counts else either,
        )

    def _opens_with_harm(self) -> bool:
        return self.figures[0].part is Part.HARM or self.figures[0].unit == "damage"

    def _is_bystander(self, figure: Figure) -> bool:
        """Whether a number with no verb of its own is more likely there for some other reason."""
        if self._result.part is Part.REMAINDER and figure.part is Part.HOLDING and not self.rolls:
            return False
        if figure.sourced or figure.part in (Part.START, Part.HARM, Part.CHANGE):
            return False
        if not names_of(figure).isdisjoint(self._counted):
            return False
        if figure.part in RESULTS:
            return bool(self.rolls)
        if figure.part is Part.WITH and self.rolls:  # "rolls 7 with Wits 2", but not "attacks with Wits 12 and rolls 7"
            return self.figures.index(figure) < self.figures.index(self.rolls[0]) and figure.value > 6
        acted_on = any(other.part in (Part.ADD, Part.SUBTRACT) or other.signed for other in self.figures[1:])
        if len(self.figures) == 1:
            return False
        pooled = self._result.unit.endswith("die") or "pool" in self._result.label
        if figure is self.figures[0] and acted_on and not self.rolls:
            return False
        return not (
            figure.label and (pooled or self.rolls or self._opens_with_harm() or self._result.part is Part.TOTAL)
        )

    def _named(self, mention: Mention, started: bool) -> Step | None:
        """A name stands for the number that the example gave it earlier, or that the book gives it."""
        acts = mention.part in _ACTING and (started or mention.part in (Part.ADD, Part.SUBTRACT))
        wanted = stems(mention.key)
        if any(wanted & (stems(figure.label) | stems(figure.unit)) for figure in self.figures):
            return Step((), (0,))
        known = [figure for figure in figures_in(self._moment.earlier) if figure.label and stems(figure.label) & wanted]
        possible = optional(*(figure.value for figure in known), *self._looked_up(mention)).possible
        if known and acts and mention.part is not Part.CHANGE:
            value = -known[0].value if mention.part is Part.SUBTRACT else known[0].value
            return Step(
                (value,), tuple(filter(None, possible)), source=Related(known[0].span, f"{mention.text} is given here")
            )
        modifiers = [cell for row in self._numbers.profiles(mention.key) for cell in row.figures if cell.signed]
        if len(modifiers) == 1 and mention.marked and self._takes_modifiers():
            source = Related(modifiers[0].span, f"{mention.text} is worth this")
            return Step((modifiers[0].value,), possible, f"{shown(abs(modifiers[0].value))} for {mention.text}", source)
        unknown = acts and (mention.part is not Part.WITH or mention.marked)
        return (
            None
            if unknown or (started and mention.key.split()[-1] in _UNSTATED and mention.key != "die")
            else Step((), possible)
        )

    def _takes_modifiers(self) -> bool:
        return len(self.figures) == 1 and not self.rolls

    def _looked_up(self, mention: Mention) -> list[float]:
        rows = self._numbers.profiles(mention.key)
        cells = [cell.value for row in rows for cell in row.figures if cell.signed or len(row.figures) <= 2]
        effects = self._numbers.effects(mention.key) if mention.marked or mention.part in _ACTING else []
        return cells + [quantity.value.low for quantity in effects if not quantity.labelled or quantity.title]

    def _context(self, has_modifiers: bool) -> list[Step]:
        """Numbers outside the scope that a writer may have counted without saying so again."""
        steps = []
        for item in (*self._after, *(item for working in self._unused[:_SENTENCES_BACK] for item in working.items)):
            if isinstance(item, Mention):
                rows = self._numbers.profiles(item.key)
                steps.append(optional(*(cell.value for row in rows for cell in row.figures if cell.signed)))
            elif not any(item.label and item.label == figure.label for figure in self.figures):
                trails = item.label and item in self._after and item.part is Part.PLAIN
                steps += [optional(item.value)] if item.part in _ACTING or item.signed or trails else []
        if not has_modifiers:
            stats = [figure for figure in figures_in(self._moment.scene) if figure.label and figure not in self.figures]
            steps += [optional(figure.value) for figure in stats[:4]]
            if self.rolls and not stats:  # dice alone, to which some stat was surely added
                steps.append(Step((), (0, *range(1, 11))))
        return steps


def _since_last_result(items: tuple[Item, ...], unit: str) -> list[Item]:
    """An earlier result sums up what came before it. Among several payments, other numbers are beside the point."""
    if unit and sum(isinstance(item, Figure) and item.unit == unit and item.part is Part.CHANGE for item in items) > 1:
        items = tuple(
            item
            for item in items
            if isinstance(item, Mention) or item.unit or item.part not in (Part.START, Part.YIELD)
        )
    results = [place for place, item in enumerate(items) if isinstance(item, Figure) and item.part in RESULTS]
    figures = [place for place, item in enumerate(items) if isinstance(item, Figure)]
    return list(items[results[-1] if results and results[-1] > figures[0] else 0 :])
