"""Uses of the names and rules that the deviation table changes."""

from hollowlint.statements.names.coverage import coverage
from hollowlint.statements.names.echoes import echoes
from hollowlint.statements.names.former import announced_renames
from hollowlint.statements.names.mechanics import described_mechanics
from hollowlint.statements.names.mentions import dead_names
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (announced_renames, dead_names, echoes, described_mechanics, coverage)
