"""The numbers and names that a stated result may be the sum of."""

from functools import cached_property
from itertools import takewhile

from hollowlint.checks.arithmetic.scenes import Moment
from hollowlint.graph.named_numbers import stems
from hollowlint.language.words import words
from hollowlint.model.examples import RESULTS, Figure, Item, Mention, Part, Twist, Working

DAMAGE = words("damage dam dmg")  # as a column or a stat
HARMS = words("damage harm")
SCALINGS = frozenset((Twist.HALVE, Twist.DOUBLE))
_UNITLESS_STEPS = (Part.ADD, Part.SUBTRACT, Part.CHANGE)
_SENTENCES_BACK = 2


def names_of(figure: Figure) -> frozenset[str]:
    """The stems of what a figure counts."""
    return stems(figure.unit) | (frozenset() if figure.sourced else stems(figure.label))


def _are_alike(item: Item, last: Figure) -> bool:
    return isinstance(item, Figure) and bool(item.unit) and (item.unit, item.part) == (last.unit, last.part)


class Scope:
    """Reaches back from a result until it holds something to start from and something to do to it."""

    def __init__(self, moment: Moment, result: Figure) -> None:
        self.moment, self.result = moment, result
        place = moment.now.items.index(result)
        self.items = self._since_last_result(moment.now.items[:place])
        self.after = moment.now.items[place + 1 :]
        self.twists = moment.now.twists
        self.unused: list[Working] = moment.paragraph[: 2 * _SENTENCES_BACK]
        for working in self.unused[:_SENTENCES_BACK] or moment.scene[:1]:
            if self._is_complete():
                break
            self.items = self._since_last_result(working.items) + self.items
            self.twists |= working.twists
            self.unused = self.unused[1:]

    def _since_last_result(self, items: tuple[Item, ...]) -> list[Item]:
        """An earlier result sums up what came before it. Beside several payments, what they buy does not count."""
        figures = [item for item in items if isinstance(item, Figure)]
        paid = [figure for figure in figures if figure.part is Part.CHANGE]
        unit = self.result.unit or (paid[-1].unit if paid and self.result.part is Part.TOTAL else "")
        if sum(figure.unit in (unit, "") for figure in paid) > 1 and Twist.EACH not in self.moment.now.twists:
            return [each for each in figures if each.unit == unit or (each.part in _UNITLESS_STEPS and not each.unit)]
        listed = list(takewhile(lambda item: _are_alike(item, figures[-1]), reversed(items))) if figures else []
        if len(listed) > 2 and self.result.part is Part.TOTAL:
            return listed[::-1]
        kept = [figure for figure in figures if figure.part is Part.KEPT]
        if len(kept) > 1:
            return list(items[items.index(kept[0]) :])
        results = [figure for figure in figures[1:] if figure.part in RESULTS]
        rest = items[items.index(results[-1]) if results else 0 :]
        starts_afresh = results and any(isinstance(item, Figure) and item.part is Part.START for item in rest)
        return list(rest[1:] if starts_afresh else rest)

    def _is_complete(self) -> bool:
        figures = [item for item in self.items if isinstance(item, Figure)]
        figures = [figure for figure in figures if figure.part not in (Part.ASIDE, Part.TARGET)]
        if not figures:
            return False
        if len(figures) == 1 and figures[0].part in RESULTS:
            return (figures[0].part, self.result.part) != (Part.TOTAL, Part.REMAINDER)  # a bill comes out of a purse
        if figures[0].part in RESULTS or any(figure.part is Part.START for figure in figures):
            return True
        if len(figures) == 1:
            return bool(self.twists & SCALINGS) or self.result.part is Part.MARGIN
        is_reduced = any(figure.label or figure.part is Part.SUBTRACT for figure in figures)
        if self.result.part is Part.REMAINDER and figures[0].part in (Part.CHANGE, Part.HARM) and not is_reduced:
            return False
        steps = {Part.ADD, Part.SUBTRACT} | (set() if self.result.part is Part.TOTAL else {Part.CHANGE, Part.HARM})
        return any(figure.part not in steps and not figure.signed for figure in figures)

    @cached_property
    def figures(self) -> list[Figure]:
        return [item for item in self.items if isinstance(item, Figure) and item.part is not Part.ASIDE]

    @cached_property
    def parts(self) -> set[Part]:
        return {figure.part for figure in self.figures}

    @cached_property
    def rolls(self) -> list[Figure]:
        """The faces that dice showed."""
        rolled = [figure for figure in self.figures if figure.part in (Part.ROLL, Part.KEPT)]
        return [figure for figure in rolled if not figure.unit and (figure is rolled[0] or not figure.label)]

    @cached_property
    def blow(self) -> Figure | None:
        """The damage that a sum starts from, with armour and the like to come off it."""
        if any(names_of(figure) & names_of(self.result) and figure.part is Part.HOLDING for figure in self.figures):
            return None
        blows = [each for each in self.figures if each.part is Part.HARM or HARMS & {each.unit, each.label}]
        return blows[0] if blows and Part.START not in self.parts and not self._stock else None

    @cached_property
    def _stock(self) -> bool:
        return (
            self.result.part is Part.REMAINDER and self.figures[0].part is Part.HOLDING and bool(self.figures[0].unit)
        )

    @cached_property
    def base(self) -> Figure:
        return next((each for each in self.figures if each.part is Part.START), self.blow or self.figures[0])

    @cached_property
    def counted(self) -> frozenset[str]:
        """The stems of what the sum counts, if it says."""
        return names_of(self.result) or (frozenset() if self.rolls else names_of(self.base))

    @cached_property
    def is_list(self) -> bool:
        """As in "two here, four there and one at home, which makes seven"."""
        is_bare = not self.result.unit and not self.result.label and self.result.part in (Part.TOTAL, Part.YIELD)
        is_even = all(each.label for each in self.figures) or len({each.unit for each in self.figures}) == 1
        return is_bare and is_even and len(self.figures) > 2 and self.parts <= {Part.PLAIN, Part.HOLDING}

    def follows_a_figure(self, mention: Mention) -> bool:
        return self.items.index(self.figures[0]) < self.items.index(mention)
