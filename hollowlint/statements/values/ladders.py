"""Runs of values, such as "10 / 20 / 30 XP": each step is a quantity under its own condition."""

from collections.abc import Iterator
from dataclasses import replace

from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.model.values import Quantity
from hollowlint.statements.values.amounts import GRAMMAR, Amount, restated
from hollowlint.statements.values.cues import RANKS
from hollowlint.syntax.grammar import Tags
from hollowlint.syntax.phrase import Phrase

_FEWEST_STEPS = 3
_MOST_STEPS = 20


def ladders_in(sentence: Sentence, tags: Tags) -> list[Phrase]:
    """Every step has one unit, written after each, after the first or after the last."""
    found = []
    if sum(token.number is not None or token.dice is not None for token in sentence.tokens) >= _FEWEST_STEPS:
        for ladder in GRAMMAR.find("ladder", sentence, tags):
            steps = list(ladder.all("step"))
            units = {unit.key for unit in ladder.all("unit")}
            kinds = {step.tokens[0].kind is TokenKind.DICE for step in steps}
            if _FEWEST_STEPS <= len(steps) <= _MOST_STEPS and len(units) <= 1 and len(kinds) == 1:
                found.append(ladder)
    return found


def as_one_amount(amounts: list[Amount], ladders: list[Phrase]) -> list[Amount]:
    """The amounts with each ladder standing as one, so that its steps share a clause."""
    for ladder in ladders:
        inside = [amount for amount in amounts if ladder.start <= amount.core.start < ladder.end]
        if inside:
            source = next((amount for amount in inside if amount.unit), inside[0])
            whole = replace(source, phrase=ladder, core=ladder, bound=inside[0].bound)
            amounts = [whole if a is inside[0] else a for a in amounts if a is inside[0] or a not in inside]
    return amounts


def steps_of(quantity: Quantity, ladder: Phrase, ladders: list[Phrase]) -> Iterator[Quantity]:
    steps = list(ladder.all("step"))
    sentence = ladder.sentence
    rank = next((token.key for token in sentence.tokens if token.key in RANKS), "")
    places = range(1, len(steps) + 1)
    # In "20/30/40 XP to reach 2/3/4", the second run says which case each step is.
    keys = [[s.tokens[0].number for s in other.all("step")] for other in ladders if other is not ladder]
    first = next((run[0] for run in keys if len(run) == len(steps) and run[0] is not None and run[0] < 4), 1)
    unconditional = frozenset(word for word in quantity.near if "#" not in word)
    for place, step in zip(places, steps, strict=True):
        token = step.tokens[0]
        yield replace(
            quantity,
            evidence=sentence.evidence(step.start, step.start + 1),
            text=f"{token.text} {quantity.attribute}".strip(),
            value=restated(quantity.value, token),
            ladder=ladder.text,
            near=unconditional | {f"{rank}#{place + first - 1:g}"},
        )
