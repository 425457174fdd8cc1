"""Lists and numbers as messages put them."""

from collections.abc import Sequence

from hollowlint.graph.lists import Roster
from hollowlint.language.words import plural, singular
from hollowlint.model.findings import Related
from hollowlint.model.lists import Member

_MOST_NAMED = 9
_LONGEST_NAME = 40


def names(members: Sequence[Member]) -> str:
    """ "A, B and C", cut short if there are many."""
    shown = [m.name if len(m.name) <= _LONGEST_NAME else m.name[:_LONGEST_NAME] + "…" for m in members[:_MOST_NAMED]]
    if len(members) > _MOST_NAMED:
        shown.append(f"{len(members) - _MOST_NAMED} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def described(roster: Roster) -> str:
    """ "the ranks: Page, Squire and Knight"."""
    category = roster.category or "members of the set"
    is_plural = any(singular(word) != word for word in category.lower().split()) or category.endswith("track")
    return f"the {category if is_plural else plural(category)}: {members_of(roster)}"


def members_of(roster: Roster) -> str:
    return names(roster.source.fact.members)


def source_of(roster: Roster) -> Related:
    return Related(roster.source.fact.span, roster.source.standing.reason)
