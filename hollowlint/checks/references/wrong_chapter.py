"""A pointer that sends the reader to the wrong place."""

from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.references.targets import Targets
from hollowlint.graph.references.topics import Topics
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.references import Reference, TitleReference


@rule(Kind.BROKEN_REFERENCE, Severity.WARNING)
def wrong_chapter(graph: RuleGraph) -> Iterator[Problem]:
    """The text sends the reader to one chapter for something that is in another.

    The same goes for numbered sections and tables. It is reported when the place named hardly touches the topic and
    another place is plainly about it. Where the difference is smaller, or the sentence is a tour of the book, the
    finding is a note.

    Wrong:
        # Chapter 1: Setting Out

        Sea voyages are covered in Chapter 2.

        # Chapter 2: Duels

        The challenged party picks the weapons.

        # Chapter 3: Voyages

        A ship sails forty miles a day.

    Right:
        # Chapter 1: Setting Out

        Sea voyages are covered in Chapter 3.

        # Chapter 2: Duels

        The challenged party picks the weapons.

        # Chapter 3: Voyages

        A ship sails forty miles a day.
    """
    topics, targets = graph.view(Topics), graph.view(Targets)
    titled = {pointer.within.span: pointer for pointer in graph.facts(TitleReference) if pointer.within}
    for reference in graph.facts(Reference):
        pointer = titled.get(reference.span)
        if pointer and (targets.titled(pointer.title) or not targets.resembling(pointer)):
            yield from _misplaced_title(graph, reference, pointer)
        elif wrong := topics.misdirection(reference):
            yield Problem(
                reference.span,
                f"This points to {wrong.cited.name}, but the topic is in {wrong.better.name}.",
                (Related(wrong.better.span, "the topic is here"), Related(wrong.cited.span, "the pointer leads here")),
                severity=None if wrong.sure else Severity.NOTE,
            )
    for pointer in graph.facts(TitleReference):
        if pointer.direction and not pointer.within:
            yield from _wrong_way(graph, pointer)


def _wrong_way(graph: RuleGraph, pointer: TitleReference) -> Iterator[Problem]:
    """ "See below" for something in an earlier chapter, or the reverse."""
    targets, here = graph.view(Targets), graph.chapter_at(pointer.span)
    headings = [target for target in targets.titled(pointer.title) if not target.run_in]
    there = graph.chapter_at(headings[0].span) if headings else None
    if (
        not there
        or there.number is None
        or any(graph.chapter_at(one.span) is here for one in targets.resembling(pointer))
    ):
        return
    if all((graph.order(one.span) > graph.order(pointer.span)) != (pointer.direction > 0) for one in headings):
        side = "below" if pointer.direction > 0 else "above"
        message = f"“{pointer.title}” is not {side}; it is in Chapter {there.number} ({there.title})."
        yield Problem(pointer.span, message, (Related(headings[0].span, "it is here"),))


def _misplaced_title(graph: RuleGraph, reference: Reference, pointer: TitleReference) -> Iterator[Problem]:
    targets, cited = graph.view(Targets), graph.view(Topics).cited(reference)
    if not cited or any(cited.extent.contains(target.span) for target in targets.resembling(pointer)):
        return
    for target in sorted(targets.titled(pointer.title), key=lambda target: target.run_in):
        if (chapter := graph.chapter_at(target.span)) and chapter.number is not None:
            message = f"“{pointer.title}” is in Chapter {chapter.number} ({chapter.title}), not in {cited.name}."
            yield Problem(reference.span, message, (Related(target.span, "it is here"),))
            return
