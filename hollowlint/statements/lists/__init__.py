"""Sets, tracks and stated counts."""

from hollowlint.statements.lists.affiliations import affiliations
from hollowlint.statements.lists.enumerations import enumerations
from hollowlint.statements.lists.pairs import attributions, pairings
from hollowlint.statements.lists.positions import positions
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (enumerations, positions, pairings, attributions, affiliations)
