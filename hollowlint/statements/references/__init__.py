"""Pointers to other parts of the book."""

from hollowlint.statements.reading import Extractor
from hollowlint.statements.references.links import hyperlinks
from hollowlint.statements.references.outline import outline
from hollowlint.statements.references.placeholders import placeholders
from hollowlint.statements.references.references import references

EXTRACTORS: tuple[Extractor, ...] = (outline, references, hyperlinks, placeholders)
