from collections import Counter
from collections.abc import Iterator

from hollowlint.checks.lists.wording import members_of, names, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import Difference, Roster, Sets, noun_of
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.lists import Enumeration, Layout
from hollowlint.model.terms import Naming

_SEQUENCE_NAMES = ("sequence", "order", "track", "ladder", "cycle")


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def list_members(graph: RuleGraph) -> Iterator[Problem]:
    """A closed set is listed again with a wrong, extra or missing member.

    Readers trust whichever copy they meet first. A list that does not claim to be complete may leave members out,
    and a member that is only an old name is reported as that.

    Wrong:
        There are four ranks: Page, Squire, Knight and Earl.

        Each of the ranks (Page, Squire, Baron and Earl) has a badge.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.

        Each of the ranks (Page, Squire, Knight and Earl) has a badge.
    """
    sets = graph.view(Sets)
    # A lead that heads many different lists, like "Skills:" in stat blocks, gives each owner's share of the set.
    leads = Counter(lead for roster in sets.rosters for lead in {x.fact.evidence.lead for x in roster.listings} if lead)
    defined = {term.key for term in graph.definitions if term.naming in (Naming.HEADING, Naming.LEAD, Naming.BOLD)}
    for roster in sets.rosters:
        full = sets.better_attested(roster) if roster.keys.isdisjoint(sets.retired) else None
        if full is None or any(
            o.closed and o is not full and o.keys > roster.keys for o in sets.holding(min(roster.keys))
        ):
            continue
        for listed in roster.listings:
            fact = listed.fact
            by_name = leads[fact.evidence.lead] < 2 and any(_names(label, full) for label in fact.labels)
            if fact.count not in (None, len(listed.keys)) or (
                roster.counted and len(roster.listings) > 1 and not by_name
            ):
                continue  # the count has its own finding, or this is a set in its own right
            difference = _, strangers, missing = sets.difference(listed, full)
            what = f"the {full.category}" if full.category else "the full list"
            if len(strangers) == 1:
                key = sets.key(strangers[0])
                is_unknown = sets.holding(key) == [roster] and (bool(missing) or key not in defined)
                if _is_intruder(fact, difference, by_name, is_unknown):
                    message = f"{strangers[0].name} is not among {what}: {members_of(full)}."
                    yield Problem(strangers[0].span, message, (source_of(full),), cause=full.category)
            elif missing and not strangers and _is_incomplete(fact, difference, by_name):
                message = f"This leaves {names(missing)} out of {what}: {members_of(full)}."
                yield Problem(fact.span, message, (source_of(full),), cause=full.category)


def _names(label: str, roster: Roster) -> bool:
    """ "Bands" may stand for "range bands", but "physical stats" are only some of the "stats"."""
    if label in _SEQUENCE_NAMES:
        return roster.source.fact.ordered
    return any(noun_of(label) == noun_of(own) and set(label.split()) <= set(own.split()) for own in roster.labels)


def _is_intruder(fact: Enumeration, difference: Difference, by_name: bool, is_unknown: bool) -> bool:
    """A name that no other list holds (`is_unknown`) is less likely to be here on purpose."""
    full, (stranger,), missing = difference
    shared = len(fact.members) - 1
    is_sure = full.counted or len(full.listings) > 1
    if not missing and fact.layout is not Layout.SERIES:
        return (
            by_name
            and full.counted
            and (fact.stated is not None or (is_unknown and fact.layout is not Layout.SECTIONS))
        )
    if by_name and len(missing) <= 1 + is_unknown and (is_sure or (shared > 2 and fact.layout is Layout.SERIES)):
        return True
    if shared < 3 or not (is_sure or full.source.fact.layout is not Layout.SERIES):
        return False
    if len(missing) == 1:
        in_its_place = fact.members.index(stranger) == full.source.fact.members.index(missing[0])
        if fact.layout is not Layout.SERIES:
            return in_its_place and is_sure and is_unknown
        if is_unknown and is_sure:
            return in_its_place or _keeps_order(fact, full)
        return in_its_place and (is_unknown or (full.counted and shared > 3))
    if not missing:
        return is_unknown and full.counted and stranger is not fact.members[0] and not stranger.gloss
    return is_unknown and full.counted and len(missing) == 2 and fact.layout is Layout.COLUMN


def _keeps_order(fact: Enumeration, full: Roster) -> bool:
    """A list that was copied and then went wrong still has most of its members in the usual order."""
    keys = [member.key for member in fact.members if member.key in full.keys]
    shared = set(keys)
    return keys == [key for key in full.source.keys if key in shared]


def _is_incomplete(fact: Enumeration, difference: Difference, by_name: bool) -> bool:
    full, _, missing = difference
    source = full.source.fact
    if len(missing) > max(1, len(full.keys) // 4) or fact.sample or any(member.key in fact.topic for member in missing):
        return False
    is_inside = source.members[0] not in missing and source.members[-1] not in missing
    if fact.layout is Layout.SERIES and fact.ordered and source.ordered and is_inside and full.counted:
        return True  # it runs from one end of the track to the other
    if not fact.closed:
        return False
    if fact.layout is Layout.SERIES:
        is_sure = full.counted or is_inside or source.span.path == fact.span.path
        return is_sure and (by_name or not (fact.labels or fact.stated))
    return by_name and full.counted and fact.layout is not Layout.SECTIONS
