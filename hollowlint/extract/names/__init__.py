"""The deviation table's entries, and uses of the names they change."""

from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
