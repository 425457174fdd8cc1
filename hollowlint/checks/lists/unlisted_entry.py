from collections import defaultdict
from collections.abc import Iterator

from hollowlint.checks.lists.wording import names
from hollowlint.checks.rule import rule
from hollowlint.graph.lists import Listed, Sets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.lists import Affiliation, Member

_LEAST_AGREEING = 3
_LONGEST_GROUP = 3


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
    claims: dict[str, dict[str, tuple[Affiliation, Member]]] = defaultdict(dict)
    for entry in graph.facts(Affiliation):
        for claim in entry.groups:
            claims[claim.key][entry.key] = entry, claim
    lists = _lists_by_group(graph.view(Sets), claims)
    absent: dict[Affiliation, list[tuple[Member, Listed]]] = defaultdict(list)
    rolls = {
        group: {member.key for listed in found for member in listed.fact.members} for group, found in lists.items()
    }
    kept = {group for group, roll in rolls.items() if _agree(roll, set(claims[group]))}
    entries = {key: entry for group in sorted(kept) for key, (entry, _) in claims[group].items()}
    for group in sorted(kept):
        for key, (entry, claim) in claims[group].items():
            if key not in rolls[group]:
                absent[entry].append((claim, lists[group][0]))
        name = next(iter(claims[group].values()))[1].name
        for member in (member for listed in lists[group] for member in listed.fact.members):
            if member.key in entries and member.key not in claims[group]:
                message = f"{member.name} is on the {name} list, but its entry does not name {name}."
                yield Problem(member.span, message, (Related(entries[member.key].span, "its entry"),), cause=name)
    for entry, places in absent.items():
        groups = [claim for claim, _ in places]
        message = (
            f"{entry.name} names {names(groups)}, but is not on {'that list' if len(groups) == 1 else 'those lists'}."
        )
        related = tuple(Related(listed.fact.members[0].span, f"the {claim.name} list") for claim, listed in places)
        yield Problem(groups[0].span, message, related, cause=groups[0].name)


def _lists_by_group(sets: Sets, claims: dict[str, dict[str, tuple[Affiliation, Member]]]) -> dict[str, list[Listed]]:
    """The lists under a heading or lead that names a group, and that mostly hold its entries."""
    lists = defaultdict(list)
    for roster in sets.rosters:
        for listed in roster.listings:
            evidence = listed.fact.evidence
            for title in (*evidence.headings[-1:], evidence.lead):
                words = key_of(title).split()
                for group in {" ".join(words[i : i + n + 1]) for i in range(len(words)) for n in range(_LONGEST_GROUP)}:
                    if group in claims and 2 * sum(m.key in claims[group] for m in listed.fact.members) > len(
                        listed.keys
                    ):
                        lists[group].append(listed)
    return lists


def _agree(listed: set[str], claiming: set[str]) -> bool:
    both = len(listed & claiming)
    return both >= _LEAST_AGREEING and len(listed ^ claiming) <= max(1, both // 10)
