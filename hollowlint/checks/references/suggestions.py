"""Messages about pointers that lead nowhere, with the likeliest right place."""

from collections.abc import Iterator

from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.references.targets import Targets, title_words
from hollowlint.graph.references.topics import Topics
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.findings import Problem, Related, Severity
from hollowlint.model.references import Division, Reference, TitleReference
from hollowlint.model.symbols import Status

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
    broken = [reference for reference in graph.facts(Reference) if not targets.exists(reference)]
    for reference in broken:
        division = reference.division
        # With no numbered headings at all, the numbers may be added at layout, or be inside the pictures.
        is_sure = targets.numbered[division] or division is Division.TABLE or "." in reference.number
        if is_sure and division in divisions and division in _NUMBERED:
            yield absent(graph, reference, None if targets.whole_book else Severity.NOTE)
    reported = {(reference.evidence.sentence, reference.division) for reference in broken}
    for pointer in graph.facts(TitleReference):
        if pointer.division not in divisions or not title_words(pointer.title) or targets.resembling(pointer):
            continue
        if (pointer.evidence.sentence, (pointer.within or pointer).division) in reported:
            continue
        if all(names.status(key_of(name)) is Status.LIVE for name in (pointer.title, f"{pointer.title} table")):
            yield _untitled(targets, pointer)


def _untitled(targets: Targets, pointer: TitleReference) -> Problem:
    message = f"The book has no {pointer.division} called “{pointer.title}”."
    if nearest := targets.nearest(pointer.title):
        is_bare = title_words(nearest.title) == title_words(pointer.title)
        message += " The section of that name holds none." if is_bare else f" Did you mean “{nearest.title}”?"
    # One file with no table at all is writing about tables that are somewhere else.
    is_elsewhere = pointer.division is Division.TABLE and len(targets.chapters) < 2 and not targets.has_tables
    return Problem(
        pointer.span,
        message,
        (Related(nearest.span, "the nearest title"),) if nearest else (),
        key_of(pointer.title),
        severity=Severity.NOTE if pointer.doubtful or is_elsewhere or not targets.whole_book else None,
    )
