"""Chapters, and pointers to other parts of the book."""

from hollowlint.extract.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
