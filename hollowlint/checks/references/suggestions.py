"""Messages about pointers that lead nowhere, with the likeliest right place."""

from collections.abc import Iterator

from hollowlint.graph.names import Names, Status
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.targets import Targets, title_words
from hollowlint.graph.topics import Topics
from hollowlint.language.tokens import key_of
from hollowlint.model.findings import Problem, Related, Severity
from hollowlint.model.references import Division, Reference, TitleReference

_NUMBERED = (Division.SECTION, Division.TABLE, Division.FIGURE)


def absent(graph: RuleGraph, reference: Reference, severity: Severity | None = None) -> Problem:
    """A number that nothing in the book carries."""
    numbers = list(graph.view(Targets).numbered[reference.division])
    message = f"There is no {reference.text}"
    if not numbers and reference.number:
        kind = "appendices" if reference.division is Division.APPENDIX else f"numbered {reference.division}s"
        message += f"; the book has no {kind}"
    elif reference.division is Division.CHAPTER and all(map(str.isdigit, numbers)):
        last = max(map(int, numbers))
        message += f"; the book ends at Chapter {last}" if int(reference.number or 0) > last else ""
    cause = f"{reference.division} {reference.number}"
    if home := graph.view(Topics).home(reference):
        related = (Related(home.span, "the topic is here"),)
        return Problem(reference.span, f"{message}. Did you mean {home.name}?", related, cause, severity=severity)
    return Problem(reference.span, f"{message}.", cause=cause, severity=severity)


def unfound(graph: RuleGraph, divisions: tuple[Division, ...]) -> Iterator[Problem]:
    """Pointers by number or by title to these divisions, where the book has no such thing."""
    targets, names = graph.view(Targets), graph.view(Names)
    for reference in graph.facts(Reference):
        numbers = targets.numbered[reference.division]
        if reference.division in divisions and reference.division in _NUMBERED and not targets.exists(reference):
            # With no numbered headings at all, the numbers may be added at layout, or be inside the pictures.
            sure = bool(numbers) or reference.division is Division.TABLE or "." in reference.number
            if sure:
                yield absent(graph, reference, None if targets.whole_book else Severity.NOTE)
    for pointer in graph.facts(TitleReference):
        if pointer.division not in divisions or not title_words(pointer.title) or targets.resembling(pointer):
            continue
        if pointer.within and not targets.exists(pointer.within):
            continue
        if any(names.status(key_of(name)) is not Status.LIVE for name in (pointer.title, f"{pointer.title} table")):
            continue
        message = f"The book has no {pointer.division} called “{pointer.title}”."
        nearest = targets.nearest(pointer.title)
        yield Problem(
            pointer.span,
            f"{message} Did you mean “{nearest.title}”?" if nearest else message,
            (Related(nearest.span, "the nearest title"),) if nearest else (),
            key_of(pointer.title),
            severity=Severity.NOTE if pointer.doubtful or not targets.whole_book else None,
        )
