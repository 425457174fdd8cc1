"""Formulas, sums, averages and worked examples."""

from hollowlint.extract.arithmetic.dice import dice_figures, odds
from hollowlint.extract.arithmetic.equations import equations
from hollowlint.extract.arithmetic.formulas import formulas
from hollowlint.extract.arithmetic.patterns import broken_patterns
from hollowlint.extract.arithmetic.procedures import procedures
from hollowlint.extract.arithmetic.profiles import rows, stat_blocks
from hollowlint.extract.arithmetic.workings import workings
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
