"""Tables that give each row a name of its own, and prose that says whose a name is."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hollowlint.clauses.parser import parse
from hollowlint.language.tokens import key_of
from hollowlint.model.clauses import Noun
from hollowlint.model.sections import Form, Section
from hollowlint.model.sentence import Sentence
from hollowlint.model.statements import Attribute, Role, Statement, Voice
from hollowlint.model.value import Member, Members
from hollowlint.statements.lists.layouts import is_name
from hollowlint.statements.lists.naming import GRAMMAR
from hollowlint.statements.lists.series import item_tags, member_at
from hollowlint.statements.reading import Reading

_FEWEST_ROWS = 3
_MAY_ATTRIBUTE = re.compile(
    r"(?i:whose|their|its|his|her|['’]s?)(?: \w+){1,2}(?:[,:]| is| [(—–-]) ?(?:the |an? )?[A-Z]"
)


def pairings(reading: Reading) -> Iterator[Statement]:
    tables: dict[int, list[Section]] = defaultdict(list)
    for row in reading.section.children:
        if row.form is Form.ROW and reading.symbols.defined_by(row):
            tables[row.opening.group].append(row)
    for rows in tables.values():
        for cells in zip(*(row.opening.cells for row in rows), strict=False):
            names = [Member(cell.text, key_of(cell.text), cell.span) for cell in cells]
            are_names = all(is_name(name) and name.name[0].isupper() and "," not in name.name for name in names)
            if are_names and len({name.key for name in names}) == len(rows) >= _FEWEST_ROWS:
                for row, name in zip(rows, names, strict=True):
                    evidence = reading.evidence(row.opening.blocks.start)._replace(span=name.span, sentence=name.span)
                    for word in key_of(cells[0].label).split():  # prose may use either word of "passive benefit"
                        owner, value = reading.symbols.id_for(row.key), _one(reading, name)
                        yield Statement(
                            evidence, owner, Attribute(Role.MEMBERS, word), value, name.name, owner_text=row.name
                        )


def attributions(reading: Reading) -> Iterator[Statement]:
    """ "Whose badge is the White Ship" is said of the one house that its paragraph and heading name."""
    for sentence in reading.sentences:
        if len(sentence.terms) < 2 or not GRAMMAR.cued(sentence, "WHOSE") or not _MAY_ATTRIBUTE.search(sentence.text()):
            continue
        nouns = {each.start: each for each in parse(sentence).phrases if isinstance(each, Noun)}
        tags = item_tags(sentence)
        for start, noun in nouns.items():
            is_held = noun.possessor or not GRAMMAR.words("WHOSE").isdisjoint(
                (noun.determiner, sentence.key(start - 1, start))
            )
            if is_held and (phrase := GRAMMAR.match("attribution", sentence, noun.end, tags)):
                item = phrase.one("ITEM")
                yield from _attributed(reading, sentence, noun, member_at(sentence, item.start, item.end))


def _attributed(reading: Reading, sentence: Sentence, noun: Noun, name: Member) -> Iterator[Statement]:
    if not name.name[0].isupper():
        return
    keys = {reading.section.key, *(term.key for each in reading.by_block[sentence.block_index] for term in each.terms)}
    named = {symbol for key in keys - {name.key} if (symbol := reading.symbols.resolve(key)) and symbol.is_record}
    evidence = sentence.evidence()._replace(span=name.span)
    for owner in sorted(named):
        if owner.kinds and not any(other is not owner and set(other.kinds) & set(owner.kinds) for other in named):
            attribute = Attribute(Role.MEMBERS, noun.head)
            yield Statement(
                evidence, owner.id, attribute, _one(reading, name, inline=True), name.name, voice=Voice.REPEATS
            )


def _one(reading: Reading, name: Member, inline: bool = False) -> Members:
    return Members((name._replace(key=reading.symbols.id_for(name.key)),), inline=inline)
