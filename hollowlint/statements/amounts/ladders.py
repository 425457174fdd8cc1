"""A figure with all that is known of it, as statements."""

from collections.abc import Iterator
from dataclasses import replace

from hollowlint.model.clauses import Amount
from hollowlint.model.sentence import Sentence
from hollowlint.model.statements import Narrowing, Statement
from hollowlint.statements.amounts.figures import Figure
from hollowlint.statements.amounts.measures import conditions, numbered


def with_steps(whole: Statement, sentence: Sentence, figure: Figure, first_step: float = 1) -> Iterator[Statement]:
    """A ladder is stated whole, and then step by step, so that one case of it or a table's column can meet it."""
    yield whole
    for place, step in enumerate(figure.steps if len(figure.steps) > 1 and whole.phrasing else ()):
        case, phrasing = numbered(first_step + place), whole.phrasing
        yield replace(
            whole,
            evidence=sentence.evidence(*step.figure),
            value=step.value,
            text=_with_unit(sentence, step, figure.amount),
            conditions=whole.conditions | conditions(Narrowing.CASE, case),
            phrasing=phrasing
            and phrasing._replace(clause=phrasing.clause | case, context=phrasing.context | case, is_step=True),
        )


def _with_unit(sentence: Sentence, step: Amount, counted: Amount) -> str:
    unit = counted.unit
    is_written_after = unit and unit.start >= counted.figure[1]
    return sentence.text(*step.figure) + (f" {sentence.text(*unit.name)}" if unit and is_written_after else "")
