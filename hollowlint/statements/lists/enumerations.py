"""Every list in a file, each joined to the count that announces it."""

from collections import Counter
from collections.abc import Iterator

from hollowlint.model.document import Block, BlockKind, Document
from hollowlint.model.facts import Fact
from hollowlint.model.lists import Enumeration, Layout
from hollowlint.model.sentence import Sentence
from hollowlint.statements.lists.announcements import Surroundings
from hollowlint.statements.lists.categories import is_sequence, says
from hollowlint.statements.lists.counts import Counted, counts_in
from hollowlint.statements.lists.layouts import Listing, listings
from hollowlint.statements.lists.prose import glossary_of, sequel_of, series_in
from hollowlint.statements.reading import Reading

_MOST_SENTENCES = 20
_SHORTEST_SENTENCE = 2  # most cells are one word or number


def enumerations(reading: Reading) -> Iterator[Fact]:
    """Counts that announce no list of their own come out as facts too."""
    loose: dict[int, list[Counted]] = {}  # by the identity of their sentence
    counts: list[Counted] = []
    for sentence in reading.sentences:
        if len(sentence.tokens) < _SHORTEST_SENTENCE:
            continue
        if counts and (sequel := sequel_of(counts[-1].stated, sentence)):
            yield sequel
            if sequel.stated:
                counts.pop()
            counts = []
            continue
        counts = list(counts_in(sentence))
        for series in series_in(sentence, counts, _column(reading.document, sentence.block)):
            counts = [counted for counted in counts if counted.stated is not series.stated]
            yield series
        if counts:
            loose[id(sentence)] = counts
    found = list(listings(reading))
    crowding = Counter((listing.section, listing.layout) for listing in found)
    announcing = set()
    for listing in found:
        surroundings = Surroundings(reading, listing, alone=crowding[listing.section, listing.layout] == 1)
        enumeration = _enumeration(reading, listing, surroundings, loose)
        announcing.add(id(enumeration.stated))
        yield enumeration
    for sentence in (sentence for sentence in reading.sentences if id(sentence) in loose):
        for _, count in loose[id(sentence)]:
            if count.label and id(count) not in announcing:
                yield glossary_of(count, _rest_of_paragraph(reading, sentence)) or count


def _rest_of_paragraph(reading: Reading, sentence: Sentence) -> list[Sentence]:
    paragraph = reading.by_block[sentence.block_index][:_MOST_SENTENCES]
    return [later for later in paragraph if later.tokens[0].start > sentence.tokens[0].start]


def _column(document: Document, block: Block) -> str:
    is_value = block.kind is BlockKind.CELL and block.row > 0 and block.column > 0
    return document.blocks[document.tables[block.group].rows[0][block.column]].text if is_value else ""


def _enumeration(
    reading: Reading, listing: Listing, surroundings: Surroundings, loose: dict[int, list[Counted]]
) -> Enumeration:
    stated = surroundings.count(loose)
    titles = surroundings.titles
    labels = tuple(dict.fromkeys(filter(None, [stated.label if stated else "", *titles])))
    nearest = surroundings.before[:1]
    sample = not stated and any(says("sample", "SAMPLE", sentence) for sentence in nearest)
    ordered = is_sequence(labels) or any(says("order", "IN_ORDER", sentence) for sentence in nearest)
    span = listing.members[0].span.to(listing.members[-1].span)
    return Enumeration(
        reading.evidence(listing.first)._replace(span=span, sentence=span),
        (stated and stated.category) or next(iter(titles.values()), ""),
        listing.members,
        stated,
        closed=bool(stated or (labels and not surroundings.is_contents)) and not sample,
        ordered=ordered or (listing.numbered and listing.layout is not Layout.COLUMN),
        only_numbered=listing.numbered and not ordered,
        layout=listing.layout,
        labels=labels,
        sample=sample,
    )
