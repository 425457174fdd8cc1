"""Summary tables against the entries that they summarise."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.facts import Evidence
from hollowlint.model.values import Caption, Trait

_FEWEST_AGREEING = 2
_AGREEING_PER_DISSENT = 4
_MOST_MENTIONS = 30


class Mismatch(NamedTuple):
    cell: Trait
    other: Evidence
    other_text: str
    in_entry: bool  # the other side is the thing's own entry, which a summary only repeats


def trait_mismatches(graph: RuleGraph) -> Iterator[Mismatch]:
    """Only where the book shows that the column and the entries mean one thing, by agreeing nearly everywhere."""
    columns: dict[str, list[Trait]] = defaultdict(list)
    for trait in graph.facts(Trait):
        columns[key_of(trait.column)].append(trait)
    captions: dict[str, list[Caption]] = defaultdict(list)
    for caption in graph.facts(Caption):
        captions[key_of(caption.owner)].append(caption)
    for cells in columns.values():
        for pairs in (list(_against_captions(cells, captions)), list(_against_tables(cells))):
            differing = [pair for pair in pairs if key_of(pair.cell.text) != key_of(pair.other_text)]
            agreeing = len(pairs) - len(differing)
            if agreeing >= max(_FEWEST_AGREEING, _AGREEING_PER_DISSENT * len(differing) - 1):
                yield from differing


def _against_captions(cells: list[Trait], captions: dict[str, list[Caption]]) -> Iterator[Mismatch]:
    choices = {key_of(cell.text): cell.text for cell in cells}
    for cell in cells:
        for caption in captions.get(key_of(cell.owner), [])[:_MOST_MENTIONS]:
            words = caption.key.split()
            named = {key for key in (*words, *map(" ".join, pairwise(words))) if key in choices}
            if key_of(cell.text) in named or len(named) == 1:
                text = cell.text if key_of(cell.text) in named else choices[named.pop()]
                names = (*caption.evidence.headings[-1:], caption.evidence.lead)
                in_entry = any(name.startswith(caption.owner) for name in names)
                yield Mismatch(cell, caption.evidence, text, in_entry)


def _against_tables(cells: list[Trait]) -> Iterator[Mismatch]:
    choices = Counter(key_of(cell.text) for cell in cells)
    first: dict[str, Trait] = {}
    for cell in cells:
        earlier = first.setdefault(key_of(cell.owner), cell)
        elsewhere = (earlier.span.path, earlier.evidence.headings) != (cell.span.path, cell.evidence.headings)
        # A word found nowhere else in the column may be a paraphrase.
        if elsewhere and choices[key_of(cell.text)] > 1:
            yield Mismatch(cell, earlier.evidence, earlier.text, in_entry=True)
