"""Abbreviations that stand with those of a set, and stand for nothing."""

from collections.abc import Iterator

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.unresolved.index import NameIndex, Unresolved
from hollowlint.graph.unresolved.likeness import content_words
from hollowlint.graph.unresolved.peers import SOME, all_peers
from hollowlint.symbols.spellings import shortens


def stray_abbreviations(graph: RuleGraph) -> Iterator[Unresolved]:
    index = graph.view(NameIndex)
    homes = {short: found[0] for short in index.abbreviations if short.isupper() and (found := index.homes(short))}
    seen = set()
    for peers in graph.view(all_peers) if homes else ():
        known = [uses[0].text for uses in peers.uses.values() if uses[0].text in homes]
        for key in peers.unknown if known else ():
            name = peers.uses[key][0].text
            alike = [short for short in known if len(short) == len(name)]
            if key in seen or 2 * len(alike) < len(peers.uses) or not _is_unexplained(index, name):
                continue
            home = homes[alike[0]]
            if sum(len(short) == len(name) and each.parent is home.parent for short, each in homes.items()) >= SOME:
                seen.add(key)
                yield Unresolved(name, index.uses[name], "", alike[0], home.span)


def _is_unexplained(index: NameIndex, name: str) -> bool:
    """A reader can guess one that shortens a defined name, and learns one that is used all the time."""
    if not (name.isupper() and name.isalpha()) or index.is_named(name) or index.is_declared(name):
        return False
    defined = (symbol.name for symbol in index.symbols if symbol.homes)
    return index.count(name) <= SOME and not any(
        shortens(name, each) or name == "".join(word[0] for word in content_words(each)).upper() for each in defined
    )
