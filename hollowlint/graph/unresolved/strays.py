"""Names that stand among the members of a kind, and are defined nowhere."""

from collections.abc import Iterator

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.unresolved.families import words_above
from hollowlint.graph.unresolved.index import NameIndex, Unresolved, lookup_key
from hollowlint.graph.unresolved.likeness import is_bare, is_one_letter_off, is_one_word_off
from hollowlint.graph.unresolved.peers import (
    DEFINED_IN_FULL,
    MANY,
    ROLLED,
    SOME,
    Peers,
    all_peers,
    peers_by_name,
    uses_among,
)
from hollowlint.language.play import CATALOGUES, CATEGORIES, MEASURES, NO_NAMES, QUALITIES
from hollowlint.language.tokens import key_of
from hollowlint.language.words import is_titled, words
from hollowlint.model.sections import Section
from hollowlint.model.usage import Setting

_KINDS_OF_THING = CATEGORIES | MEASURES
_DEPENDING = words("require requirement prerequisite replace")
_MOST, NEARLY_ALL = 0.7, 0.8  # below these, the book does not set out to define them all


def strays(graph: RuleGraph) -> Iterator[Unresolved]:
    index = graph.view(NameIndex)
    seen = set()
    for peers in graph.view(all_peers):
        strangers = strangers_in(index, peers)
        for key in strangers if len(strangers) < MANY - 1 else ():  # more are a habit, or a misreading
            name = peers.uses[key][0].text
            if key in seen or any(use.glossed or not use.marked for use in peers.uses[key]):
                continue
            like = _nearest(index, peers, name)
            if not like and any(map(_is_a_bare_roster, graph.view(peers_by_name)[key])):
                continue
            if not like and _has_fellows(index, name):
                continue
            is_vouched_for = like or len(peers.known) >= MANY or peers.label == ROLLED
            if not is_vouched_for and index.count(name) > len(index.uses.get(name, ())):
                continue  # it is plain English elsewhere, and few siblings say otherwise
            is_framed = peers.setting is Setting.FRAME
            if (
                _is_framed_as_one(peers, key, strangers)
                if is_framed
                else _is_listed_as_one(peers, key, strangers, like)
            ):
                seen.add(key)
                shown = like or peers.known[0]
                uses = uses_among(graph, name, peers.known[0])
                yield Unresolved(name, uses, like.name if like else "", shown.name, shown.span)


def _has_fellows(index: NameIndex, name: str) -> bool:
    """ "Low Tide", "Half Tide" and "High Tide" are steps of one scale, and explain each other."""
    _, *rest = name.split()
    alike = (each for each in index.uses if rest[-1] in each and each.split()[1:] == rest) if rest else ()
    return sum(not index.is_named(each) for each in alike) >= SOME


def _is_a_bare_roster(peers: Peers) -> bool:
    """The book lists these names and leaves many unexplained, as it may those of the game that it builds on."""
    return peers.setting in (Setting.LIST, Setting.COLUMN) and len(peers.unknown) >= max(MANY - 1, len(peers.uses) / 3)


def strangers_in(index: NameIndex, peers: Peers) -> list[str]:
    """The keys of the names that look like members of the family, and that nothing explains."""
    unknown = [key for key in peers.unknown if not index.is_named(peers.uses[key][0].text)]
    return [key for key in unknown if peers.family and _looks_like_a_member(index, peers, peers.uses[key][0].text)]


def _looks_like_a_member(index: NameIndex, peers: Peers, name: str) -> bool:
    is_styled = peers.setting is Setting.SERIES and name.islower() and len(peers.known) >= MANY
    if not ((is_titled(name) or is_styled) and is_bare(name)) or name[:2].isupper():
        return False
    if index.is_household(name):
        return False
    # Only the first word of "Wind walk" has a capital, and "(Beast) Form" defines a name for every beast.
    longer = (f"{name} {use.after}" for use in index.uses.get(name, ()) if use.after)
    if any(index.is_named(each) or index.is_introduced(each) for each in longer) or index.fills_a_blank(name):
        return False
    parts = key_of(name).split()
    if (
        parts[0] in QUALITIES
        or not NO_NAMES.isdisjoint(parts)
        or parts[-1] in _KINDS_OF_THING
        or parts[-1] in peers.label.split()
    ):
        return False
    # "Improved Dodge" is a case of Dodge.
    stretches = (" ".join(parts[start:end]) for start in range(len(parts)) for end in range(start + 1, len(parts) + 1))
    if any(peers.family in index.families(stretch) for stretch in stretches):
        return False
    return not (index.is_introduced(name) or index.is_declared(name))


def _is_framed_as_one(peers: Peers, key: str, strangers: list[str]) -> bool:
    known = len(peers.known)
    if peers.is_tabled:
        return False
    if peers.label == ROLLED:
        return known >= SOME and len(peers.uses) == known + 1 and all(use.before == "roll" for use in peers.uses[key])
    return peers.is_labelled and known >= 2 * len(strangers) and not peers.names_a_group(key)


def _is_listed_as_one(peers: Peers, key: str, strangers: list[str], like: Section | None) -> bool:
    if peers.setting is Setting.RESULTS:  # a random table is where a book names things in passing
        return False
    known = len(peers.known)
    is_only_one = len(peers.uses) == known + 1
    if peers.is_tabled:  # a price list never holds everything that there is
        return like is not None and is_only_one and known + 1 >= MANY
    if not _DEPENDING.isdisjoint(peers.label.split()) and is_only_one:
        return " " in peers.uses[key][0].text
    if known < max(SOME, _MOST * len(peers.uses)):
        return False
    above = set(peers.label.split()).union(*map(words_above, peers.known))
    are_rules = not above.isdisjoint(DEFINED_IN_FULL)
    if peers.is_labelled or (are_rules and is_only_one):
        return True
    is_nearly_all = known >= max(MANY, NEARLY_ALL * len(peers.uses)) and known >= MANY * len(strangers)
    return is_nearly_all and (are_rules or not above.isdisjoint(CATALOGUES))


def _nearest(index: NameIndex, peers: Peers, name: str) -> Section | None:
    """Of those that are one word or one letter off, the one that is missing from the list, or least used."""
    is_like = is_one_word_off if " " in name else is_one_letter_off
    like = [each for each in peers.members if is_like(name, each.name)]
    return min(like, key=lambda each: (lookup_key(each.name) in peers.uses, index.count(each.name)), default=None)
