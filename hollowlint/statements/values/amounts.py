"""The values in a sentence, each with its unit, bound and rate."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.model.values import Form, Value, Words
from hollowlint.statements.values.cues import COMPARATIVES, PLACES, SECONDS
from hollowlint.statements.values.stems import Stems
from hollowlint.syntax.grammar import Grammar, Tags
from hollowlint.syntax.phrase import Phrase

GRAMMAR = Grammar("amounts")
_VALUES = ("number", "percent", "money", "dice", "range", "times", "one_period", "change")
_BOUNDS = ("most", "least", "above", "roughly", "former", "only", "usual")
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_NUMERIC = frozenset({TokenKind.NUMBER, TokenKind.SIGNED, TokenKind.DICE})
_TRIGGERS = _NUMERIC | frozenset(_TIMES) | frozenset(SECONDS)
_REACH = 7  # how many tokens after a value its unit or rate may start


@dataclass(slots=True)
class Amount:
    phrase: Phrase
    core: Phrase  # the value alone
    value: Value
    bound: str
    unit: Words
    unit_text: str
    rate: str
    extra: bool  # "2 more", "1 extra"
    label: tuple[int, int] | None = None  # the tokens that name it as a stat


def has_values(sentence: Sentence) -> bool:
    return not _TRIGGERS.isdisjoint(sentence.words)


def noun_tags(stems: Stems) -> Tags:
    tokens = stems.tokens
    places = {
        place
        for index, token in enumerate(tokens)
        if token.kind in _NUMERIC or token.norm in _TIMES
        for place in range(index + 1, index + _REACH)
    }
    adjectives = GRAMMAR.words("EXTRA") | GRAMMAR.words("WHOLE")
    tags = {}
    for place in places.intersection(range(len(tokens))):
        if (end := stems.nouns_from(place)) > place and (place in stems.marked or tokens[place].norm not in adjectives):
            tags[place] = [("NOUNS", end), ("MARKED", end)] if place in stems.marked else [("NOUNS", end)]
        elif [token.text.isupper() or token.text for token in tokens[place : place + 3]] == ["(", True, ")"]:
            tags[place] = [("ABBREVIATION", place + 3)]
    return tags


def amounts_in(sentence: Sentence, stems: Stems, tags: Tags) -> Iterator[Amount]:
    for phrase in GRAMMAR.find("amount", sentence, tags):
        parts = {child.name: child for child in phrase.children}
        core = next(parts[name] for name in _VALUES if name in parts)
        before = stems.word(core.start - (2 if stems.word(core.start - 1) == "." else 1))
        if before in PLACES or stems.word(core.end) == "times":
            continue
        unit, rate = parts.get("unit") or core.first("period"), parts.get("rate")
        value = _value(core, unit, "or_more" in parts, "or_less" in parts)
        if value is None or (core.name == "times" and (unit or not rate)):
            continue
        unit_stems = stems.of(unit.start, unit.end) if unit else frozenset()
        if value.form is Form.DURATION:
            unit_stems = frozenset()
        elif core.name == "money":
            unit_stems = frozenset({core.tokens[0].norm})
        yield Amount(
            phrase,
            core,
            value,
            next((name for name in _BOUNDS if name in parts), ""),
            unit_stems,
            unit.text if unit else "",
            rate.tokens[-1].key if rate else "",
            "EXTRA" in parts or stems.word(phrase.end) in COMPARATIVES,
        )


def restated(value: Value, token: Token) -> Value:
    """One figure of a run, in the form of the whole."""
    if token.dice:
        return Value(Form.DICE, dice=token.dice)
    size = abs(token.number or 0)
    return Value(Form.PERCENT if value.form is Form.PERCENT else Form.NUMBER, size, size)


def _value(core: Phrase, unit: Phrase | None, or_more: bool, or_less: bool) -> Value | None:
    tokens = core.tokens
    if core.first("DICE"):
        return Value(Form.DICE, dice=next(token.dice for token in tokens if token.dice))
    # A sign is dropped, since "−2" and "a penalty of 2" say one thing. On percentile dice 00 is 100.
    numbers = [100 if token.text == "00" else token.number for token in tokens if token.number is not None]
    if core.name == "times":
        count = numbers[0] if numbers else _TIMES[tokens[0].norm]
        return Value(Form.FREQUENCY, count, count)
    if len(numbers) == 2 and core.first("OR") and numbers[1] != numbers[0] + 1:
        return None
    low, high = (min(numbers), max(numbers)) if len(numbers) == 2 else (abs(numbers[0]),) * 2 if numbers else (1, 1)
    form = Form.PERCENT if core.first("PERCENT") else Form.NUMBER
    if unit and unit.tokens[0].key in SECONDS:
        form, scale = Form.DURATION, SECONDS[unit.tokens[0].key]
        low, high = low * scale, high * scale
    return Value(form, -inf if or_less else low, inf if or_more else high)
