"""Two drafts to one list of changes."""

from collections import defaultdict
from dataclasses import replace

from hollowlint.drafts.changes import Revision, Sort
from hollowlint.errata.changes import Change, Verb
from hollowlint.errata.declared import declared_changes
from hollowlint.errata.leftovers import Leftovers
from hollowlint.errata.prose import prose_changes
from hollowlint.errata.tables import table_changes
from hollowlint.errata.wording import Wording
from hollowlint.errata.worklist import with_worklist
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of


def compare(old: RuleGraph, new: RuleGraph, revision: Revision) -> list[Change]:
    """Both graphs must hold their prose."""
    renames = (each for each in revision.changes if each.sort is Sort.NAME and each.is_certain)
    wording = Wording(new.view(Names), {key_of(each.was): key_of(each.now) for each in renames})
    found = [change for find in (declared_changes, table_changes, prose_changes) for change in find(old, new, wording)]
    found.sort(key=lambda change: _order(change, old, new))
    alike: dict[object, list[Change]] = defaultdict(list)
    for change in found:  # one rule changed in the table and in its chapter is one erratum
        key = change.verb, change.in_old_draft, *map(wording.of, (change.subject, change.was, change.now))
        alike[key].append(change)
    merged = [replace(same[0], places=tuple(at for each in same for at in each.places)) for same in alike.values()]
    leftovers = Leftovers(new, wording)
    merged = [
        replace(change, stale=tuple(sorted(leftovers.of(change), key=lambda place: new.order(place.span))))
        if change.verb is Verb.CHANGED
        else change
        for change in merged
    ]
    return sorted(with_worklist(merged, revision, old, new), key=lambda change: _order(change, old, new))


def _order(change: Change, old: RuleGraph, new: RuleGraph) -> tuple[object, ...]:
    graph = old if change.in_old_draft else new
    return list(Verb).index(change.verb), change.in_old_draft, graph.order(change.places[0].span), change.subject
