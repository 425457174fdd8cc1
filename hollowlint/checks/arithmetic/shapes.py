"""A formula multiplied out, so that "(A + B) / 2" and "half B plus half A" are the same."""

from collections import defaultdict
from typing import NamedTuple

from hollowlint.graph.formulas import Formulas
from hollowlint.language.words import words
from hollowlint.model.formulas import Expression, Formula, Input, Operation, apply, leaves
from hollowlint.model.tokens import Dice

_PLACEHOLDERS = words("stat skill attribute ability characteristic trait modifier bonus")
_MOST_TERMS = 8


class Term(NamedTuple):
    factor: float
    names: tuple[str, ...]  # the inputs or dice that it multiplies


class Shape(NamedTuple):
    terms: frozenset[Term]
    rounding: str
    capitalised: frozenset[str]


def shape_of(formulas: Formulas, formula: Formula) -> Shape:
    factors: dict[tuple[str, ...], float] = defaultdict(float)
    for factor, names in _terms(formulas, formula.expression):
        factors[names] += factor
    terms = frozenset(Term(round(factor, 3), names) for names, factor in factors.items() if factor)
    inputs = [leaf for leaf in leaves(formula.expression) if isinstance(leaf, Input)]
    return Shape(terms, formula.rounding, frozenset(_name(formulas, leaf) for leaf in inputs if leaf.text[0].isupper()))


def _name(formulas: Formulas, leaf: Input) -> str:
    return formulas.plain(leaf.key).removesuffix(" modifier")


def _terms(formulas: Formulas, expression: Expression) -> list[Term]:
    if isinstance(expression, Input):
        return [Term(1, (_name(formulas, expression),))]
    if isinstance(expression, Dice):
        return [Term(1, (str(expression._replace(modifier=0)),)), Term(expression.modifier, ())]
    if not isinstance(expression, Operation):
        return [Term(expression, ())]
    operator, left, right = expression.operator, _terms(formulas, expression.left), _terms(formulas, expression.right)
    if operator in "+−":
        return left + [Term(apply(operator, 0, factor), names) for factor, names in right]
    return [
        Term(apply(operator, first.factor, second.factor), tuple(sorted(first.names + second.names)))
        for first in left[:_MOST_TERMS]
        for second in right[:_MOST_TERMS]
    ]


def agree(first: Shape, second: Shape) -> bool:
    return first.terms == second.terms and len({first.rounding, second.rounding} - {""}) < 2


def is_miscopy(formulas: Formulas, first: Shape, second: Shape) -> bool:
    """A part is different. A formula that only has more parts, or fewer, may just be more complete."""
    own, theirs = first.terms - second.terms, second.terms - first.terms
    if not own or not theirs:
        return own == theirs and not agree(first, second)
    if {term.names for term in own} == {term.names for term in theirs}:
        return True
    if len(own) > 1 or len(theirs) > 1:  # another pool altogether
        return len(first.terms) == len(second.terms) == len(first.capitalised) == len(second.capitalised) == 2
    (factor, names), (other_factor, other_names) = min(own), min(theirs)
    if factor != other_factor or len(names) != 1 or len(other_names) != 1:
        return False
    # "2d6 + stat" and "2d6 + Wits" agree, and so do "armour" and "armour worn".
    words_of, other_words = set(names[0].split()), set(other_names[0].split())
    if words_of & other_words or (words_of | other_words) & _PLACEHOLDERS or formulas.same(names[0], other_names[0]):
        return False
    return (names[0] in first.capitalised) == (other_names[0] in second.capitalised)
