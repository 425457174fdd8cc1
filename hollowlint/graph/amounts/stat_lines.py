"""An entry's stat line against its own text: "Armor 2" at its head, and "it gives Armor 2" below."""

from collections.abc import Iterator, Sequence

from hollowlint.graph.amounts.said import Said
from hollowlint.model.statements import Frame, Role
from hollowlint.statements.amounts.measures import telling


def retold_stats(everything: Sequence[Said]) -> Iterator[tuple[Said, Said]]:
    """Where the text gives that stat once, or once by the entry's name, and a passage elsewhere bears out a side."""
    for stat in everything:
        if stat.entry and stat.frame is Frame.FIELD and stat.counted:
            alike = [each for each in stat.beside if each is not stat and _has_label(each, stat)]
            alike = [each for each in alike if each.subject and _is_of_the_entry(each, stat)] or alike
            if len(alike) != 1 or not _is_of_the_entry(told := alike[0], stat) or told.gives_same(stat):
                continue
            if any(_is_witness(each, stat) and (each.gives_same(stat) or each.gives_same(told)) for each in everything):
                yield told, stat


def _has_label(said: Said, stat: Said) -> bool:
    """In a sentence, the label stands as a name just before the figure."""
    if said.frame is not Frame.CLAUSE:
        return said.counted == stat.counted
    label = telling([said.phrasing.neighbours[0]])
    return said.sort == stat.sort and label == stat.counted and label <= said.phrasing.names


def _is_of_the_entry(told: Said, stat: Said) -> bool:
    is_plain = told.frame is Frame.CLAUSE and told.role is Role.PLAIN and not (told.departs or told.phrasing.extra)
    is_own = told.subject <= stat.phrasing.title and not told.case
    return is_plain and is_own and told.phrasing.signed == stat.phrasing.signed


def _is_witness(said: Said, stat: Said) -> bool:
    is_named = not said.phrasing.names.isdisjoint(stat.phrasing.title - stat.counted)
    return is_named and said.passage != stat.passage and _has_label(said, stat)
