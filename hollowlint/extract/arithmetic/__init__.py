"""Formulas, sums, averages and worked examples."""

from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
