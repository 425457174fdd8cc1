"""The book's own sentences and tables, which sheets print and `show` searches."""

from collections.abc import Iterator

from hollowlint.model.facts import Passage
from hollowlint.statements.printable import markers, paragraphs, printed_tables
from hollowlint.statements.reading import Reading


def passages(reading: Reading) -> Iterator[Passage]:
    for sentence in reading.sentences:
        terms = tuple((term.key, sentence.span(term.start, term.end)) for term in sentence.terms)
        yield Passage(sentence.evidence(), sentence.text(), terms)


PROSE_EXTRACTORS = (passages, paragraphs, printed_tables, markers)
