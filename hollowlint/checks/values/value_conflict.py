from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.values import Values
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
        yield Problem(
            suspect.span,
            f"{conflict.tie.name} {conflict.note} [{suspect.text}|{suspect.role.name}|{suspect.owner}] vs [{authority.text}|{authority.role.name}|{authority.owner}] +{len(conflict.agreeing)}",
            (Related(authority.span, conflict.standing.reason),),
        )
