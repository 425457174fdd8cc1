"""Numbers, ladders and claims, with their owners."""

from hollowlint.extract.reading import Extractor
from hollowlint.extract.values.quantities import quantities
from hollowlint.extract.values.traits import captions, traits

EXTRACTORS: tuple[Extractor, ...] = (quantities, traits, captions)
