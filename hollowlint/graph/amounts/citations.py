"""Gear lists and stat blocks that cite a table's row, and outvote it when it alone has changed.

One creature's sword may differ on purpose. Every sword in the book does not.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from hollowlint.graph.amounts.copies import is_borne_out
from hollowlint.graph.amounts.parallels import is_local
from hollowlint.graph.amounts.said import Said
from hollowlint.model.facts import Origin
from hollowlint.model.sections import Form
from hollowlint.model.statements import Frame, Stems
from hollowlint.model.tokens import Dice

_FEWEST_CITING = 2
_CITING_ENOUGH = 5  # so many that agree need no other row to show that they cite the table
_MOST_ROWS = 4  # a name that heads more rows is a label of parallel tables


def outvoted_rows(everything: Sequence[Said]) -> Iterator[tuple[Said, Said]]:
    """Each citation with its row, where all of them give one other value."""
    by_name: dict[tuple[Stems, str], list[Said]] = defaultdict(list)
    for said in everything:
        if said.subject and said.frame is not Frame.CLAUSE and not (said.departs or said.is_declared):
            by_name[said.subject, said.sort].append(said)
    tables: dict[Hashable, list[tuple[Said, list[Said]]]] = defaultdict(list)
    for named in by_name.values():
        rows = [each for each in named if _is_row(each)]
        for row in rows if len({each.section for each in rows}) <= _MOST_ROWS else ():
            alike = [each for each in named if each.passage != row.passage and _gives_what(each, row)]
            if alike and not any(map(_is_row, alike)):
                tables[row.statement.span.path, row.sort, row.counted].append((row, alike))
    for cited in tables.values():
        kept = sum(any(map(row.gives_same, citations)) for row, citations in cited)
        for row, citations in cited:
            passages = len({each.passage for each in citations})
            is_unanimous = len({each.value for each in citations}) == 1 and not citations[0].gives_same(row)
            is_shown = passages >= _CITING_ENOUGH or (kept > 0 and is_borne_out(kept + passages - 1, len(cited) - kept))
            if is_unanimous and passages >= _FEWEST_CITING and is_shown:
                yield from ((each, row) for each in citations)


def _is_row(said: Said) -> bool:
    """Of a table that serves the whole book, and not one creature."""
    is_tabled = said.is_listed and said.statement.evidence.origin is Origin.TABLE and said.section.form is Form.ROW
    return is_tabled and not (said.is_example or is_local(said.section))


def _gives_what(citation: Said, row: Said) -> bool:
    """Whether both give one attribute. Dice need no label, if the row has no others."""
    if (citation.case, citation.rate, citation.phrasing.signed) != (row.case, row.rate, row.phrasing.signed):
        return False
    if citation.counted:
        return citation.counted == row.counted
    if isinstance(row.value, Dice):
        return not any(each is not row and each.sort == row.sort for each in row.beside)
    label = citation.statement.text.split()[1:]
    return bool(label) and label == row.statement.text.split()[1:]
