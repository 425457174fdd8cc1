"""Sums written out in numbers, beside their answers."""

import math
from collections.abc import Iterator
from itertools import pairwise

from hollowlint.language.words import words
from hollowlint.model.facts import Stance
from hollowlint.model.formulas import Equation, apply
from hollowlint.model.sentence import Sentence
from hollowlint.statements.arithmetic.expressions import LONGEST_SENTENCE, MULTIPLES, OPERATORS, noun_tags, rounding_of
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Grammar, Tags
from hollowlint.syntax.phrase import Phrase

_GRAMMAR = Grammar("sums")
_CUES = words("= equals + × x * ÷ plus minus less times divided multiplied half twice double % third quarter tenth")
_SIGNS = words("+ - × x * ÷ / plus minus less times")
_STEPS = ("PLUS", "MINUS", "TIMES", "OVER", "signed", "multiple")


def equations(reading: Reading) -> Iterator[Equation]:
    for sentence in reading.sentences:
        if "NUMBER" not in sentence.words or sentence.stance is Stance.HISTORY:
            continue
        if _CUES.isdisjoint(sentence.words) and not sentence.words >= {"-", "("}:
            continue
        tokens = sentence.tokens
        if len(tokens) > LONGEST_SENTENCE or not _has_step(sentence):
            continue
        tags = _tags(sentence)
        for phrase in _GRAMMAR.find("equation", sentence, tags):
            yield from _chain(phrase)
        for index, token in enumerate(tokens):
            if token.number is not None and (glossed := _GRAMMAR.match("glossed", sentence, index, tags)):
                yield from _glossed(glossed)


def _has_step(sentence: Sentence) -> bool:
    """A quick test: a sign shortly before a number that is neither dice's average nor the sentence's only one."""
    tokens = sentence.tokens
    numbers = [index for index, token in enumerate(tokens) if token.number is not None]
    return len(numbers) > 1 and any(
        token.norm in _CUES or (token.norm == "-" and token.end < tokens[index].start)
        for index in numbers
        if not any(after.dice for after in tokens[index + 2 : index + 3])
        for token in tokens[max(index - 3, 0) : index]
    )


def _tags(sentence: Sentence) -> Tags:
    tags = dict(noun_tags(sentence))
    opened = None
    for index, token in enumerate(sentence.tokens):
        if token.norm == ")" and opened is not None:
            tags[opened] = [("GLOSS", index + 1)]
        if token.norm in "()" or token.number is not None or token.dice or token.norm in ("rounded", "round"):
            opened = index if token.norm == "(" else None
    return tags


def _chain(phrase: Phrase) -> Iterator[Equation]:
    """Writers chain steps, as in "2 + 3 = 5 + 4 = 9", so a side may equal the next one's first number alone."""
    sides, links = phrase.children[::2], phrase.children[1::2]
    for link, (left, right) in zip(links, pairwise(sides), strict=True):
        if not _is_whole(left):
            continue
        if _is_working(left) and not _is_working(right) and _is_whole(right):
            yield _equation(left, right.one("amount"), link.name == "EQUALS")
        elif _is_working(left) and _is_working(right) and link.name == "EQUALS":
            if _value(right) not in _readings(left) and (first := right.first("amount")):
                yield _equation(left, first, certain=False)
        elif _is_working(right) and right is sides[-1] and link.name == "EQUALS" and _is_whole(right):
            yield _equation(right, left.one("amount"), certain=False)


def _glossed(phrase: Phrase) -> Iterator[Equation]:
    answer, opening, working = phrase.children
    following = [token.norm for token in phrase.sentence.tokens[phrase.end : phrase.end + 1]]
    closed = following == [")"] if opening.name == "OPEN" else following in ([], ["."])
    if closed and _is_working(working) and _is_whole(answer):
        yield _equation(working, answer, certain=False)


def _is_working(side: Phrase) -> bool:
    """Not a lone number, a range such as "4–6", a ladder such as "10 / 20", or a row of stats such as "Grit 2 +1"."""
    steps = list(side.all(*_STEPS))
    if any(step.name in ("PLUS", "TIMES", "multiple") or step.text == "÷" or step.text[-1].isalpha() for step in steps):
        return _percentages_are_plain(side)
    if not steps or steps[0].name == "signed":
        return len(steps) > 1
    before, sign = side.sentence.tokens[steps[0].start - 1 : steps[0].start + 1]
    return (
        _percentages_are_plain(side)
        and before.end < sign.start
        and _value(side) >= 1
        and (sign.norm != "/" or len(steps) == 1)
    )


def _percentages_are_plain(side: Phrase) -> bool:
    """ "55% + 20%" adds, but "80 − 10%" may take a tenth."""
    amounts = [part.first("PERCENT") is not None for part in side.all("amount", "signed")]
    return not any(amounts) or amounts[0]


def _is_whole(side: Phrase) -> bool:
    """No sign or number stands beside it, as one would if the sum had a part that is not a number."""
    tokens = side.sentence.tokens
    beside = [*tokens[max(side.start - 1, 0) : side.start], *tokens[side.end : side.end + 1]]
    return not any(token.norm in _SIGNS or token.number is not None or token.dice for token in beside)


def _equation(working: Phrase, answer: Phrase, certain: bool) -> Equation:
    number = answer.one("NUMBER", "SIGNED")
    units = {unit.key for unit in working.all("unit")}
    converted = bool(units) and any(unit.key not in units for unit in answer.all("unit"))
    return Equation(number.evidence, working.text, _value(number), _readings(working), certain and not converted)


def _readings(working: Phrase) -> tuple[float, ...]:
    """With the usual precedence, and strictly from left to right, as people speak a sum."""
    usual = _value(working)
    flat = [part for child in working.children for part in (child.children if child.name == "product" else [child])]
    spoken = _fold(flat)
    rounded = {"down": math.floor, "up": math.ceil}.get(rounding_of(working))
    return (usual, rounded(spoken)) if rounded else (usual, spoken)


def _value(phrase: Phrase) -> float:
    match phrase.name:
        case "NUMBER" | "SIGNED":
            return phrase.tokens[0].number or 0
        case "amount" | "signed":
            return _value(phrase.one("NUMBER", "SIGNED"))
        case "group":
            return _value(phrase.children[1])
        case "multiple":
            operator, factor = MULTIPLES[phrase.children[0].name]
            return apply(operator, _value(phrase.children[1]), factor)
    value = _fold(list(phrase.children))
    if phrase.children[-1].name == "rounding":
        return math.floor(value) if rounding_of(phrase.children[-1]) == "down" else math.ceil(value)
    return value


def _fold(parts: list[Phrase]) -> float:
    total, operator = 0.0, "+"
    for part in parts:
        if part.name in OPERATORS:
            operator = OPERATORS[part.name]
            total /= 100 if part.key.endswith(" of") else 1  # "10% of"
        elif part.name != "rounding":
            total, operator = apply(operator, total, _value(part)), "+"
    return total
