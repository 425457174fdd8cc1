from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.values import Conflict, Values
from hollowlint.model.facts import Origin
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def value_conflict(graph: RuleGraph) -> Iterator[Problem]:
    """One cost, limit, die or other value is stated in two ways.

    A reader cannot tell which to play by. The deviation table is believed first, then the rule's home chapter, then
    a table or entry that defines it, then the majority. A named talent, item or monster may bend a general rule.

    Given gear.md:
        # Gear

        | Weapon | Damage |
        |---|---|
        | Pike | 5 |
        | Sling | 2 |

    Wrong:
        Each guard holds a pike (damage 6).

    Right:
        Each guard holds a pike (damage 5).
    """
    reported = set()
    for conflict in graph.view(Values).conflicts():
        suspect, authority = conflict.suspect, conflict.authority
        if suspect.evidence.sentence in reported:
            continue
        reported.add(suspect.evidence.sentence)
        label = conflict.standing.reason if conflict.settled else "the other side says"
        echoes = (Related(quantity.span, "this agrees with it") for quantity in conflict.agreeing[:1])
        yield Problem(
            suspect.span,
            _message(conflict),
            (Related(authority.span, f"{label} {authority.text}"), *echoes),
            severity=None if conflict.sure else Severity.NOTE,
            cause=f"{authority.evidence.entry or authority.owner or authority.attribute}: {authority.text}",
        )


def _message(conflict: Conflict) -> str:
    suspect, authority = conflict.suspect, conflict.authority
    if authority.evidence.origin is Origin.DEVIATION:
        source = "the deviation table"
    elif authority.evidence.origin is Origin.TABLE:
        source = f"the table row for {authority.owner}"
    else:
        source = f"“{authority.owner}”" if authority.owner else "another passage"
    said, ruled = (
        f"{quantity.attribute} {quantity.text}" if quantity.labelled and quantity.text[-1].isdigit() else quantity.text
        for quantity in (suspect, authority)
    )
    verdict = "" if conflict.settled else " Neither has more authority."
    return f"This says {said}, but {source} says {ruled}.{verdict}"
