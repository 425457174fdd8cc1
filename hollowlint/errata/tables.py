"""Changes to the rows and cells of tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.drafts.pairing import Pairing
from hollowlint.errata.changes import Change, Verb
from hollowlint.errata.wording import Keys, Wording, is_figure
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Evidence, Grid, Origin, Passage, Stance
from hollowlint.model.source import Span
from hollowlint.sections.table_layout import Entry, entries

_LONGEST_VALUE = 8  # words; a longer cell is prose
_EMPTY = "blank"


class _Row(NamedTuple):
    grid: Grid
    cells: tuple[str, ...]
    labels: Sequence[str]
    places: Sequence[Span]  # none where a sentence spells the table out
    trail: tuple[Keys, ...]
    columns: tuple[Keys, ...]
    keys: tuple[Keys, ...]

    def content(self) -> frozenset[tuple[Keys, Keys]]:
        return frozenset(zip(self.columns, self.keys, strict=True))

    @property
    def name(self) -> str:
        """A number alone does not say which table it is in."""
        is_numbered = not self.keys[0] or is_figure(self.keys[0][0])
        key = f"{self.labels[0]} {self.cells[0]}".strip()
        return f"{self.grid.title}, {key}".strip(", ") if is_numbered else self.cells[0]


def table_changes(old: RuleGraph, new: RuleGraph, wording: Wording) -> Iterator[Change]:
    rows = Pairing(_rows(old, wording), _rows(new, wording))
    rows.by(lambda row: (row.trail, row.content()))
    pairs = rows.by(lambda row: (row.trail, row.columns, row.keys[0]))
    rows.by(_Row.content)
    pairs += rows.by(lambda row: (row.trail[-1:], row.columns, row.keys[1:] or row.keys))
    pairs += rows.by(lambda row: (row.trail[-1:], row.columns[0], row.keys[0]))
    pairs += rows.by(lambda row: (row.columns, row.keys[0]))
    pairs += rows.by(lambda row: (row.trail[-1:], row.keys[0]))
    for before, after in pairs:
        yield from _cell_changes(before, after, new)
    for row in rows.news:
        yield Change(Verb.ADDED, row.name, "", _spelt_out(row), (_place(new, row, 0),))
    for row in rows.olds:
        yield Change(Verb.RETIRED, row.name, _spelt_out(row), "", (_place(old, row, 0),), in_old_draft=True)


def _rows(graph: RuleGraph, wording: Wording) -> Iterator[_Row]:
    for grid in graph.facts(Grid):
        if grid.evidence.origin is Origin.TABLE and grid.evidence.stance is Stance.RULE:
            trail = wording.trail(grid.evidence)
            for row, part, labels in _entries(grid):
                if any(cells := grid.rows[row][part]):
                    places = grid.cells[row][part] if grid.cells else ()
                    columns, keys = tuple(map(wording.of, labels)), tuple(map(wording.of, cells))
                    yield _Row(grid, cells, labels, places, trail, columns, keys)


def _entries(grid: Grid) -> list[Entry]:
    """With the rows that are about no one thing, such as a second header, since they may change too."""
    found = list(entries(grid.rows, grid.headed))
    others = set(range(len(grid.rows) > 1, len(grid.rows))) - {entry.row for entry in found}
    return sorted([*found, *(Entry(row, slice(None), grid.rows[0]) for row in others)], key=lambda entry: entry.row)


def _cell_changes(before: _Row, after: _Row, graph: RuleGraph) -> Iterator[Change]:
    if before.keys == after.keys:
        return  # only a header was reworded
    columns = Pairing(enumerate(before.columns), enumerate(after.columns))
    pairs = [*columns.by(lambda column: column[1]), *columns.by(lambda column: column[0])]
    for (first, _), (second, _) in sorted(pairs, key=lambda pair: pair[1][0]):
        if before.keys[first] != after.keys[second]:
            is_prose = max(len(before.keys[first]), len(after.keys[second])) > _LONGEST_VALUE
            name = after.name if second else after.grid.title
            # A price list may have no header, and then its first row is just another item.
            is_an_item = not second and any(map(is_figure, after.columns[-1][:1]))
            subject = ", ".join(filter(None, [name, after.labels[second] * (not is_an_item)]))
            was, now = before.cells[first] or _EMPTY, after.cells[second] or _EMPTY
            yield Change(Verb.REVIEW if is_prose else Verb.CHANGED, subject, was, now, (_place(graph, after, second),))
    for column, _ in columns.news:
        if after.cells[column]:
            subject = f"{after.name}, {after.labels[column]}"
            yield Change(Verb.ADDED, subject, "", after.cells[column], (_place(graph, after, column),))
    for column, _ in columns.olds:
        if before.cells[column]:
            subject = f"{after.name}, {before.labels[column]}"
            yield Change(Verb.RETIRED, subject, before.cells[column], "", (_place(graph, after, 0),))


def _spelt_out(row: _Row) -> str:
    cells = zip(row.labels[1:], row.cells[1:], strict=True)
    return "; ".join(f"{column} {cell}".strip() for column, cell in cells if cell)


def _place(graph: RuleGraph, row: _Row, column: int) -> Evidence:
    passages = graph.facts_in(Passage, row.places[column]) if row.places else ()
    return next((passage.evidence for passage in passages), row.grid.evidence)
