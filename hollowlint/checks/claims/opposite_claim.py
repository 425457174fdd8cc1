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

    It is a warning when the passage plainly goes against the deviation table, or has the very doer, act and object
    of a rule that says "never" or "only". Otherwise the two passages are set side by side in a note.
    A named talent, item or monster may override a general rule, and so may a sentence that calls itself an exception.

    Given deviations.md:
        | Rule | What changes |
        |---|---|
        | Ghouls | A ghoul cannot cross running water. |

    Wrong:
        If the party flees, the ghouls cross the running water at the ford.

    Right:
        If the party flees, the ghouls stop at the ford.
    """
    for claim, assertion, grade in graph.view(clashes):
        plain = grade is Grade.PLAIN
        yield Problem(
            assertion.span,
            f"This {'goes' if plain else 'may go'} against the rule “{claim.text}”",
            (Related(claim.span, "the rule is stated here"),),
            claim.text,
            severity=None if plain else Severity.NOTE,
        )
