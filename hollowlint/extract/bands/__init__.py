"""Roll and threshold tables."""

from hollowlint.extract.bands.context import table_rolls
from hollowlint.extract.bands.outcomes import band_blocks, band_prose
from hollowlint.extract.bands.tables import band_columns
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (band_columns, band_blocks, band_prose, table_rolls)
