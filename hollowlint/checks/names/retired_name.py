from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.dead_names.uses import Uses, Verdict
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.mentions import Look


@rule(Kind.RETIRED_RULE, Severity.ERROR)
def retired_name(graph: RuleGraph) -> Iterator[Problem]:
    """A stat, option or rule that the deviation table removes is used by name.

    The text asks for something that the game no longer has. Saying that it is gone is not using it, and a name that
    is retired only in one role stays free in the others. Where only its place in the sentence marks the word as the
    game term, the finding is a warning.

    Given deviations.md:
        - The Fortune stat is removed.

    Wrong:
        Spend 1 Fortune to roll again.

    Right:
        There is no Fortune stat, so every roll stands.
    """
    uses = graph.view(Uses)
    reported = set()
    for key, retired in sorted(graph.view(Names).retirements.items(), key=lambda item: item[1].span):
        cause = f"{retired.name} is retired"
        detail = f" ({retired.scope})" if retired.scope else ""
        detail += f"; see {retired.instead}" if retired.instead else ""
        declared = (Related(retired.evidence.sentence, "retired here"),)
        for mention in uses.of(key, Verdict.LIVE):
            # Names that died together and are used together are one fault.
            if (fault := (mention.evidence.sentence, retired.evidence.entry)) not in reported:
                reported.add(fault)
                proven = mention.look is Look.MARKED and not retired.implied and not retired.partial
                severity = None if proven else Severity.WARNING
                yield Problem(mention.span, f"{cause}{detail}.", declared, cause, severity=severity)
        for mention in uses.likely(key):
            message = f'If "{mention.text}" is the game term here, it is retired{detail}.'
            yield Problem(mention.span, message, declared, cause, severity=Severity.NOTE)
