"""The labelled numbers of table rows and stat blocks."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.document import BlockKind, Table
from hollowlint.model.examples import Figure, Profile
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.sections.leads import name_in
from hollowlint.statements.arithmetic.nouns import MEASURES
from hollowlint.statements.reading import Reading

_CURRENCIES = words("$ £ € ¥ ₡")
_NOT_ALONE = words("- + / × x to or")
_LONGEST_CELL = 4
_LONGEST_LABEL = 2
_FEWEST_STATS = 3


def cell_figure(sentences: list[Sentence], label: str) -> Figure | None:
    """The number in a cell that holds one number and at most a unit."""
    if len(sentences) != 1 or len(tokens := sentences[0].tokens) > _LONGEST_CELL:
        return None
    at = int(tokens[0].norm in _CURRENCIES and len(tokens) > 1)
    number, rest = tokens[at], tokens[at + 1 :]
    if number.number is None or number.kind is TokenKind.ORDINAL:
        return None
    if any(token.number is not None or token.dice or token.norm in _NOT_ALONE for token in rest):
        return None
    unit = tokens[0].key if at else rest[0].key if rest else ""
    span = sentences[0].span(at, at + 1)
    signed = number.kind is TokenKind.SIGNED
    return Figure(number.number, sentences[0].text(), span, label=label, unit=unit, signed=signed)


def rows(reading: Reading) -> Iterator[Profile]:
    for table in () if reading.is_table else reading.document.tables:
        yield from _rows_of(reading, table)


def _rows_of(reading: Reading, table: Table) -> Iterator[Profile]:
    blocks = reading.document.blocks
    headers = [key_of(blocks[cell].text) for cell in table.rows[0]]
    for row in table.rows[1:]:
        cells = [cell_figure(reading.by_block[cell], header) for cell, header in zip(row, headers, strict=True)]
        if any(cells):
            yield Profile(reading.evidence(row[0]), blocks[row[0]].text, tuple(filter(None, cells)), headers[0], True)


def stat_blocks(reading: Reading) -> Iterator[Profile]:
    """A section's stat lines belong to one thing until a label comes round again."""
    for _, sentences in groupby(reading.sentences, key=lambda sentence: sentence.block.section):
        stats: dict[str, Figure] = {}
        first = None
        for sentence in sentences:
            found = list(_stats(reading, sentence)) if sentence.stance is Stance.RULE or sentence.lead else []
            if first and found and found[0].label == next(iter(stats)):
                yield from _stat_block(first, stats)
                stats, first = {}, None
            for figure in found:
                first = first or sentence
                stats.setdefault(figure.label, figure)
        if first:
            yield from _stat_block(first, stats)


def _stat_block(first: Sentence, stats: dict[str, Figure]) -> Iterator[Profile]:
    if len(stats) >= _FEWEST_STATS:
        yield Profile(first.evidence(), name_in(first.headings[-1]) if first.headings else "", tuple(stats.values()))


def _stats(reading: Reading, sentence: Sentence) -> Iterator[Figure]:
    if "NUMBER" not in sentence.words and "SIGNED" not in sentence.words:
        return
    tokens, block = sentence.tokens, sentence.block
    if block.kind is BlockKind.CELL and (label := _cell_label(reading, sentence)):
        yield from filter(None, [cell_figure([sentence], label)])
        return
    if block.kind is BlockKind.CELL or not sentence.words.isdisjoint(("you", "your", "the")):
        return
    starts = {term.end: term.start for term in sentence.terms} | _listed_labels(tokens)
    for at, token in enumerate(tokens):
        if not at or token.number is None or token.kind is TokenKind.ORDINAL:
            continue
        end = at - (tokens[at - 1].norm == ":")
        named = end - (end not in starts and end - 1 in starts and tokens[end - 1].key in MEASURES)
        start = starts.get(named, named - 1 if named and _is_label(tokens[named - 1]) else None)
        if start is not None and not any(after.norm in _NOT_ALONE for after in tokens[at + 1 : at + 2]):
            text, label = f"{sentence.text(start, end)} {token.text}", sentence.key(start, end)
            yield Figure(
                token.number, text, sentence.span(at, at + 1), label=label, signed=token.kind is TokenKind.SIGNED
            )
        elif tokens[at - 1].norm == "for" and sentence.key(at + 1, at + 2) == "damage":  # "Dam +2, for 6 damage"
            yield Figure(token.number, sentence.text(at, at + 2), sentence.span(at, at + 1), label="damage")


def _listed_labels(tokens: Sequence[Token]) -> dict[int, int]:
    """The start of each label, by its end, in a line of nothing but pairs: "vigour 6, fear limit 7"."""
    starts, start = {}, 0
    for end in [*(at for at, token in enumerate(tokens) if token.norm == ","), len(tokens) - (tokens[-1].norm == ".")]:
        label = tokens[start : end - 1]
        if not 0 < len(label) <= _LONGEST_LABEL or tokens[end - 1].number is None:
            return {}
        if any(token.kind is not TokenKind.WORD or token.norm in FUNCTION_WORDS for token in label):
            return {}
        starts[end - 1], start = start, end + 1
    return starts if len(starts) > 1 else {}


def _is_label(token: Token) -> bool:
    return token.text.isupper() or token.norm in ("total", "damage") or token.text in ("Might", "Will")


def _cell_label(reading: Reading, sentence: Sentence) -> str:
    """A stat block may be a table of one row under its labels, or of one column beside them."""
    table = reading.document.tables[sentence.block.group]
    if len(table.rows) == 2:
        return key_of(reading.document.blocks[table.rows[0][sentence.block.column]].text)
    return key_of(name_in(sentence.lead)) if len(table.rows[0]) == 2 and sentence.block.column else ""
