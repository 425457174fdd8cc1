"""The labelled numbers of table rows, stat blocks and sample characters, and the rules that price them."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, starmap

from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.document import BlockKind
from hollowlint.model.examples import Budget, Figure, Profile, Rate, Thing
from hollowlint.model.facts import Stance
from hollowlint.model.sections import Section
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.sections.leads import name_in
from hollowlint.sections.table_layout import entries_of
from hollowlint.statements.arithmetic.expressions import LONGEST_SENTENCE, SIGNS, id_of, tags_of
from hollowlint.statements.arithmetic.figures import GRAMMAR
from hollowlint.statements.reading import Reading
from hollowlint.syntax.phrase import Phrase

_CURRENCIES = words("$ £ € ¥ ₡")
_NOT_ALONE = SIGNS | words("to or")
_PROSE = words("you your the if when")
_REQUIRING = words("require requirement prerequisite prereq")
_RATE_CUES = words("spent used marked taken adds")
_LONGEST_CELL = 4
_FEWEST_STATS = 3


def cell_figure(sentences: list[Sentence]) -> Figure | None:
    """The number in a cell that holds one number or fraction, and at most a unit."""
    if len(sentences) != 1 or len(tokens := sentences[0].tokens) > _LONGEST_CELL:
        return None
    at = int(tokens[0].norm in _CURRENCIES and len(tokens) > 1)
    number, rest = tokens[at], tokens[at + 1 :]
    if number.number is None or number.kind is TokenKind.ORDINAL:
        return None
    if number.number == 1 and len(rest) == 2 and rest[0].norm == "/" and rest[1].number:
        return Figure(1 / rest[1].number, sentences[0].text(), sentences[0].span())
    if any(token.number is not None or token.dice or token.norm in _NOT_ALONE for token in rest):
        return None
    unit = tokens[0].key if at else sentences[0].key(1) if rest else ""
    span = sentences[0].span(at, at + 1)
    return Figure(number.number, sentences[0].text(), span, unit=unit, signed=number.kind is TokenKind.SIGNED)


def rows(reading: Reading) -> Iterator[Profile]:
    blocks = reading.document.blocks

    @cache
    def header(title: str) -> tuple[str, str]:
        """The id of a column's label, and the key of what it is per."""
        label, _, per = key_of(title).replace(" / ", " per ").partition(" per ")
        return id_of(reading, " ".join(filter(str.isalnum, label.split()))), per

    for table in () if reading.is_table else reading.tables:
        for number, columns, titles in entries_of(reading.document, table):
            (column, _), *headers = map(header, titles)
            row = table.rows[number][columns]
            cells = [cell_figure(reading.by_block[cell]) for cell in row]
            figures = tuple(
                cell._replace(label=label, unit=reading.symbols.id_for(cell.unit), per=reading.symbols.id_for(per))
                for cell, (label, per) in zip(cells[1:], headers, strict=True)
                if cell
            )
            if figures:
                key = blocks[row[0]]
                owner = reading.symbols.id_for(key_of(name_in(key.text) if key.text[:1].isalpha() else key.text))
                yield Profile(reading.evidence(row[0]), owner, key.text, figures, column, key.group)


def stat_blocks(reading: Reading) -> Iterator[Profile]:
    """A section's stat lines belong to one thing until a label comes round again."""
    lines: list[Sentence] = []
    stats: list[Figure] = []
    needs: list[Figure] = []
    for sentence in () if reading.is_table else reading.sentences:
        if sentence.stance is Stance.HISTORY or len(sentence.tokens) > LONGEST_SENTENCE:
            continue
        found = list(_stats(reading, sentence))
        if key_of(sentence.lead) in _REQUIRING:
            needs += found if "or" not in sentence.words else ()
            continue
        if found and stats and found[0].label == stats[0].label:
            yield from _stat_block(reading, lines, stats, [])
            lines, stats = [], []
        lines.append(sentence)
        stats += found
    yield from _stat_block(reading, lines, stats, needs)


def _stat_block(reading: Reading, lines: list[Sentence], stats: list[Figure], needs: list[Figure]) -> Iterator[Profile]:
    section: Section = reading.section
    if lines and (needs or len(stats) >= _FEWEST_STATS or any(each.unit for each in stats)):
        has = tuple(thing for line in lines if stats for thing in _listed(reading, line))
        owner = reading.symbols.id_for(section.key)
        yield Profile(lines[0].evidence(), owner, section.name, tuple(stats), has=has, needs=tuple(needs))


def _stats(reading: Reading, sentence: Sentence) -> Iterator[Figure]:
    if sentence.words.isdisjoint(("NUMBER", "SIGNED")) or sentence.words & _PROSE:
        return
    if sentence.block.kind is BlockKind.CELL:
        if (label := _cell_label(reading, sentence)) and (cell := cell_figure([sentence])):
            yield cell._replace(label=id_of(reading, label))
        return
    if not any(starmap(_may_be_stat, pairwise(sentence.tokens))):
        return
    tokens, tags = sentence.tokens, tags_of(sentence)
    for at, token in enumerate(tokens[1:], 1):  # before its number, any word of a stat line is a label
        if token.number is not None and token.kind is not TokenKind.ORDINAL and tokens[at - 1].kind is TokenKind.WORD:
            tags[at] = [("MODIFIER" if token.kind is TokenKind.SIGNED else "COUNT", at + 1)]
            tags |= (
                {at - 1: [("NOUN", at)]} if tokens[at - 1].text[0].isupper() or tokens[at - 1].key == "total" else {}
            )
    for stat in GRAMMAR.find("stat", sentence, tags):
        number, name = stat.one("number"), stat.one("name", "DAMAGE")
        if _stands_alone(stat):
            token = number.tokens[0]
            label = id_of(reading, name.key)
            is_a_field = (
                stat.first("COLON") and not stat.start and len(tokens) - (tokens[-1].norm == ".") == stat.end + 1
            )
            unit = id_of(reading, tokens[stat.end].key) if is_a_field else ""  # "Price: 9 marks"
            yield Figure(token.number or 0, stat.text, number.span, label, unit, token.kind is TokenKind.SIGNED)


def _may_be_stat(before: Token, token: Token) -> bool:
    is_label = before.norm in (":", "for") or (
        before.kind is not TokenKind.SYMBOL and before.text not in FUNCTION_WORDS
    )
    return token.number is not None and is_label


def _stands_alone(stat: Phrase) -> bool:
    """Not the start of a sum or a range, nor words of a sentence."""
    tokens = stat.sentence.tokens
    before = tokens[stat.start - 1] if stat.start else None
    after = tokens[stat.end] if stat.end < len(tokens) else None
    opens = not before or before.kind is not TokenKind.WORD or before.norm == "and"
    return opens and not (after and after.norm in _NOT_ALONE)


def _cell_label(reading: Reading, sentence: Sentence) -> str:
    """A stat block may be a table of one row under its labels, or of one column beside them."""
    table = reading.document.tables[sentence.block.group]
    if len(table.rows) == 2:
        return key_of(reading.document.blocks[table.rows[0][sentence.block.column]].text)
    return key_of(name_in(sentence.lead)) if len(table.rows[0]) == 2 and sentence.block.column else ""


def _listed(reading: Reading, sentence: Sentence) -> Iterator[Thing]:
    """The entries that a field lists: "Tricks: Long Drop, Smoke Eater"."""
    if sentence.lead and sentence.words.isdisjoint(_PROSE):
        for term in sentence.terms:
            symbol = reading.symbols.resolve(term.key)
            if symbol and symbol.has_home and sentence.tokens[term.start - 1].norm in (":", ",", "and"):
                yield Thing((symbol.key,), sentence.text(term.start, term.end), sentence.span(term.start, term.end))


def rates(reading: Reading) -> Iterator[Rate]:
    for sentence in reading.sentences:
        if sentence.stance is Stance.RULE and GRAMMAR.cued(sentence, "EVERY") and GRAMMAR.cued(sentence, "WORTH"):
            tags = {at: found for at, found in tags_of(sentence).items() if sentence.tokens[at].norm not in _RATE_CUES}
            for phrase in GRAMMAR.find("rule_of_rate", sentence, tags):
                number, last = phrase.one("number"), phrase.children[-1]
                thing, *rest = (name.key for name in phrase.all("name") if name is not last)
                per = id_of(reading, rest[0] if thing == "point" and rest else thing)
                unit = id_of(reading, last.key) if last.name == "name" else ""
                yield Rate(
                    number.evidence, Figure(number.tokens[0].number or 0, number.text, number.span, unit=unit, per=per)
                )


def budgets(reading: Reading) -> Iterator[Budget]:
    for sentence in reading.sentences:
        if sentence.stance is Stance.RULE and GRAMMAR.cued(sentence, "POINTS") and GRAMMAR.cued(sentence, "SHARES"):
            for phrase in GRAMMAR.find("budget", sentence, tags_of(sentence)):
                words_used = {token.key for each in reading.sentences for token in each.tokens}
                stats = frozenset(map(reading.symbols.id_for, words_used))
                number = phrase.one("number")
                yield Budget(number.evidence, number.tokens[0].number or 0, stats, reading.section.extent)
