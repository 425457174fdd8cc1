"""Sets, tracks and stated counts."""

from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
