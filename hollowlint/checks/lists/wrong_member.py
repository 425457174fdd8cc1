from collections.abc import Iterator

from hollowlint.checks.lists.wording import described, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.departures import Departure, departures
from hollowlint.graph.lists import Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.lists import Extent, Layout, noun_of
from hollowlint.model.terms import Naming


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def wrong_member(graph: RuleGraph) -> Iterator[Problem]:
    """A closed set is listed again with a member that is not in it.

    Readers trust whichever copy they meet first. A member that is only an old name is reported as that.

    Wrong:
        There are four ranks: Page, Squire, Knight and Earl.

        Each of the ranks (Page, Squire, Baron and Earl) has a badge.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.

        Each of the ranks (Page, Squire, Knight and Earl) has a badge.
    """
    sets = graph.view(Sets)
    defined = {term.key for term in graph.definitions if term.naming is not Naming.CAPITALS}
    for departure in graph.view(departures):
        if len(departure.strangers) != 1:
            continue
        stranger, full = departure.strangers[0], departure.full
        # A name that the book lists or defines elsewhere is more likely to be here on purpose.
        is_unlisted = sets.holding(sets.key(stranger)) == [departure.own]
        is_undefined = is_unlisted and sets.key(stranger) not in defined
        if _is_wrong(departure, is_unlisted, is_undefined):
            message = f"{stranger.name} is not among {described(full)}."
            yield Problem(stranger.span, message, (source_of(full),), cause=full.category)


def _is_wrong(departure: Departure, is_unlisted: bool, is_undefined: bool) -> bool:
    fact, _, full, (stranger,), missing, by_name = departure
    shared = len(fact.members) - 1
    is_series = fact.layout is Layout.SERIES
    if fact.layout is Layout.VALUES:
        return is_undefined and full.counted and shared > 2
    if not missing and not is_series:  # tables and bullets often add a row for something else
        is_claimed = fact.stated is not None or (is_unlisted and fact.layout is not Layout.SECTIONS)
        return by_name and full.counted and is_claimed
    if by_name and len(missing) <= 1 + is_unlisted and (full.confirmed or (shared > 2 and is_series)):
        return True
    if len(missing) == 1 and is_series and _has_the_same_count(departure, is_unlisted):
        return True
    if len(missing) == 1 and shared > 2:
        return _replaces(departure, is_unlisted)
    if not is_series:
        return fact.layout is Layout.COLUMN and is_unlisted and full.counted and len(missing) == 2 and shared > 2
    is_inserted = not missing and shared > 2 and stranger is not fact.members[0] and not stranger.gloss
    is_picked = len(missing) > 1 and shared > 1 and stranger.name[0].isupper() and stranger is not fact.members[0]
    return is_undefined and full.counted and (is_inserted or is_picked)


def _has_the_same_count(departure: Departure, is_unlisted: bool) -> bool:
    """ "Your three tracked conditions" are "the three conditions" if all the other members agree."""
    stated, full = departure.fact.stated, departure.full
    if stated is None or not full.counted or stated.number != len(full.keys):
        return False
    has_same_noun = noun_of(stated.label) in map(noun_of, full.labels)
    return is_unlisted or (has_same_noun and stated.extent in (Extent.WHOLE, Extent.KNOWN))


def _replaces(departure: Departure, is_unlisted: bool) -> bool:
    """Whether a list that does not name its set is a copy of it with one member changed."""
    fact, _, full, (stranger,), (missing,), _ = departure
    source = full.source.fact
    in_its_place = fact.members.index(stranger) == source.members.index(missing)
    if fact.layout is not Layout.SERIES:
        return in_its_place and full.confirmed and is_unlisted and fact.layout is not Layout.SECTIONS
    if is_unlisted and full.confirmed:
        kept = [member.key for member in fact.members if member is not stranger]
        return in_its_place or kept == [member.key for member in source.members if member is not missing]
    is_long = full.counted and len(full.keys) > 4
    is_named = not full.labels.isdisjoint(fact.topic)  # "the Courtly group covers …"
    return in_its_place and (is_long or is_named or (is_unlisted and source.layout is not Layout.SERIES))
