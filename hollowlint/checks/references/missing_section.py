"""A pointer to a section that the book does not have."""

from collections.abc import Iterator

from hollowlint.checks.references.suggestions import unfound
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.references import Division


@rule(Kind.BROKEN_REFERENCE, Severity.WARNING)
def missing_section(graph: RuleGraph) -> Iterator[Problem]:
    """The text points to a section, by title or by number, that the book does not have.

    A heading was reworded or cut. Any heading, run-in heading or bold term with those words will do as the target.

    Wrong:
        # Hazards

        A swimmer in mail sinks (see "Deep Water" below).

        ## Drowning

        Hold your breath for as long as you can.

    Right:
        # Hazards

        A swimmer in mail sinks (see "Drowning" below).

        ## Drowning

        Hold your breath for as long as you can.
    """
    return unfound(graph, (Division.SECTION, Division.CHAPTER, Division.APPENDIX))
