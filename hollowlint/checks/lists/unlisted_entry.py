from collections import defaultdict
from collections.abc import Iterator

from hollowlint.checks.lists.wording import names
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.facts import LIVE
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.statements import AFFILIATION, Role, Statement, members_of
from hollowlint.model.value import Member

_LEAST_AGREEING = 3
_Claims = dict[str, dict[str, tuple[Statement, Member]]]  # by the group's key, then the entry's


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def unlisted_entry(graph: RuleGraph) -> Iterator[Problem]:
    """An entry and a list disagree about whether the entry is on it.

    Where entries name their lists and the lists name their entries, a change has to be made twice. This is checked
    only for lists that agree with most of their entries.

    Given rites.md:
        ## Kindle
        Callings: Hermit
        ## Mend
        Callings: Hermit
        ## Hush
        Callings: Hermit
        ## Beckon
        Callings: Hermit

    Wrong:
        ## Hermit rites
        - Kindle
        - Mend
        - Hush

    Right:
        ## Hermit rites
        - Beckon
        - Kindle
        - Mend
        - Hush
    """
    claims: _Claims = defaultdict(dict)
    live = [
        each for each in graph.facts(Statement) if each.attribute.role is Role.MEMBERS and each.evidence.stance in LIVE
    ]
    for entry in live:
        for claim in members_of(entry).members if entry.attribute.measure == AFFILIATION else ():
            claims[claim.key][entry.owner] = entry, claim
    rolls = _rolls([each for each in live if not each.attribute.measure], claims)
    entries = {key: entry for group in rolls for key, (entry, _) in claims[group].items()}
    absences: dict[Statement, list[Member]] = defaultdict(list)
    for group, roll in rolls.items():
        for key, (entry, claim) in claims[group].items():
            if key not in roll:
                absences[entry].append(claim)
        name = next(claim.name for _, claim in claims[group].values())
        for key, member in roll.items():
            if key in entries and key not in claims[group]:
                message = f"{member.name} is on the {name} list, but its entry does not name {name}."
                yield Problem(member.span, message, (Related(entries[key].span, "its entry"),), cause=name)
    for entry, groups in absences.items():
        those = "that list" if len(groups) == 1 else "those lists"
        related = tuple(Related(min(m.span for m in rolls[g.key].values()), f"the {g.name} list") for g in groups)
        message = f"{entry.owner_text} names {names(groups)}, but is not on {those}."
        yield Problem(groups[0].span, message, related, cause=groups[0].name)


def _rolls(lists: list[Statement], claims: _Claims) -> dict[str, dict[str, Member]]:
    """Who each group's lists name, for the groups whose lists and entries nearly all agree."""
    rolls: dict[str, dict[str, Member]] = defaultdict(dict)
    for fact in lists:
        members = members_of(fact).members
        for group in _titles(fact) & claims.keys():
            if 2 * sum(member.key in claims[group] for member in members) > len(members):
                rolls[group] |= {member.key: member for member in members}
    return {group: roll for group, roll in sorted(rolls.items()) if _agree(set(roll), set(claims[group]))}


def _titles(fact: Statement) -> set[str]:
    """Every short run of words in a list's heading or lead, since any may be a group's name."""
    titles = [key_of(title).split() for title in (*fact.evidence.headings[-1:], fact.evidence.lead)]
    return {" ".join(words[at : at + size]) for words in titles for at in range(len(words)) for size in (1, 2, 3)}


def _agree(listed: set[str], claiming: set[str]) -> bool:
    both = len(listed & claiming)
    return both >= _LEAST_AGREEING and len(listed ^ claiming) <= max(1, both // 10)
