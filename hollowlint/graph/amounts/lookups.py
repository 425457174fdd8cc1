"""Values that a table fixes, given another: a stat by its rank or class, a penalty by its threshold."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hollowlint.graph.amounts.copies import is_borne_out
from hollowlint.graph.amounts.parallels import entry_of
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.sections import Purpose
from hollowlint.model.statements import LISTED, Frame, Role, Statement, Stems, Voice
from hollowlint.model.value import Named, Number, agree
from hollowlint.statements.amounts.measures import numbered, telling

_MOST_STATS = 40


class Lookup(NamedTuple):
    key: Statement  # what picks the row
    stated: Statement
    cell: Statement


def failed_lookups(graph: RuleGraph) -> Iterator[Lookup]:
    """Only where the book shows that the table binds its stat lines: others agree with it, or it is declared."""
    rows: dict[Stems, list[Statement]] = defaultdict(list)
    lines: dict[Hashable, list[Statement]] = defaultdict(list)
    for each in _in_force(graph):
        if not (phrasing := each.phrasing):
            continue
        is_declared = each.evidence.origin is Origin.DEVIATION
        if (phrasing.frame is Frame.CELL or is_declared) and phrasing.unit and not isinstance(each.value, Named):
            rows[phrasing.subject].append(each)
        if not is_declared:
            is_listed = phrasing.frame in LISTED
            lines[(each.owner, each.span.path, each.evidence.headings) if is_listed else each.evidence.sentence].append(
                each
            )
    by_column: dict[Hashable, list[Lookup]] = defaultdict(list)
    for stats in lines.values():
        for lookup in _lookups(stats[:_MOST_STATS], rows):
            cell = lookup.cell
            by_column[cell.span.path, cell.evidence.headings, cell.attribute, lookup.key.attribute].append(lookup)
    for lookups in by_column.values():
        failed = [each for each in lookups if not agree(each.stated.value, each.cell.value)]
        if is_borne_out(len(lookups) - len(failed) + _presumed(lookups[0]), len(failed)):
            yield from failed


def _in_force(graph: RuleGraph) -> Iterator[Statement]:
    for each in graph.facts(Statement):
        if each.phrasing and each.voice in (Voice.STATES, Voice.REPEATS) and each.evidence.stance is Stance.RULE:
            yield each


def _lookups(stats: list[Statement], rows: dict[Stems, list[Statement]]) -> Iterator[Lookup]:
    # A second figure in one unit is a variant: "Bounty 60, or 90 in its lair".
    by_unit = {each.attribute.measure: each for each in reversed(stats) if not isinstance(each.value, Named)}
    for key in stats:
        for name in _row_names(key):
            found = rows.get(name, [])
            for cell in found if len(found) <= _MOST_STATS else ():
                stated = by_unit.get(cell.attribute.measure)
                is_alone = (
                    sum(other.attribute == cell.attribute for other in found) == 1
                    or cell.evidence.origin is Origin.DEVIATION
                )
                if (
                    stated
                    and stated is not key
                    and is_alone
                    and _may_follow(stated, cell)
                    and (cell.evidence.origin is Origin.DEVIATION or not _is_in_row(key))
                ):
                    yield Lookup(key, stated, cell)


def _is_in_row(key: Statement) -> bool:
    """A row's columns are its own, though one of them names another row."""
    return key.phrasing is not None and key.phrasing.frame is Frame.CELL


def _row_names(key: Statement) -> list[Stems]:
    """The rows that a stat may pick: "Peril 3", or any word of "Barge, grain"."""
    if isinstance(key.value, Named):
        return _whole_and_parts(key.value.key)
    is_stat = key.phrasing and key.phrasing.frame is not Frame.CELL and key.phrasing.unit
    return (
        [key.phrasing.unit | numbered(key.value.low)]
        if is_stat and key.phrasing and isinstance(key.value, Number)
        else []
    )


@lru_cache(maxsize=5000)
def _whole_and_parts(name: str) -> list[Stems]:
    words = telling(name.split())
    return list(dict.fromkeys([words, *(frozenset([word]) for word in sorted(words))])) if words else []


def _may_follow(stated: Statement, cell: Statement) -> bool:
    if not (stated.phrasing and cell.phrasing) or stated.sort != cell.sort or stated.owner == cell.owner:
        return False
    return stated.attribute == cell.attribute and stated.phrasing.signed == cell.phrasing.signed


def _presumed(lookup: Lookup) -> int:
    """How many agreeing stat lines the book's own word is worth: a declaration, or a field named like the column."""
    key, _, cell = lookup
    if not isinstance(key.value, Named) or not (key.phrasing and cell.phrasing):
        return 0
    if cell.evidence.origin is Origin.DEVIATION:
        return 2
    return int(not key.phrasing.unit.isdisjoint(cell.phrasing.context - cell.phrasing.clause))


def misplaced_thresholds(graph: RuleGraph) -> Iterator[tuple[Statement, Statement]]:
    """ "At 5 Chill you take −1", with the cell that gives −1, where no such cell's row holds 5."""
    cells: dict[Hashable, list[tuple[Number, Statement]]] = defaultdict(list)
    prose = []
    key = None
    for each in _in_force(graph):
        if each.evidence.origin is not Origin.TABLE:
            prose.append(each)
        elif _is_threshold(each):
            key = each
        elif _is_signed(each) and key and key.owner == each.owner and isinstance(key.value, Number):
            cells[key.attribute.measure, each.value].append((key.value, each))
    for _, group in groupby(prose, lambda each: each.evidence.sentence):
        said = list(group)
        thresholds, effects = list(filter(_is_threshold, said)), list(filter(_is_signed, said))
        for threshold, effect in zip(thresholds, effects, strict=False) if len(thresholds) == len(effects) else ():
            rows, value = cells.get((threshold.attribute.measure, effect.value)), threshold.value
            section = graph.sections.at(threshold.span)
            is_general = not entry_of(section) and section.purpose is not Purpose.VARIANT
            if (
                rows
                and is_general
                and isinstance(value, Number)
                and not any(row.low <= value.low <= row.high for row, _ in rows)
            ):
                yield threshold, rows[0][1]


def _is_threshold(statement: Statement) -> bool:
    return (
        statement.attribute.role is Role.THRESHOLD and bool(statement.attribute.measure) and not _is_signed(statement)
    )


def _is_signed(statement: Statement) -> bool:
    return statement.phrasing is not None and statement.phrasing.signed
