from collections.abc import Iterator

from hollowlint.checks.lists.wording import names, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.sets.differences import Difference
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Retirement
from hollowlint.model.facts import LIVE
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.statements import Statement, members_of


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def count_mismatch(graph: RuleGraph) -> Iterator[Problem]:
    """A list announces one number of members and gives another.

    A member was added or cut, and the sentence that introduces the list kept its old number. The list may be in the
    sentence itself, or in the bullets, table or headings after it. "Choose two of these" is not a count of the list.

    Wrong:
        There are five ranks: Page, Squire, Knight and Earl.

    Right:
        There are four ranks: Page, Squire, Knight and Earl.
    """
    retired = {key_of(retirement.name) for retirement in graph.facts(Retirement)}
    for statement in graph.facts(Statement):
        listed = members_of(statement)
        if not (listed.counted_at and listed.members) or statement.evidence.stance not in LIVE:
            continue
        if listed.size in (len(listed.members), sum(key not in retired for key in listed.keys)):
            continue  # a retired name has its own finding
        if listed.size == len(listed.members) + sum(" and " in member.name for member in listed.members):
            continue  # "Sword and Board" may be counted as two
        related = [Related(statement.span, f"{len(listed.members)} are listed here")]
        message = f"This says {listed.size} {statement.owner_text}".rstrip()
        message += f", but {len(listed.members)} are listed: {names(listed.members)}."
        slot = graph.slot_of(statement)
        if slot and slot.ruling and statement in slot.ruling.overruled:
            strangers, missing = Difference.of(listed, members_of(slot.ruling.statement))
            message += f" Elsewhere the list has {names(missing)}." if missing else ""
            message += f" Elsewhere the list does not have {names(strangers)}." if strangers else ""
            related.insert(0, source_of(slot.ruling))
        yield Problem(listed.counted_at, message, tuple(related), cause=statement.owner_text)
