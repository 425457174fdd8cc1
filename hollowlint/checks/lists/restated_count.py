from collections import defaultdict
from collections.abc import Iterator

from hollowlint.checks.lists.wording import members_of, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import LIVE, Roster, Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Count, Extent, noun_of

# Any page may have its own "three ways" or "four steps".
_VAGUE_NOUNS = words("way thing step part option rule question reason kind type choice effect result example section")
_EVERYONE = words("character player pc hero game")
_WEAK_ADJECTIVES = words("basic great playable primary possible")


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def restated_count(graph: RuleGraph) -> Iterator[Problem]:
    """A passage gives a set a different size from the place that lists it.

    Phrases such as "all five ranks" or "your five ranks" outlive the list that they once counted. A number that picks
    some members, as in "the two ranks that you hold", is left alone.

    Wrong:
        There are four ranks: Page, Squire, Knight and Earl.

        The herald knows the badges of all five ranks.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.

        The herald knows the badges of all four ranks.
    """
    sets = graph.view(Sets)
    by_noun = defaultdict(list)
    for count in graph.facts(Count):
        if count.evidence.stance in LIVE:
            by_noun[noun_of(count.label)].append(count)
    for counts in by_noun.values():
        by_number = defaultdict(list)
        for count in counts:
            by_number[count.number].append(count)
        # What every owner has its own number of, such as charges, is an amount and not a set.
        is_amount = len({count.number for count in counts if count.extent is Extent.HELD}) > 2
        for same in by_number.values():
            claim = _lone_claim(same)
            if claim and not (is_amount and claim.extent is not Extent.WHOLE):
                yield from _problems(claim, counts, sets)


def _lone_claim(same: list[Count]) -> Count | None:
    """A number given twice counts something: after "choose three skills", "your three skills" are those."""
    count, *others = sorted(same, key=lambda count: count.extent is Extent.BARE)
    if any(other.extent is not Extent.BARE or other.span.path == count.span.path for other in others):
        return None
    is_rule = count.evidence.stance is Stance.RULE and count.evidence.origin is not Origin.DEVIATION
    return count if is_rule and count.extent not in (Extent.PART, Extent.BARE) else None


def _problems(count: Count, namesakes: list[Count], sets: Sets) -> Iterator[Problem]:
    rosters = sets.called(count.label)
    exact = [roster for roster in rosters if count.label in roster.labels]
    if any(_has_size(roster, count.number, sets) for roster in (exact if exact and " " in count.label else rosters)):
        return
    said = f"This says {count.number} {count.category}"
    if roster := _meant(count, exact or [r for r in rosters if any(_fits(count, label) for label in r.labels)]):
        # Within one sentence a count has its own list, which `count_mismatch` checks, and any other is another set.
        is_beside = roster.source.fact.evidence.sentence == count.evidence.sentence
        if _is_near_miss(count, len(roster.keys)) and not is_beside:
            message = f"{said}, but there are {len(roster.keys)}: {members_of(roster)}."
            yield Problem(count.span, message, (source_of(roster),), cause=count.category)
    elif (other := _established(count, namesakes)) and _is_near_miss(count, other.number):
        related = Related(other.span, "counted here")
        yield Problem(count.span, f"{said}, but there are {other.number}.", (related,), cause=count.category)


def _has_size(roster: Roster, number: int, sets: Sets) -> bool:
    """A faulty copy of a counted set does not vouch for its own size."""
    if not any(number in (len(listed.keys), listed.fact.count) for listed in roster.listings):
        return False
    original = sets.better_attested(roster)
    return roster.counted or original is None or not original.counted


def _fits(count: Count, label: str) -> bool:
    return set(count.label.split()) - _WEAK_ADJECTIVES <= set(label.split())


def _meant(count: Count, rosters: list[Roster]) -> Roster | None:
    """The one closed set that a count can mean. Its own section's comes first."""
    rosters = [roster for roster in rosters if roster.closed]
    # A ship may have other stats than a character.
    if count.label in _VAGUE_NOUNS or (count.extent is Extent.HELD and count.topic.isdisjoint(_EVERYONE)):
        rosters = [roster for roster in rosters if count.topic & _topic(roster)]
    nearby = [r for r in rosters if any(x.fact.evidence.headings == count.evidence.headings for x in r.listings)]
    best = max(nearby or rosters, key=lambda roster: roster.weight, default=None)
    if best is None or any(2 * len(roster.keys & best.keys) < len(roster.keys) for roster in nearby or rosters):
        return None
    # A set that the book never counts is held only against a count that plainly means all of it.
    is_plain = count.extent is Extent.WHOLE or (count.extent is Extent.KNOWN and (count.number > 3 or bool(nearby)))
    return best if best.counted or is_plain else None


def _topic(roster: Roster) -> set[str]:
    titles = [title for listed in roster.listings for title in listed.fact.evidence.headings[-1:]]
    counts = [listed.fact.stated for listed in roster.listings if listed.fact.stated]
    return {word for title in titles for word in key_of(title).split()}.union(*(count.topic for count in counts))


def _established(count: Count, namesakes: list[Count]) -> Count | None:
    """For a set that is never listed: the count that every other place agrees on, if that is said with authority."""
    others = [other for other in namesakes if other is not count and other.extent not in (Extent.PART, Extent.BARE)]
    if count.label in _VAGUE_NOUNS or count.extent is Extent.HELD or len({other.number for other in others}) != 1:
        return None
    first = others[0]
    is_sure = first.evidence.origin is Origin.DEVIATION or (len(others) > 1 and first.number > 2)
    return first if is_sure and _fits(count, first.label) else None


def _is_near_miss(count: Count, size: int) -> bool:
    """A count far below a set's size is of some of its members."""
    excess = count.number - size
    if count.extent is Extent.WHOLE:
        return abs(excess) <= max(2, size // 4) and count.number > 2
    if count.extent is Extent.HELD:
        return abs(excess) == 1 and count.number > 2
    return 0 < excess <= 2 or (count.number > 2 and 0 < -excess <= (1 if count.number == 3 else 2))
