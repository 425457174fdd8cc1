"""Numbers, ladders and claims, with their owners."""

from hollowlint.extract.values.quantities import quantities
from hollowlint.extract.values.traits import captions, traits
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (quantities, traits, captions)
