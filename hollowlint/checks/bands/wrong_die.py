from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.bands import Coverage, coverages, show_range
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.bands import Form
from hollowlint.model.findings import Kind, Problem, Related, Severity

# The lowest and highest results of the usual rolls.
_USUAL_RANGES = {(1, sides) for sides in (4, 6, 8, 10, 12, 20, 100)} | {(2, 12), (3, 18), (11, 66)}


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
    for coverage in graph.view(coverages):
        if coverage.table.dice and not coverage.table.partial:
            yield from _misfit(coverage)


def _misfit(coverage: Coverage) -> Iterator[Problem]:
    table, low, high = coverage.table, coverage.low, coverage.high
    reaches = [coverage.reach(dice) for dice in table.dice]
    least, most = min(reach[0] for reach in reaches), max(reach[1] for reach in reaches)
    if (low, high) in reaches or (
        table.form is Form.NUMBERED and not (least == 1 and abs(most - len(table.bands)) <= 2)
    ):
        return
    is_open = low is None or high is None
    top_short = high is not None and high < most
    bottom_short = low is not None and low > least and not (table.modified and (high is None or high > most))
    top_start = coverage.bands[-1].low or 0
    too_high = not table.modified and (high > most if high is not None else False)
    too_low = not table.modified and not is_open and low is not None and 0 < low < least
    if not table.die_in_header and table.form is Form.BLOCKS and (is_open or table.modified) and top_start:
        return  # outcomes often leave the miss, or the plain success, unsaid
    if not (top_short or bottom_short or too_high or too_low):
        return
    die = " or ".join(str(dice).removeprefix("1") if dice.number == 1 else str(dice) for dice in table.dice)
    edge = coverage.bands[-1] if top_short or too_high else coverage.bands[0]
    rows = (
        show_range(low, high)
        if low is not None and high is not None
        else f"{coverage.bands[0].text} to {coverage.bands[-1].text}"
    )
    message = f"{die} rolls {show_range(least, most)}, but the rows run {rows}."
    is_another_die = (low, high) in _USUAL_RANGES
    severity = None if table.die_in_header else Severity.WARNING
    if too_high and not is_another_die and high is not None and high > most + 1 and top_start > most:
        severity = Severity.NOTE  # it looks built for a modifier that is given elsewhere
    if table.dice[0].number > 1 and (low, high) == (1, table.dice[0].sides):
        severity = Severity.NOTE if len(table.bands) == high else severity  # it may mean one die for each column
    if is_another_die:
        yield Problem(table.span, message, (Related(edge.span, "the rows end here"),), severity=severity)
    else:
        yield Problem(edge.span, message, (Related(table.span, "the die"),), severity=severity)
