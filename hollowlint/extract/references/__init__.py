"""Chapters, and pointers to other parts of the book."""

from hollowlint.extract.references.chapters import chapters
from hollowlint.extract.references.links import hyperlinks
from hollowlint.extract.references.outline import outline
from hollowlint.extract.references.placeholders import placeholders
from hollowlint.extract.references.references import references
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (chapters, outline, references, hyperlinks, placeholders)
