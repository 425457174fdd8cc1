"""Phrases of the formula grammar, as expressions."""

from collections.abc import Iterator, Mapping

from hollowlint.extract.arithmetic.nouns import noun_end
from hollowlint.model.formulas import Expression, Input, Operation
from hollowlint.model.sentence import Sentence
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase
from hollowlint.syntax.readings import Reading

GRAMMAR = Grammar("formulas")
OPERATORS = {"PLUS": "+", "AND": "+", "TO": "+", "MINUS": "−", "TIMES": "×", "OVER": "÷"}
MULTIPLES = {
    "TWICE": ("×", 2.0),
    "THRICE": ("×", 3.0),
    "HALF": ("÷", 2.0),
    "THIRD": ("÷", 3.0),
    "QUARTER": ("÷", 4.0),
    "FIFTH": ("÷", 5.0),
    "TENTH": ("÷", 10.0),
}
LONGEST_SENTENCE = 150  # tokens; no one works a sum in a longer one


def noun_tags(sentence: Sentence) -> Mapping[int, list[Reading]]:
    """A term is a reading of its own, since the word after it may be a verb."""
    ends = {start: noun_end(sentence, start) for start in range(len(sentence.tokens))}
    tags = {start: [("NOUN", end)] for start, end in ends.items() if end > start}
    for term in sentence.terms:
        if term.end < ends[term.start]:
            tags[term.start].append(("NOUN", term.end))
    return tags


def expression_of(phrase: Phrase) -> Expression:
    match phrase.name:
        case "NUMBER":
            return float(phrase.tokens[0].number or 0)
        case "DICE":
            return phrase.tokens[0].dice or 0.0
        case "input":
            noun = phrase.one("NOUN")
            return Input(noun.key, noun.text)
        case "group":
            return expression_of(phrase.children[1])
        case "multiple":
            operator, factor = MULTIPLES[phrase.children[0].name]
            return Operation(operator, expression_of(phrase.children[1]), factor)
    parts: Iterator[Phrase] = (
        part for part in phrase.children if part.name not in ("SUM_OF", "ADD", "TOGETHER", "rounding")
    )
    expression = expression_of(next(parts))
    for sign in parts:
        expression = Operation(OPERATORS[sign.name], expression, expression_of(next(parts)))
    return expression


def rounding_of(phrase: Phrase) -> str:
    rounding = phrase.first("DOWN", "UP")
    return rounding.name.lower() if rounding else ""
