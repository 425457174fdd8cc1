"""Phrases of the formula grammar, as expressions."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from hollowlint.language.words import words
from hollowlint.model.formulas import Expression, Input, Operation
from hollowlint.model.sentence import Sentence
from hollowlint.statements.arithmetic.nouns import noun_end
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
_UNFINISHED = words("+ - × x * ÷ / = plus minus times per or of 's % each multiplied divided")
_LATER_STEPS = words("+ × plus minus less")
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


def is_formula(body: Phrase, alone: bool = False) -> bool:
    """A slash or a dash between two words is punctuation, and "double doors" is not a product."""
    if body.end - body.start < (1 if alone else 2) or not body.first("input"):
        return False
    expression = expression_of(body)
    if not isinstance(expression, Operation):
        return alone and any(term.marked and body.start <= term.start < body.end for term in body.sentence.terms)
    if any(_is_open_ended(body.sentence, sign.start) for sign in body.all("PLUS")):
        return False
    if alone:
        return True
    signs = [sign.text for sign in body.all("PLUS", "MINUS", "TIMES", "OVER", "SUM_OF", "ADD")]
    if not signs:
        return body.first("OWNER", "POSSESSIVE") is not None or body.first("rounding") is not None
    return not _is_punctuation(expression, signs)


def _is_open_ended(sentence: Sentence, index: int) -> bool:
    """The plus of "10+ feet"."""
    before, sign, after = sentence.tokens[index - 1 : index + 2]
    return before.number is not None and before.end == sign.start and sign.end < after.start


def _is_punctuation(expression: Expression, signs: list[str]) -> bool:
    if not set(signs) <= {"-", "–", "/", "less", "*"}:
        return False
    return not (
        isinstance(expression, Operation) and expression.operator == "÷" and isinstance(expression.right, float)
    )


def is_finished(body: Phrase) -> bool:
    """Half a formula is worse than none."""
    tokens = body.sentence.tokens
    rest = [token.norm for token in tokens[body.end :]]
    if body.start and tokens[body.start - 1].norm in _UNFINISHED - {"=", "of", "'s", "-"}:
        return False
    if rest and (rest[0] in _UNFINISHED or rest[:2] in (["for", "each"], ["for", "every"])):
        return False
    if rest and tokens[body.end].number is not None:
        return False
    if len(rest) > 1 and rest[0] in ("and", "(") and tokens[body.end + 1].text.istitle() and "+" not in rest[:3]:
        return False
    if (
        rest[:1] == [","]
        and rest[2:3] in (["plus"], ["minus"])
        and body.tokens[-1].text.isalpha()
        and body.first("NUMBER")
    ):
        return False  # "Wit plus two, Grace minus one" lists stats
    clause = rest[: rest.index(";")] if ";" in rest else rest
    return not any(first == "," and second in _LATER_STEPS for first, second in pairwise(clause))
