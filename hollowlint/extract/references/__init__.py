"""Chapters, and pointers to other parts of the book."""

from hollowlint.extract.reading import Extractor
from hollowlint.extract.references.chapters import chapters
from hollowlint.extract.references.links import hyperlinks
from hollowlint.extract.references.outline import outline
from hollowlint.extract.references.placeholders import placeholders
from hollowlint.extract.references.references import references

EXTRACTORS: tuple[Extractor, ...] = (chapters, outline, references, hyperlinks, placeholders)
