"""Formulas, sums, averages and worked examples."""

from hollowlint.statements.arithmetic.dice import dice_figures, odds
from hollowlint.statements.arithmetic.equations import equations
from hollowlint.statements.arithmetic.formulas import formulas
from hollowlint.statements.arithmetic.patterns import broken_patterns
from hollowlint.statements.arithmetic.procedures import procedures
from hollowlint.statements.arithmetic.profiles import rows, stat_blocks
from hollowlint.statements.arithmetic.workings import workings
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (
    formulas,
    equations,
    dice_figures,
    odds,
    broken_patterns,
    procedures,
    rows,
    stat_blocks,
    workings,
)
