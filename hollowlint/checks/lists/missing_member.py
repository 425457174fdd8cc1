from collections.abc import Iterator

from hollowlint.checks.lists.wording import described, names, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.departures import Departure, departures
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.lists import Layout, noun_of

_ALTERNATIVES = ("option", "choice", "possibility")  # words for the members of any set


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def missing_member(graph: RuleGraph) -> Iterator[Problem]:
    """A list claims to give a whole set and leaves a member out.

    A list claims this by naming the set ("the ranks are", "every rank:") or by running from one end of a track to
    the other. Any other list may give as few members as it likes.

    Wrong:
        There are four ranks: Page, Squire, Knight and Earl.

        Every rank (Page, Squire and Earl) has a badge.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.

        Some ranks, such as Page, Squire and Earl, have a badge.
    """
    for departure in graph.view(departures):
        fact, _, full, strangers, missing, _ = departure
        is_excused = fact.sample or any(member.key in fact.topic for member in missing)
        if 0 < len(missing) <= max(1, len(full.keys) // 4) and not (strangers or is_excused) and _is_whole(departure):
            message = f"This leaves {names(missing)} out of {described(full)}."
            yield Problem(fact.span, message, (source_of(full),), cause=full.category)


def _is_whole(departure: Departure) -> bool:
    fact, _, full, _, missing, by_name = departure
    source = full.source.fact
    if fact.layout is not Layout.SERIES:
        return fact.closed and by_name and full.counted and fact.layout is not Layout.SECTIONS
    has_both_ends = source.members[0] not in missing and source.members[-1] not in missing
    if fact.ordered and full.track and full.counted and has_both_ends:
        return True
    # Another chapter may take an uncounted scale a step further for its own purposes.
    is_same_set = full.counted or has_both_ends or source.span.path == fact.span.path
    is_nameless = not fact.stated and all(noun_of(label) in _ALTERNATIVES for label in fact.labels)
    return fact.closed and is_same_set and (by_name or is_nameless)
