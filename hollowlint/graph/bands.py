"""How the rows of each roll or threshold table meet one another and fit their die."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from hollowlint.graph.lists import LIVE
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.bands import Band, BandTable, Form
from hollowlint.model.tokens import Dice

_DIGIT_DICE = (44, 66, 88, 444, 666, 888)  # one die for each digit


class Scale(NamedTuple):
    """The results that can come up. With `faces`, each digit runs from 1 to that, so that 21 follows 16."""

    faces: int = 0

    def after(self, value: int) -> int:
        if self.faces and value % 10 >= self.faces and value > self.faces:
            return self.after(value // 10) * 10 + 1
        return value + 1

    def before(self, value: int) -> int:
        if self.faces and value % 10 <= 1 and value > 10:
            return self.before(value // 10) * 10 + self.faces
        return value - 1


class Seam(NamedTuple):
    """Two neighbouring rows, and the results that neither covers or that both do."""

    lower: Band
    upper: Band
    first: int
    last: int
    is_gap: bool


class Coverage(NamedTuple):
    table: BandTable
    bands: list[Band]  # lowest first
    scale: Scale
    seams: list[Seam]  # only the faulty ones

    @property
    def low(self) -> int | None:
        return self.bands[0].low

    @property
    def high(self) -> int | None:
        highs = [band.high for band in self.bands if band.high is not None]
        return max(highs) if len(highs) == len(self.bands) else None

    def reach(self, dice: Dice) -> tuple[int, int]:
        """The lowest and highest results of a roll, as this table reads its dice."""
        if dice.sides in _DIGIT_DICE:
            return int("1" * len(str(dice.sides))), dice.sides
        if self.scale.faces and dice.number > 1:
            digits = min(dice.number, 3)
            return int("1" * digits), int(str(dice.sides) * digits)
        if self.low == 0 and dice.sides in (10, 100) and self.high == dice.sides - 1:
            return 0, dice.sides - 1
        return dice.number + dice.modifier, dice.number * dice.sides + dice.modifier


def coverages(graph: RuleGraph) -> list[Coverage]:
    """The tables whose rows are meant to meet. A column of unrelated ranges is not one."""
    found = (_coverage(table) for table in graph.facts(BandTable) if table.evidence.stance in LIVE)
    return [coverage for coverage in found if coverage]


def _coverage(table: BandTable) -> Coverage | None:
    printed = _with_tens(table.bands)
    bands = sorted(printed, key=lambda band: -inf if band.low is None else band.low)
    scale = _scale(table, bands)
    pairs = [(lower, upper) for lower, upper in pairwise(bands) if not _is_special_case(table, lower, upper)]
    seams = [seam for lower, upper in pairs for seam in _seam(lower, upper, scale)]
    sound = len(pairs) - len(seams)
    if table.partial:
        seams = [seam for seam in seams if not seam.is_gap]
    if table.die_in_header:
        is_scale = sound >= len(seams) or len(seams) == 1
    elif table.form is Form.PROSE:
        seams = [seam for seam in seams if seam.first == seam.last or (sound and not seam.is_gap)]
        is_scale = len(seams) <= 1 and (sound > 0 or any(None in band[:2] for band in bands))
    else:
        in_order = bands in (printed, printed[::-1])
        slight = len(seams) == 1 and (
            sound > 0 or (seams[0].first == seams[0].last and (seams[0].is_gap or table.form is Form.BLOCKS))
        )
        is_scale = not seams or (in_order and (slight or sound >= 2 * len(seams)))
    return Coverage(table, bands, scale, seams) if is_scale else None


def _with_tens(bands: tuple[Band, ...]) -> list[Band]:
    """A last row of "0" or "00" is 10 or 100."""
    *rest, last = bands
    if rest and last.text in ("0", "00", "000") and (rest[-1].high or 0) > (rest[0].low or 0):
        value = 10 ** len(last.text)
        last = last._replace(low=value, high=value)
    return [*rest, last]


def _scale(table: BandTable, bands: list[Band]) -> Scale:
    for dice in table.dice:
        if dice.sides in _DIGIT_DICE and (bands[0].low or 0) > 10:
            return Scale(dice.sides % 10)
    ends = [str(end) for band in bands for end in band[:2] if end is not None]
    is_d66 = bands[0].low == 11 and ends[-1] == "66" and all(set(end) <= set("123456") for end in ends)
    return Scale(6 if is_d66 else 0)


def _is_special_case(table: BandTable, lower: Band, upper: Band) -> bool:
    """ "12+" may add to "10+", and in prose any range may add to a wider one."""
    if lower.high is None and (upper.high is None or upper.low == upper.high):
        return True
    if lower.low is None and upper.low is None:
        return True
    is_inside = (upper.high or inf) <= (lower.high or inf) or lower.low == upper.low
    return is_inside and table.form is not Form.COLUMN and not table.dice


def _seam(lower: Band, upper: Band, scale: Scale) -> Iterator[Seam]:
    if upper.low is None:
        return
    if lower.high is None or upper.low <= lower.high:
        last = min(end for end in (lower.high, upper.high) if end is not None)
        yield Seam(lower, upper, upper.low, last, is_gap=False)
    elif upper.low > scale.after(lower.high):
        yield Seam(lower, upper, scale.after(lower.high), scale.before(upper.low), is_gap=True)


def show_range(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def show_dice(dice: Dice) -> str:
    return str(dice)[1:] if dice.number == 1 else str(dice)
