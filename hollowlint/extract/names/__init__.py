"""The deviation table's entries, and uses of the names they change."""

from hollowlint.extract.names.announcements import announced_renames
from hollowlint.extract.names.coverage import coverage
from hollowlint.extract.names.echoes import echoes
from hollowlint.extract.names.mechanics import described_mechanics
from hollowlint.extract.names.mentions import dead_names
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (announced_renames, dead_names, echoes, described_mechanics, coverage)
