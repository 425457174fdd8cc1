"""Roll tables and threshold tables."""

from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
