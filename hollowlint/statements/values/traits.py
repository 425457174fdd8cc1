"""What summary tables and full entries each say a named thing is."""

from collections.abc import Iterator

from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.model.values import Caption, Trait
from hollowlint.sections.leads import name_in
from hollowlint.statements.reading import Reading

_LONGEST_TRAIT = 2
_LONGEST_CAPTION = 16


def traits(reading: Reading) -> Iterator[Trait]:
    blocks = reading.document.blocks
    if reading.is_table:
        return
    for header, *rows in (table.rows for table in reading.document.tables):
        for first, *cells in rows:
            if not _is_words(reading.by_block[first], 6):
                continue
            for title, cell in zip(header[1:], cells, strict=True):
                if blocks[title].text and _is_words(reading.by_block[cell], _LONGEST_TRAIT):
                    yield Trait(reading.evidence(cell), blocks[first].text, blocks[title].text, blocks[cell].text)


def _is_words(sentences: list[Sentence], most: int) -> bool:
    if len(sentences) != 1 or sentences[0].stance is not Stance.RULE:
        return False
    tokens = sentences[0].tokens
    return len(tokens) <= most and all(token.kind is TokenKind.WORD or token.norm == "'s" for token in tokens)


def captions(reading: Reading) -> Iterator[Caption]:
    for sentence in reading.sentences:
        if sentence.stance not in (Stance.RULE, Stance.EXAMPLE, Stance.FICTION):
            continue
        block = sentence.block
        opens_entry = block.kind is BlockKind.PARAGRAPH and block.section == sentence.block_index - 1 >= 0
        if opens_entry and len(sentence.tokens) <= _LONGEST_CAPTION and "." not in sentence.words:
            yield Caption(sentence.evidence(), name_in(sentence.headings[-1]), sentence.key())
        elif "(" in sentence.words:
            yield from _brackets(sentence)


def _brackets(sentence: Sentence) -> Iterator[Caption]:
    tokens = sentence.tokens
    for start, end, _, _ in sentence.terms:
        if end < len(tokens) and tokens[end].norm == "(":
            inside = [token.norm for token in tokens[end : end + _LONGEST_CAPTION]]
            close = end + inside.index(")") if ")" in inside else end
            if any(token.kind is TokenKind.WORD for token in tokens[end:close]):
                yield Caption(
                    sentence.evidence(end + 1, close), sentence.text(start, end), sentence.key(end + 1, close)
                )
