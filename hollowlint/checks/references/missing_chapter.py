"""A pointer to a chapter or appendix that the book does not have."""

from collections.abc import Iterator

from hollowlint.checks.references.suggestions import absent
from hollowlint.checks.rule import rule
from hollowlint.graph.references.targets import Targets
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.references import Division, Reference


@rule(Kind.BROKEN_REFERENCE, Severity.ERROR)
def missing_chapter(graph: RuleGraph) -> Iterator[Problem]:
    """The text points to a chapter, part or appendix that the book does not have.

    Chapters get cut and renumbered, and the pointers to them stay behind. A chapter of another book
    ("Chapter 9 of the core rulebook") is left alone, and so is every pointer when one chapter is checked by itself.

    Wrong:
        # Chapter 1: Setting Out

        Sea voyages are covered in Chapter 5.

        # Chapter 2: Voyages

        A ship sails forty miles a day.

    Right:
        # Chapter 1: Setting Out

        Sea voyages are covered in Chapter 2.

        # Chapter 2: Voyages

        A ship sails forty miles a day.
    """
    targets = graph.view(Targets)
    for reference in graph.facts(Reference):
        if reference.division not in (Division.CHAPTER, Division.APPENDIX, Division.PART) or len(targets.chapters) < 2:
            continue
        if targets.exists(reference) or (reference.division is Division.PART and not targets.numbered[Division.PART]):
            continue
        # In some games a chapter is a stretch of play, and "the next chapter" is no pointer.
        if reference.step is None or reference.topic:
            yield absent(graph, reference, None if reference.step is None else Severity.NOTE)
