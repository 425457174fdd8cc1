"""Columns that repeat one another: a table printed twice, or a summary of the entries' fields and captions.

Rows and headers recur in tables that differ on purpose, so only agreement nearly everywhere shows a copy.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from hollowlint.graph.amounts.parallels import are_parallel, are_siblings, is_chapter
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Origin
from hollowlint.model.sections import Form, Purpose, Section
from hollowlint.model.statements import LISTED, Attribute, Statement
from hollowlint.model.value import Named, agree

Pair = tuple[Statement, Statement]

_FEWEST_AGREEING = 2
_AGREEING_PER_DISSENT = 4
_MOST_COPIES = 12  # a name that recurs more often is a label of parallel tables
_MOST_CHOICES = 30  # a column with more different words describes, and does not classify


def is_borne_out(agreeing: int, differing: int) -> bool:
    return agreeing >= max(_FEWEST_AGREEING, _AGREEING_PER_DISSENT * differing - 2)


def copied_values(graph: RuleGraph, amounts: Sequence[Statement]) -> Iterator[Pair]:
    listed = [each for each in amounts if each.phrasing and each.phrasing.frame in LISTED]
    for pairs in (*_between_listings(graph, listed), *_against_captions(listed)):
        # Agreeing on one value over and over, such as 0 or "None", shows nothing.
        values = {(one.attribute, one.value) for one, other in pairs if agree(one.value, other.value)}
        if len(values) >= _FEWEST_AGREEING and is_borne_out(*_tally(pairs)):
            columns = defaultdict(list)
            for pair in pairs:
                columns[pair[0].attribute, pair[0].sort].append(pair)
            for column in columns.values():
                agreeing, differing = _tally(column)
                # One number may slip in a column of two. Two words may be two ways to say one thing.
                is_slip = differing == 1 and agreeing > 0 and not isinstance(column[0][0].value, Named)
                yield from column if not differing or is_slip or is_borne_out(agreeing, differing) else ()


def _tally(pairs: list[Pair]) -> tuple[int, int]:
    agreeing = sum(agree(one.value, other.value) for one, other in pairs)
    return agreeing, len(pairs) - agreeing


def _between_listings(graph: RuleGraph, listed: list[Statement]) -> list[list[Pair]]:
    """For each two tables or catalogues, what both give."""
    copies: dict[Hashable, list[Statement]] = defaultdict(list)
    for each in listed:
        if each.measure_text or not isinstance(each.value, Named):
            copies[_name(each), each.attribute, each.conditions, each.sort].append(each)
    shared: dict[frozenset[Hashable], list[Pair]] = defaultdict(list)
    families: list[set[Hashable]] = []  # a slip makes two values, so tables that give three differ on purpose
    for same in copies.values():
        placed = [(each, graph.sections.at(each.span)) for each in same] if 1 < len(same) <= _MOST_COPIES else []
        listings = [_listing(section) for _, section in placed]
        alone = [
            (*each, listing) for each, listing in zip(placed, listings, strict=True) if listings.count(listing) == 1
        ]
        if len({each.value for each, _, _ in alone}) > 2:
            families.append({listing for _, _, listing in alone})
        for (one, here, ours), (other, there, theirs) in combinations(alone, 2):
            if not _are_alternatives(here, there, one, other):
                shared[frozenset((ours, theirs))].append((one, other))
    return [pairs for both, pairs in shared.items() if not any(both <= family for family in families)]


def _against_captions(listed: list[Statement]) -> Iterator[list[Pair]]:
    """For each column of words, its cells with the captions that name one of its words."""
    columns: dict[Attribute, list[Statement]] = defaultdict(list)
    captions = {}
    for each in listed:
        if isinstance(each.value, Named) and each.measure_text:
            columns[each.attribute].append(each)
        elif isinstance(each.value, Named):
            captions[_name(each)] = each
    for cells in columns.values():
        pairs = [(cell, captions[name]) for cell in cells if (name := _name(cell)) in captions]
        if len(choices := {cell.value for cell, _ in pairs}) <= _MOST_CHOICES:
            yield [pair for pair in pairs if any(agree(choice, pair[1].value) for choice in choices)]


def _name(statement: Statement) -> str:
    return statement.owner.rpartition("/")[2]


def _are_alternatives(one: Section, other: Section, *values: Statement) -> bool:
    """Each class or vehicle may have a table of its own, with the same rows and columns."""
    if are_parallel(one, other):
        return True
    if Purpose.SUMMARY in (one.purpose, other.purpose) or any(
        each.evidence.origin is not Origin.TABLE for each in values
    ):
        return False
    first, second = one.headed, other.headed
    if values[0].conditions and set(first.key.split()).isdisjoint(second.key.split()):
        return True  # rows that are only numbered say nothing of what the table is about
    is_within = any(outer.holds(inner) and not is_chapter(outer) for outer, inner in ((first, second), (second, first)))
    return first is second or is_within or are_siblings(first, second) or bool(first.record) != bool(second.record)


def _listing(section: Section) -> Hashable:
    """A cell's table, or the section whose entries have the field."""
    if section.is_field or section.form is Form.LEAD or (section.is_record and section.is_headed):
        return next((each.parent for each in section.upwards() if not each.is_field), None)
    return section.headed, section.opening.group
