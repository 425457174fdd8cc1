"""One problem for each use of an unresolved name."""

from collections.abc import Iterable, Iterator

from hollowlint.graph.unresolved.index import Unresolved
from hollowlint.model.findings import Fix, Problem, Related, Severity
from hollowlint.model.source import Span
from hollowlint.model.span_set import SpanSet


def problems(found: Iterable[Unresolved], fault: str, severity: Severity | None = None) -> Iterator[Problem]:
    """Where two names cover the same words, the first speaks."""
    reported: list[Span] = []
    for written, uses, meant, defined, definition in found:
        covered = SpanSet(reported)
        name = min([written, *(use.text for use in uses)], key=len)  # allowing the singular allows the plural
        guess = f" Did you mean {meant}?" if meant else ""
        message = f'"{name}" {fault}.{guess} If it is right, add allow = ["{name}"] to hollowlint.toml.'
        related = (
            Related(definition, f"{defined} is named here" if meant else f"it stands with {defined}, defined here"),
        )
        for use in uses:
            if not covered.overlaps(use.span):
                reported.append(use.span)
                fix = Fix(use.span, meant, safe=False) if meant and use.text in (written, name) else None
                yield Problem(use.span, message, related, name, fix, severity)
