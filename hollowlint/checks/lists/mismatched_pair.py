from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.statements import NUMBERING
from hollowlint.model.value import Members


@rule(Kind.LIST_CONFLICT, Severity.WARNING)
def mismatched_pair(graph: RuleGraph) -> Iterator[Problem]:
    """Prose gives one row of a table what the table gives to another.

    It is checked where the prose uses the column's name, as in "whose badge is" or "their badge,", and its paragraph
    and heading name only one row.

    Given houses.md:
        | House | Badge |
        |---|---|
        | Arden | Red Stag |
        | Corvin | Black Tower |
        | Lisle | White Ship |

    Wrong:
        Nobody trusts Corvin, whose badge is the White Ship.

    Right:
        Nobody trusts Corvin, whose badge is the Black Tower.
    """
    for slot, ruling, said, _ in graph.conflicts(Members):
        label, cell = slot.attribute.measure, ruling.statement
        if label not in ("", NUMBERING):
            message = f"The {label} of {cell.owner_text} is {cell.text}, not {said.text}."
            yield Problem(said.span, message, (Related(cell.span, "the table says"),), cause=label)
