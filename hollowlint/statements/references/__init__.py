"""Chapters, and pointers to other parts of the book."""

from hollowlint.statements.reading import Extractor
from hollowlint.statements.references.chapters import chapters
from hollowlint.statements.references.links import hyperlinks
from hollowlint.statements.references.outline import outline
from hollowlint.statements.references.placeholders import placeholders
from hollowlint.statements.references.references import references

EXTRACTORS: tuple[Extractor, ...] = (chapters, outline, references, hyperlinks, placeholders)
