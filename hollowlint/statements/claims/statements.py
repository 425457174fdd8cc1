"""Every sentence that might go against a claim made in another file."""

from collections.abc import Iterator

from hollowlint.language.meanings import meaning
from hollowlint.model.claims import Place, Statement, Statements
from hollowlint.model.facts import Stance
from hollowlint.statements.claims.rules_text import rules_text
from hollowlint.statements.reading import Reading

_FEWEST_TOKENS, _MOST_TOKENS = 4, 80


def statements(reading: Reading) -> Iterator[Statements]:
    if reading.is_table:
        return
    places: dict[Place, int] = {}
    found = []
    for sentence in rules_text(reading):
        tokens = sentence.tokens
        if not _FEWEST_TOKENS <= len(tokens) <= _MOST_TOKENS:
            continue
        if sentence.stance not in (Stance.RULE, Stance.EXAMPLE) or "?" in sentence.words:
            continue
        place = Place(sentence.headings, sentence.lead, sentence.stance is Stance.EXAMPLE)
        _, start, end = sentence.span()
        words = tuple([meaning(token.norm) for token in tokens])
        names = sum([1 << term.start for term in sentence.terms if term.marked])
        found.append(Statement(start, end, words, names, places.setdefault(place, len(places))))
    if found:
        yield Statements(reading.sentences[0].evidence(), tuple(found), tuple(places))
