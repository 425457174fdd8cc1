"""Numbers, ladders and claims, with their owners."""

from hollowlint.statements.reading import Extractor
from hollowlint.statements.values.quantities import quantities
from hollowlint.statements.values.traits import captions, traits

EXTRACTORS: tuple[Extractor, ...] = (quantities, traits, captions)
