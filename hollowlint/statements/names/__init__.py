"""The deviation table's entries, and uses of the names they change."""

from hollowlint.statements.names.announcements import announced_renames
from hollowlint.statements.names.coverage import coverage
from hollowlint.statements.names.echoes import echoes
from hollowlint.statements.names.mechanics import described_mechanics
from hollowlint.statements.names.mentions import dead_names
from hollowlint.statements.reading import Extractor

EXTRACTORS: tuple[Extractor, ...] = (announced_renames, dead_names, echoes, described_mechanics, coverage)
