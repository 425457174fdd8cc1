"""Sets, tracks and stated counts."""

from hollowlint.extract.lists.affiliations import affiliations
from hollowlint.extract.lists.enumerations import enumerations
from hollowlint.extract.lists.pairs import attributions, pairings
from hollowlint.extract.lists.positions import positions
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (enumerations, positions, pairings, attributions, affiliations)
