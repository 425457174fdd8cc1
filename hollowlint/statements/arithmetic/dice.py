"""What a book says that its dice come to: averages, ranges and odds."""

from collections import Counter
from collections.abc import Iterator

from hollowlint.language.words import words
from hollowlint.model.facts import Stance
from hollowlint.model.formulas import DiceFigure, Measure, Odds
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Dice
from hollowlint.statements.arithmetic.expressions import LONGEST_SENTENCE
from hollowlint.statements.arithmetic.nouns import is_noun
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase

_GRAMMAR = Grammar("dice")
_CUES = words("( average averages averaging avg mean maximum minimum highest lowest between from range")
_MEASURES = {
    "highest": (Measure.HIGHEST,),
    "lowest": (Measure.LOWEST,),
    "range": (Measure.LOWEST, Measure.HIGHEST),
    "bare_range": (Measure.LOWEST, Measure.HIGHEST),
}
_BARE = ("number_first", "dice_first", "bare_range")
_INDEXES = words("level rank tier circle age")
_SIGNS = words("+ - × x * / plus minus")
# With any of these, the dice are not simply rolled once and added.
_TWISTS = words(
    """advantage disadvantage reroll rerolls rerolling rerolled drop dropping keep keeping explode explodes exploding
    highest lowest twice doubles pool least each bonus modifier"""
)
_ODDS = words("% percent cent chance chances odds probability time times")
_HEDGES = words("about roughly around nearly almost approximately some over under than ~")
_MOST_OUTCOMES = 1000


def dice_figures(reading: Reading) -> Iterator[DiceFigure]:
    for sentence in reading.sentences:
        if not sentence.words >= {"DICE", "NUMBER"} or _CUES.isdisjoint(sentence.words):
            continue
        if sentence.stance is Stance.HISTORY:
            continue
        for claim in _GRAMMAR.find("claim", sentence):
            before = sentence.tokens[claim.start - 1].key if claim.start else ""
            if claim.name == "number_first" and before in _INDEXES:
                break  # "at levels 5 (2d8), 11 (3d8)": the rest are levels too
            if claim.name in _BARE or _stands_alone(claim):
                yield from _figures(claim)


def _stands_alone(claim: Phrase) -> bool:
    dice, tokens = claim.one("dice"), claim.sentence.tokens
    beside = {token.norm for token in (*tokens[max(dice.start - 1, 0) : dice.start], *tokens[dice.end : dice.end + 1])}
    counted = dice.start > 0 and tokens[dice.start - 1].number is not None  # "three d6"
    return not counted and beside.isdisjoint(_SIGNS - {"-"}) and _TWISTS.isdisjoint(claim.sentence.words - _CUES)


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


def chance_of(dice: Dice, low: float, high: float) -> float | None:
    """The chance of a total from `low` to `high`; None for dice too large to work out."""
    if not 0 < dice.number * dice.sides <= _MOST_OUTCOMES or dice.number > 10 or dice.sides == 66:
        return None
    ways = Counter({dice.modifier: 1})
    for _ in range(dice.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update(dict.fromkeys(range(total + 1, total + dice.sides + 1), count))
    return sum(count for total, count in ways.items() if low <= total <= high) / ways.total()


def odds(reading: Reading) -> Iterator[Odds]:
    """Only from a sentence whose every number is accounted for: the dice, what to roll, and the chance."""
    for sentence in reading.sentences:
        if "NUMBER" not in sentence.words or _ODDS.isdisjoint(sentence.words):
            continue
        if len(sentence.tokens) > LONGEST_SENTENCE or not _TWISTS.isdisjoint(sentence.words):
            continue
        chances = list(_GRAMMAR.find("chance", sentence))
        if len(chances) == 2 and chances[1].start - chances[0].end <= 3 and chances[0].name != chances[1].name:
            yield _odds(chances[1], chances[0].text, _chance(chances[0]))
        if chances and (event := _event(sentence, chances)):
            yield _odds(chances[0], *event)


def _event(sentence: Sentence, chances: list[Phrase]) -> tuple[str, float] | None:
    taken = {index for chance in chances for index in range(chance.start, chance.end)}
    targets = [target for target in _GRAMMAR.find("target", sentence) if target.end - 1 not in taken]
    targets = [
        target
        for target in targets
        if not is_noun(sentence, min(target.end, len(sentence.tokens) - 1))
        or target.name != "among"
        or sentence.tokens[target.end].norm.endswith("s")
    ]
    rolled = [token for token in sentence.tokens if token.dice]
    if len(targets) != 1 or len(rolled) != 1 or not (dice := rolled[0].dice):
        return None
    target = targets[0]
    taken.update(range(target.start, target.end))
    if any(token.number is not None and index not in taken for index, token in enumerate(sentence.tokens)):
        return None
    values = [token.number for token in target.tokens if token.number is not None]
    bounds = {"at_least": [(values[0], 1e9)], "at_most": [(-1e9, values[0])], "between": [(values[0], values[-1])]}
    parts = [chance_of(dice, low, high) for low, high in bounds.get(target.name, [(each, each) for each in values])]
    if not all(parts):
        return None
    exact = sum(filter(None, parts))
    # "Needs a 15" means 15 or more, and "fails 70% of the time" gives the other side of the same odds.
    others = [1 - exact, chance_of(dice, values[0], 1e9) or 0, chance_of(dice, 0, values[0]) or 0]
    if any(abs(other - _chance(chances[0])) < 0.011 for other in others[: 3 if len(values) == 1 else 1]):
        return None
    if target.name == "among" and len(values) == 1 and sentence.words & {"need", "needs", "needing"}:
        exact = others[1]
    return f"{target.text} on {rolled[0].text}", exact


def _chance(chance: Phrase) -> float:
    values = [token.number for token in chance.tokens if token.number is not None]
    if chance.name == "fraction":
        return values[0] / (values[-1] or 1)
    return values[0] / 100 if values else 0.5


def _odds(chance: Phrase, event: str, exact: float) -> Odds:
    hedged = any(token.norm in _HEDGES for token in chance.sentence.tokens[max(chance.start - 3, 0) : chance.start])
    leeway = 0.011 if chance.name == "percentage" else exact / 8
    return Odds(chance.evidence, event, chance.text, _chance(chance), exact, leeway + hedged * max(0.025, exact / 12))
