"""Runs every rule, and keeps one finding for each fault."""

from collections import defaultdict
from collections.abc import Iterable

from hollowlint.checks import arithmetic, bands, claims, lists, names, references, spelling, values
from hollowlint.checks.rule import Rule
from hollowlint.drafts.changes import Revision
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Finding, Kind

# Surest first: where two rules point at the same words, the earlier one speaks.
RULES: tuple[Rule, ...] = (
    *names.RULES,
    *references.RULES,
    *bands.RULES,
    *lists.RULES,
    *arithmetic.RULES,
    *values.RULES,
    *claims.RULES,
    *spelling.RULES,
)


def run_checks(graph: RuleGraph, rules: Iterable[Rule] = RULES) -> list[Finding]:
    return in_order(graph, [findings_of(graph, rule) for rule in rules])


def in_order(graph: RuleGraph, by_rule: Iterable[list[Finding]]) -> list[Finding]:
    """Each rule's findings, surest rule first, as one list in reading order."""
    findings = _without_repeats([finding for found in by_rule for finding in found])
    return sorted(findings, key=lambda finding: (graph.order(finding.span), finding.rule))


def findings_of(graph: RuleGraph | Revision, rule: Rule) -> list[Finding]:
    return [
        Finding(
            rule.name,
            rule.kind,
            problem.severity or rule.severity,
            problem.span,
            problem.message,
            problem.related,
            problem.cause,
            problem.fix,
        )
        for problem in rule.check(graph)
    ]


def _without_repeats(findings: list[Finding]) -> Iterable[Finding]:
    claimed: dict[str, dict[int, str]] = defaultdict(dict)
    for finding in sorted(findings, key=lambda finding: finding.severity.rank == 2):
        owners = claimed[finding.span.path]
        places = range(finding.span.start, finding.span.end)
        if finding.kind in (Kind.DEVIATION_TABLE, Kind.HOUSEKEEPING):
            yield finding
        elif all(owners.get(place, finding.rule) == finding.rule for place in places):
            owners.update(dict.fromkeys(places, finding.rule))
            yield finding
