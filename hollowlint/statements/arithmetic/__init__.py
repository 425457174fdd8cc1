"""Formulas, sums, averages and worked examples. Each extractor is given one section at a time."""

from hollowlint.statements.arithmetic.dice import dice_figures
from hollowlint.statements.arithmetic.equations import conversions, equations
from hollowlint.statements.arithmetic.examples import results
from hollowlint.statements.arithmetic.formulas import formulas
from hollowlint.statements.arithmetic.odds import odds
from hollowlint.statements.arithmetic.patterns import broken_patterns
from hollowlint.statements.arithmetic.profiles import budgets, rates, rows, stat_blocks
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (
    formulas,
    equations,
    conversions,
    dice_figures,
    odds,
    broken_patterns,
    rows,
    stat_blocks,
    budgets,
    rates,
    results,
)
