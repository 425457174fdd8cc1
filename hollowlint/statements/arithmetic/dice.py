"""What a book says that its dice come to: averages and ranges."""

from collections.abc import Iterator

from hollowlint.language.words import words
from hollowlint.model.facts import Stance
from hollowlint.model.formulas import DiceFigure, Measure
from hollowlint.model.tokens import Dice
from hollowlint.statements.arithmetic.expressions import SIGNS
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase

GRAMMAR = Grammar("dice")
_CUES = words("( average averages averaging avg mean maximum minimum highest lowest between from range")
_MEASURES = {
    "highest": (Measure.HIGHEST,),
    "lowest": (Measure.LOWEST,),
    "range": (Measure.LOWEST, Measure.HIGHEST),
    "bare_range": (Measure.LOWEST, Measure.HIGHEST),
}
_BARE = ("number_first", "dice_first", "bare_range")
_INDEXES = words("level rank tier circle age")
# With any of these, the dice are not simply rolled once and added.
TWISTS = words(
    """advantage disadvantage reroll rerolls rerolling rerolled drop dropping keep keeping explode explodes exploding
    highest lowest twice doubles pool least each bonus modifier"""
)


def dice_figures(reading: Reading) -> Iterator[DiceFigure]:
    for sentence in reading.sentences:
        if not sentence.words >= {"DICE", "NUMBER"} or _CUES.isdisjoint(sentence.words):
            continue
        if sentence.stance is Stance.HISTORY:
            continue
        for claim in GRAMMAR.find("claim", sentence):
            before = sentence.tokens[claim.start - 1].key if claim.start else ""
            if claim.name == "number_first" and before in _INDEXES:
                break  # "at levels 5 (2d8), 11 (3d8)": the rest are levels too
            if claim.name == "number_first" and before in ("+", "-"):
                continue  # an attack's bonus, then its damage: "Bite+3 (1d6)"
            if claim.name in _BARE or _stands_alone(claim):
                yield from _figures(claim)


def _stands_alone(claim: Phrase) -> bool:
    dice, tokens = claim.one("dice"), claim.sentence.tokens
    beside = {token.norm for token in (*tokens[max(dice.start - 1, 0) : dice.start], *tokens[dice.end : dice.end + 1])}
    counted = dice.start > 0 and tokens[dice.start - 1].number is not None  # "three d6"
    return not counted and beside.isdisjoint(SIGNS - {"-"}) and TWISTS.isdisjoint(claim.sentence.words - _CUES)


def _figures(claim: Phrase) -> Iterator[DiceFigure]:
    dice = claim.one("dice")
    scale = next((number.tokens[0].number or 0 for number in dice.all("NUMBER")), 1)
    rolled = [token.dice for token in dice.tokens if token.dice]
    if any(die.sides == 66 or (die.modifier and scale != 1) for die in rolled):
        return
    numbers = [child for child in claim.children if child.name == "NUMBER"]
    for number, measure in zip(numbers, _MEASURES.get(claim.name, (Measure.AVERAGE,)), strict=True):
        exact = scale * sum(measured(die, measure) for die in rolled)
        layout = claim.name if claim.name in _BARE else ""
        yield DiceFigure(number.evidence, dice.text, measure, number.tokens[0].number or 0, exact, layout)


def measured(dice: Dice, measure: Measure) -> float:
    if measure is Measure.AVERAGE:
        return dice.mean
    return dice.number * (dice.sides if measure is Measure.HIGHEST else 1) + dice.modifier
