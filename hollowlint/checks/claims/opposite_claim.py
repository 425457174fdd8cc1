"""One passage allows what another forbids."""

from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.claims import clashes
from hollowlint.graph.oppositions import Grade
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.CLAIM_CONFLICT, Severity.WARNING)
def opposite_claim(graph: RuleGraph) -> Iterator[Problem]:
    """One passage allows what another says can never happen, or can happen only one way.

    It is a warning when both passages name the same subject, act and object, and a note when they only come close.
    A named talent, item or monster may override a general rule, and so may a sentence that calls itself an exception.

    Wrong:
        A ghoul cannot cross running water.

        ## The Ford

        If the party flees, the ghouls cross the running water at the ford.

    Right:
        A ghoul cannot cross running water.

        ## The Ford

        If the party flees, the ghouls stop at the ford.
    """
    for claim, assertion, grade in graph.view(clashes):
        verb = "goes" if grade is Grade.PLAIN else "may go"
        yield Problem(
            assertion.span,
            f"This {verb} against the rule “{claim.text}”",
            (Related(claim.span, "the rule is stated here"),),
            claim.text,
            severity=None if grade is Grade.PLAIN else Severity.NOTE,
        )
