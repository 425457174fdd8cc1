"""Works a formula out from the numbers that an example or a stat block gives."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import NamedTuple

from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.graph.formulas import Formulas
from hollowlint.model.examples import Figure
from hollowlint.model.findings import Problem, Related
from hollowlint.model.formulas import Expression, Formula, Input, Operation, apply, leaves
from hollowlint.model.tokens import Dice

_ROUNDINGS = {"down": (math.floor,), "up": (math.ceil,), "": (math.floor, math.ceil, float)}
_MOST_READINGS = 50


class Evaluation(NamedTuple):
    formula: Formula
    values: list[float]  # from the nearest inputs first
    working: str

    def allows(self, stated: float) -> bool:
        """A base value may have been raised."""
        return stated in self.values or (self.formula.is_base and stated > self.values[0])

    def problem(self, figure: Figure) -> Problem:
        name = self.formula.name
        message = f"{name} is {self.working} = {shown(self.values[0])}, not {shown(figure.value)}."
        return Problem(figure.span, message, (Related(self.formula.span, f"{name} is {self.formula.text}"),))


def evaluations_of(formulas: Formulas, figure: Figure, inputs: Sequence[Figure]) -> list[Evaluation]:
    """Empty unless the figure's main formula, and each that has a condition, can be worked out."""
    variants = formulas.giving(figure.unit) or ([] if figure.sourced else formulas.giving(figure.label))
    if not variants or not all(map(_is_fixed, variants)):
        return []
    others = [other for other in inputs if other is not figure]
    results = [evaluate(formulas, variant, others) for variant in variants]
    unknown = [variant for variant, result in zip(variants, results, strict=True) if not result]
    if any(variant is variants[0] or variant.condition for variant in unknown):
        return []
    return list(filter(None, results))


def _is_fixed(formula: Formula) -> bool:
    """Not rolled, and not a passing remark such as "the level equals the Threat"."""
    is_remark = isinstance(formula.expression, Input) and formula.name.islower() and " " not in formula.name
    return not (formula.rolled or is_remark or any(isinstance(leaf, Dice) for leaf in leaves(formula.expression)))


def evaluate(formulas: Formulas, formula: Formula, figures: Sequence[Figure]) -> Evaluation | None:
    """None unless every input is among the figures, which come nearest first."""
    choices = {key: _values_of(formulas, key, figures) for key in formula.inputs}
    bindings = [
        dict(zip(choices, chosen, strict=True)) for chosen in islice(product(*choices.values()), _MOST_READINGS)
    ]
    if not bindings:
        return None
    values = [value for binding in bindings for value in _values(formula.expression, binding, formula.rounding)]
    rounding = f" (rounded {formula.rounding})" if formula.rounding else ""
    return Evaluation(formula, values, _written(formula.expression, bindings[0]) + rounding)


def _values_of(formulas: Formulas, key: str, figures: Iterable[Figure]) -> list[float]:
    """An Agility modifier may be given as "Agility +2", but not as "Agility 14"."""
    values = [
        figure.value
        for figure in figures
        for name in (figure.label, figure.unit)
        if name and (formulas.same(key, name) or (figure.signed and formulas.same(key, f"{name} modifier")))
    ]
    return list(dict.fromkeys(values))


def _values(expression: Expression, binding: dict[str, float], rounding: str) -> list[float]:
    if isinstance(expression, Operation):
        lefts, rights = _values(expression.left, binding, rounding), _values(expression.right, binding, rounding)
        exact = [apply(expression.operator, left, right) for left in lefts for right in rights]
        return list(dict.fromkeys(float(rounded(value)) for value in exact for rounded in _ROUNDINGS[rounding]))[:9]
    if isinstance(expression, Input):
        return [binding[expression.key]]
    return [expression.mean if isinstance(expression, Dice) else expression]


def _written(expression: Expression, binding: dict[str, float], outer: str = "+") -> str:
    if isinstance(expression, Operation):
        operator = expression.operator
        left = _written(expression.left, binding, operator if operator in "×÷" else "+")
        text = f"{left} {operator} {_written(expression.right, binding, operator)}"
        return f"({text})" if operator in "+−" and outer != "+" else text
    if isinstance(expression, Input):
        return f"{expression.text} {shown(binding[expression.key])}"
    return str(expression) if isinstance(expression, Dice) else shown(expression)
