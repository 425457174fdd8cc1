from collections.abc import Iterator

from hollowlint.checks.lists.wording import names, source_of
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Layout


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
    sets = graph.view(Sets)
    for roster in sets.rosters:
        for listed in roster.listings:
            stated, members = listed.fact.stated, listed.fact.members
            if not stated or stated.number == len(members):
                continue
            if stated.number == sum(key not in sets.retired for key in listed.keys):
                continue  # the retired name has its own finding
            if any(member.key[:1].isdigit() for member in members) and listed.fact.layout is Layout.SERIES:
                continue  # "eight seats: four high, three low and the throne"
            related = [Related(listed.fact.span, f"{len(members)} are listed here")]
            message = f"This says {stated.number} {stated.category}".rstrip()
            message += f", but {len(members)} are listed: {names(members)}."
            for full in sets.neighbours(roster)[:1]:
                if len(full.keys) == stated.number and full.closed:
                    strangers, missing = sets.difference(listed, full)
                    message += f" Elsewhere the list has {names(missing)}." if missing else ""
                    message += f" Elsewhere the list does not have {names(strangers)}." if strangers else ""
                    related.insert(0, source_of(full))
            yield Problem(stated.span, message, tuple(related), cause=stated.category)
