"""Changes that the deviation table declares: names, retirements and the chapters that rules live in."""

from collections import defaultdict
from collections.abc import Iterator

from hollowlint.errata.changes import Change, Verb
from hollowlint.errata.wording import Keys, Wording
from hollowlint.graph.dead_names.renames import DeadRule, Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Home, Relation
from hollowlint.model.symbols import Status


def declared_changes(old: RuleGraph, new: RuleGraph, wording: Wording) -> Iterator[Change]:
    before, after = _dead_rules(old), _dead_rules(new)
    for key, rule in after.items():
        earlier = before.get(key)
        if rule.status is Status.RETIRED:
            if not earlier or earlier.status is not Status.RETIRED:
                yield Change(Verb.RETIRED, rule.name, "", rule.replacement, (rule.source,), rule.live)
        elif not earlier or wording.of(earlier.replacement) != wording.of(rule.replacement):
            yield Change(Verb.RENAMED, "", rule.name, rule.replacement, (rule.source,), rule.live)
    for key in before.keys() - after.keys():
        rule = before[key]
        yield Change(Verb.REVIEW, rule.name, rule.status.value, "no longer so", (rule.source,), in_old_draft=True)

    old_homes = _homes(old, wording)
    for entry, homes in _homes(new, wording).items():
        was, now = _chapters(old_homes.get(entry, [])), _chapters(homes)
        if was and was != now:
            yield Change(Verb.MOVED, homes[0].evidence.entry, was, now, (homes[0].evidence,))


def _dead_rules(graph: RuleGraph) -> dict[str, DeadRule]:
    return {key_of(rule.name): rule for rule in graph.view(Names).dead_rules()}


def _homes(graph: RuleGraph, wording: Wording) -> dict[Keys, list[Home]]:
    homes = defaultdict(list)
    for home in graph.facts(Home):
        if home.relation is Relation.DEFINED_IN:
            homes[wording.of(home.evidence.entry)].append(home)
    return homes


def _chapters(homes: list[Home]) -> str:
    return ", ".join(f"Ch. {number}" for number in sorted({home.chapter for home in homes}))
