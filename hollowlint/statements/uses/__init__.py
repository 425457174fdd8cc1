"""The names that each section uses. The graph resolves them, so a new definition elsewhere changes nothing here."""

from collections.abc import Iterator

from hollowlint.model.facts import Stance
from hollowlint.model.tokens import TokenKind
from hollowlint.model.usage import Usage
from hollowlint.statements.reading import Reading
from hollowlint.statements.uses.listings import listings_in, series_in
from hollowlint.statements.uses.names import names_in, strange_words

_NOT_THIS_GAME = (Stance.HISTORY, Stance.OTHER_BOOK)


def usage(reading: Reading) -> Iterator[Usage]:
    worded = (sentence for sentence in reading.sentences if TokenKind.WORD in sentence.words)
    sentences = [sentence for sentence in worded if sentence.stance not in _NOT_THIS_GAME]
    if reading.is_table or not sentences:
        return
    named = [(sentence, names_in(sentence)) for sentence in sentences]
    listings = list(listings_in(reading, {sentence.block_index for sentence in sentences}))
    listed = {member.span.start for listing in listings for member in listing.members}
    for sentence, names in named:
        listings += [each for each in series_in(sentence, names) if each.members[-1].span.start not in listed]
    yield Usage(
        sentences[0].evidence(),
        tuple([use for _, names in named for _, _, use in names]),
        tuple(listings),
        tuple([use for sentence in sentences for use in strange_words(sentence)]),
        " \n ".join([sentence.key() for sentence in sentences]),
    )
