from collections.abc import Iterable, Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.arithmetic.bands import Coverage, coverages, show_range
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.bands import Band, Form
from hollowlint.model.findings import Kind, Problem, Related, Severity

# The lowest and highest results of the usual rolls.
_USUAL_RANGES = {(1, sides) for sides in (4, 6, 8, 10, 12, 20, 100)} | {(2, 12), (3, 18), (11, 66)}
_FEW = 3


@rule(Kind.TABLE_GAP, Severity.ERROR)
def wrong_die(graph: RuleGraph) -> Iterator[Problem]:
    """A table's rows do not fit its die.

    Some results have no row, or some rows can never come up. Rows may run past the die when the header or the text
    around the table adds something to the roll.

    Wrong:
        | d6 | Weather |
        |---|---|
        | 1–4 | Rain |
        | 5–8 | Fog |

    Right:
        | d8 | Weather |
        |---|---|
        | 1–4 | Rain |
        | 5–8 | Fog |
    """
    rolled = [each for each in graph.view(coverages) if each.table.dice and not each.table.partial]
    misfits = list(_misfits(each for each in rolled if not _may_leave_rows_out(each)))
    # Where more tables misfit than fit, the book means something else by their dice.
    if len(misfits) <= max(_FEW, len(rolled) / 2):
        yield from misfits


def _misfits(rolled: Iterable[Coverage]) -> Iterator[Problem]:
    for coverage in rolled:
        table = coverage.table
        reaches = [coverage.reach(dice) for dice in table.dice]
        least, most = min(low for low, _ in reaches), max(high for _, high in reaches)
        if (coverage.low, coverage.high) in reaches or _may_be_rolled_otherwise(coverage, most):
            continue
        if not (edge := _misfit(coverage, least, most)):
            continue
        message = f"{coverage.dice_text} rolls {show_range(least, most)}, but the rows run {_run(coverage)}."
        severity = None if table.die_in_header else Severity.WARNING
        if (coverage.low, coverage.high) in _USUAL_RANGES:  # the rows suit another die, so the die is to blame
            yield Problem(table.span, message, (Related(edge.span, "the rows end here"),), severity=severity)
        else:
            yield Problem(edge.span, message, (Related(table.span, "the die"),), severity=severity)


def _may_leave_rows_out(coverage: Coverage) -> bool:
    """A move often leaves its miss unsaid, and a numbered list far from its die's size is only a procedure."""
    table, dice = coverage.table, coverage.table.dice[0]
    if table.form is Form.NUMBERED:
        return dice.number > 1 or abs(dice.sides - len(table.bands)) > 2
    return table.form is Form.BLOCKS and (table.modified or None in (coverage.low, coverage.high))


def _misfit(coverage: Coverage, least: int, most: int) -> Band | None:
    """The row at the end that does not fit."""
    low, high, modified = coverage.low, coverage.high, coverage.table.modified
    if high is not None and (high < most or (high > most and not modified)):
        return coverage.bands[-1]
    is_shifted = modified and (high is None or high > most)
    if low is not None and ((low > least and not is_shifted) or (0 < low < least and high and not modified)):
        return coverage.bands[0]
    return None


def _may_be_rolled_otherwise(coverage: Coverage, most: int) -> bool:
    table, extent = coverage.table, (coverage.low, coverage.high)
    if extent not in _USUAL_RANGES and (coverage.bands[-1].low or 0) > most and (coverage.high or 0) > most + 1:
        return True  # it looks made for a modifier that is given elsewhere
    return extent == (1, table.dice[0].sides) == (1, len(table.bands))  # "2d6" over six rows: a die for each column


def _run(coverage: Coverage) -> str:
    if coverage.low is None or coverage.high is None:
        return f"from {coverage.bands[0].text} to {coverage.bands[-1].text}"
    return show_range(coverage.low, coverage.high)
