"""Sentences that give a member its place in a track."""

from collections.abc import Iterator

from hollowlint.language.words import words
from hollowlint.model.lists import Position
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.statements.lists.categories import GRAMMAR, is_sequence
from hollowlint.statements.lists.series import member_at, name_end
from hollowlint.statements.lists.tokens import is_capitalised, is_content
from hollowlint.statements.reading import Reading
from hollowlint.syntax.readings import Reading as Tag

_PLACES = frozenset([TokenKind.ORDINAL]) | words("last final")
_NUMBERED = words("stage phase step act tier rank")
_LONGEST_PHRASE = 12


def positions(reading: Reading) -> Iterator[Position]:
    for sentence in reading.sentences:
        if not sentence.terms or (_PLACES.isdisjoint(sentence.words) and _NUMBERED.isdisjoint(sentence.words)):
            continue
        if not (tags := _categories(sentence)):
            continue
        starts = sorted({start for at in tags for start in range(max(at - _LONGEST_PHRASE // 2, 0), at + 1)})
        for term in sentence.terms:
            if term.start not in tags:
                end = name_end(sentence, term.start) if is_capitalised(sentence.tokens[term.start]) else term.end
                tags[term.start] = [("MEMBER", end)]
        done = 0
        for start in starts:
            if start >= done and (phrase := GRAMMAR.match("position", sentence, start, tags)):
                done = phrase.end
                member, number = phrase.one("MEMBER"), phrase.first("ORDINAL", "NUMBER")
                place = int(number.tokens[0].number or 0) if number else -1
                label = phrase.one("CATEGORY").key
                yield Position(phrase.evidence, place, label, member_at(sentence, member.start, member.end))


def _categories(sentence: Sentence) -> dict[int, list[Tag]]:
    """The noun after "fourth" or "final", or before the number in "stage four"."""
    tokens = sentence.tokens
    tags: dict[int, list[Tag]] = {}
    for index, token in enumerate(tokens[:-1]):
        after = tokens[index + 1]
        if (token.kind is TokenKind.ORDINAL or token.norm in _PLACES) and is_content(after):
            tags[index + 1] = [("CATEGORY", index + 2)]
        elif after.kind is TokenKind.NUMBER and is_sequence([token.norm]):
            tags[index] = [("CATEGORY", index + 1)]
    return tags
