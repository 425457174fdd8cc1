"""Runs every extractor on one document."""

from hollowlint.extract import arithmetic, bands, claims, lists, names, references, values
from hollowlint.extract.prose import PROSE_EXTRACTORS
from hollowlint.extract.reading import Extractor, Reading
from hollowlint.model.document import ProgramCode
from hollowlint.model.facts import Evidence, Fact, Gap, Origin, Stance

EXTRACTORS: tuple[Extractor, ...] = (
    *references.EXTRACTORS,
    *names.EXTRACTORS,
    *lists.EXTRACTORS,
    *bands.EXTRACTORS,
    *arithmetic.EXTRACTORS,
    *values.EXTRACTORS,
    *claims.EXTRACTORS,
)


def extract_facts(reading: Reading, with_prose: bool) -> list[Fact]:
    """`with_prose` adds every sentence and table, which checks do not need."""
    extractors = (*EXTRACTORS, *PROSE_EXTRACTORS) if with_prose else EXTRACTORS
    unread: list[Fact] = [
        Gap(
            Evidence(each.span, each.span, Stance.RULE, Origin.PROSE, (), "", ""),
            each.text,
            not isinstance(each, ProgramCode),
        )
        for each in reading.document.unread
    ]
    return unread + [fact for extractor in extractors for fact in extractor(reading)]
