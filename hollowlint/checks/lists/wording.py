"""What the checks of lists share."""

from collections.abc import Iterator, Sequence

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.play import TRACKS
from hollowlint.language.words import is_plural, plural
from hollowlint.model.findings import Related
from hollowlint.model.statements import Ruling, Statement, members_of
from hollowlint.model.value import Member, Members

_MOST_NAMED = 9
_LONGEST_NAME = 40


def names(members: Sequence[Member]) -> str:
    """ "A, B and C", cut short if there are many."""
    shown = [m.name if len(m.name) <= _LONGEST_NAME else m.name[:_LONGEST_NAME] + "…" for m in members[:_MOST_NAMED]]
    if len(members) > _MOST_NAMED:
        shown.append(f"{len(members) - _MOST_NAMED} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def described(ruling: Ruling) -> str:
    """ "the ranks: Page, Squire and Knight"."""
    named = [each for each in (ruling.statement, *ruling.agreeing) if each.owner_text]
    name = min(named, key=lambda each: members_of(each).size is None).owner_text if named else "members of the set"
    is_collective = any(is_plural(word) or word in TRACKS for word in name.lower().split())
    return f"the {name if is_collective else plural(name)}: {names(members_of(ruling.statement).members)}"


def source_of(ruling: Ruling) -> Related:
    return Related(ruling.statement.span, ruling.reason)


def set_conflicts(graph: RuleGraph) -> Iterator[tuple[Ruling, Statement]]:
    """Each statement that differs from the ruling on its set."""
    return ((each.ruling, each.overruled) for each in graph.conflicts(Members) if not each.overruled.attribute.measure)
