"""Formulas, sums, averages and worked examples."""

from hollowlint.extract.arithmetic.formulas import formulas
from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (formulas,)
