"""Numbers, ladders and claims, with their owners."""

from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
