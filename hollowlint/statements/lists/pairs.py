"""Tables that give each row a name of its own, and prose that says whose a name is."""

from collections.abc import Iterator
from itertools import pairwise

from hollowlint.language.tokens import key_of
from hollowlint.model.lists import Attribution, Member, Pairing
from hollowlint.model.sentence import Sentence
from hollowlint.sections.leads import name_in
from hollowlint.statements.lists.categories import GRAMMAR
from hollowlint.statements.lists.series import is_one_name, member_at
from hollowlint.statements.reading import Reading

_MOST_SENTENCES = 20


def pairings(reading: Reading) -> Iterator[Pairing]:
    for header, *rows in (table.rows for table in reading.document.tables):
        if not all(is_one_name(reading.by_block[row[0]]) for row in rows):
            continue
        for column in range(1, len(header)):
            cells = [(reading.by_block[row[0]], reading.by_block[row[column]]) for row in rows]
            texts = {reading.document.blocks[row[column]].text for row in rows}
            if len(texts) == len(cells) > 2 and all(is_one_name(name) for _, name in cells):
                pairs = tuple((_whole(owner[0]), _whole(name[0])) for owner, name in cells)
                yield Pairing(reading.evidence(header[column]), reading.document.blocks[header[column]].text, pairs)


def _whole(cell: Sentence) -> Member:
    return member_at(cell, 0, len(cell.tokens))


def attributions(reading: Reading) -> Iterator[Attribution]:
    possessives = GRAMMAR.words("WHOSE") | GRAMMAR.words("ENJOYS")
    for sentence in reading.sentences:
        if len(sentence.terms) < 2 or possessives.isdisjoint(sentence.words):
            continue
        for noun, name in pairwise(sentence.terms[:100]):
            before = range(max(noun.start - 2, 0), noun.start) if name.marked else ()
            for start in (at for at in before if sentence.tokens[at].norm in possessives):
                tags = {noun.start: [("CATEGORY", noun.end)], name.start: [("MEMBER", name.end)]}
                if phrase := GRAMMAR.match("attribution", sentence, start, tags):
                    member = member_at(sentence, name.start, name.end)
                    topic = _topic(reading, sentence)
                    # Either word of "passive benefit" may be the one that heads the column.
                    yield from (Attribution(phrase.evidence, word, member, topic) for word in noun.key.split())


def _topic(reading: Reading, sentence: Sentence) -> frozenset[str]:
    paragraph = reading.by_block[sentence.block_index][:_MOST_SENTENCES]
    heading = [key_of(name_in(title)) for title in sentence.headings[-1:]]
    return frozenset([*heading, *(term.key for near in paragraph for term in near.terms[:100])])
