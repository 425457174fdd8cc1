"""Quantities with their owners settled across the whole book."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from hollowlint.model.facts import Origin
from hollowlint.model.values import Quantity, Words
from hollowlint.sections.leads import name_in
from hollowlint.statements.values.stems import stems_of

_NOTHING: Words = frozenset()


@lru_cache(maxsize=20_000)
def _name_stems(heading: str) -> Words:
    return stems_of(name_in(heading))


class Statement:
    """`owner` is the named thing whose own value this is: its lead, its row or the entry it stands in."""

    def __init__(self, quantity: Quantity, fields: set[Words], stats: int, values: int) -> None:
        evidence = quantity.evidence
        self.quantity = quantity
        # Its sentence holds `values` values, of which `stats` are labelled.
        self.among_stats = stats > 0 and values > 2
        self.in_stat_line = stats > 2
        self.in_table = evidence.origin is Origin.DEVIATION
        self.in_grid = evidence.origin is Origin.TABLE
        self.is_cell = self.in_grid and quantity.labelled and quantity.subject == quantity.title  # a value alone
        self.catalogued = bool(quantity.catalogued)
        self.heading = _name_stems(evidence.headings[-1]) if evidence.headings and not self.in_table else _NOTHING
        self.owner = _NOTHING if self.in_table else quantity.title
        stat_line = (
            quantity.labelled
            and not quantity.title
            and not quantity.subject
            and (self.in_stat_line or not quantity.phrases)
        )
        if stat_line or self.owner in fields:
            self.owner = stems_of(quantity.catalogued) or self.heading
        elif quantity.catalogued:
            self.owner |= stems_of(quantity.catalogued)
        # The words of its clause and owner, and each numbered case among them as a label and a number.
        self.close = quantity.near.union(quantity.title, self.owner, stems_of(evidence.entry))
        self.cases = {tuple(word.rsplit("#", 1)) for word in self.close if "#" in word}

    @cached_property
    def wide(self) -> Words:
        """The words of its clause, owner, sentence and heading."""
        return self.close | self.quantity.around | self.heading


def statements_of(quantities: Sequence[Quantity]) -> list[Statement]:
    # A label that recurs under sibling headings, like "Attack:" in a bestiary, is a field and owns nothing itself.
    places: dict[Words, set[tuple[str, ...]]] = defaultdict(set)
    leads = set()
    for quantity in quantities:
        if quantity.title and quantity.evidence.origin is not Origin.DEVIATION:
            places[quantity.title].add((quantity.span.path, *quantity.evidence.headings))
            if quantity.evidence.origin is Origin.DEFINITION:
                leads.add(quantity.title)
    fields = {
        title
        for title, found in places.items()
        if len(found) > 3 or (title in leads and len(found) > len({place[:-1] for place in found}))
    }
    stats = Counter(quantity.evidence.sentence for quantity in quantities if quantity.labelled)
    values = Counter(quantity.evidence.sentence for quantity in quantities)
    return [
        Statement(said, fields, stats[said.evidence.sentence], values[said.evidence.sentence]) for said in quantities
    ]
