"""When two numbers count as the same, when one looks like a slip for the other, and how a sum is shown."""

from collections.abc import Sequence

from hollowlint.graph.arithmetic.bindings import Bound
from hollowlint.language.numerals import show_number
from hollowlint.model.examples import Figure, Term


def rounds_to(exact: float, stated: float) -> bool:
    """Whether `stated` is `exact` rounded, up or down, to as many decimals as it shows."""
    decimals = len(show_number(stated).partition(".")[2])
    return abs(exact - stated) < 10.0**-decimals - 1e-9


def is_slip(expected: float, stated: float) -> bool:
    """Slips are small. A number that is far out is more likely about something else."""
    return abs(expected - stated) <= max(3, 0.4 * max(abs(expected), abs(stated)))


def shown(value: float) -> str:
    return show_number(round(value, 2) + 0.0).replace("-", "−")


def misses(terms: Sequence[Term], result: Figure) -> bool:
    """Below zero, most games stop counting."""
    due = sum(term.value for term in terms)
    return due >= 0 and not rounds_to(due, result.value) and is_slip(due, result.value)


def term_for(source: Bound, times: float, sign: int = 1) -> Term:
    count = f"{shown(times)} × " * (times != 1)
    return Term(sign * times * source.figure.value, f"{count}{shown(abs(source.figure.value))} for {source.name}")


def written(terms: Sequence[Term], result: Figure) -> str:
    working = " ".join(f"{'−' if term.value < 0 else '+'} {term.text}" for term in terms).removeprefix("+ ")
    return f"{working} comes to {shown(sum(term.value for term in terms))}, not {shown(result.value)}."
