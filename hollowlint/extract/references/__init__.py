"""Chapters, and pointers to other parts of the book."""

from hollowlint.extract.reading import Extractor
from hollowlint.extract.references.chapters import chapters

EXTRACTORS: tuple[Extractor, ...] = (chapters,)
