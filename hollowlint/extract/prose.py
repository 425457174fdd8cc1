"""The book's own sentences and tables, which sheets print and `show` searches."""

from collections.abc import Iterator

from hollowlint.extract.reading import Reading
from hollowlint.model.facts import Grid, Passage


def passages(reading: Reading) -> Iterator[Passage]:
    for sentence in reading.sentences:
        terms = tuple((term.key, sentence.span(term.start, term.end)) for term in sentence.terms)
        yield Passage(sentence.evidence(), sentence.text(), terms)


def printed_tables(reading: Reading) -> Iterator[Grid]:
    blocks = reading.document.blocks
    for table in reading.document.tables:
        first, last = table.rows[0][0], table.rows[-1][-1]
        if blocks[first].generated or reading.is_table:
            continue
        span = blocks[first].span().to(blocks[last].span())
        evidence = reading.evidence(first)._replace(span=span, sentence=span)
        rows = tuple(tuple(blocks[cell].text for cell in row) for row in table.rows)
        yield Grid(evidence, evidence.headings[-1] if evidence.headings else "", rows)


PROSE_EXTRACTORS = (passages, printed_tables)
