"""What entries say about the table itself, for the checks of its own faults."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hollowlint.deviations.fields import Field, Row
from hollowlint.deviations.homes import POINTERS, chapter_pointers
from hollowlint.deviations.labels import Role
from hollowlint.deviations.things import CHANGES
from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.deviations import CaseDrift, Citation, StrayRule, Unchanged
from hollowlint.model.facts import Evidence, Fact
from hollowlint.model.sentence import Sentence

_EXCEPTIONS = words("except but only otherwise apart aside else however other rest")
_SHORTEST_RULE = 6


def remarks(row: Row) -> Iterator[Fact]:
    prose = row.sentences(Role.TEXT, Role.NOW, Role.NOTES)
    for sentence in prose:
        for citation in POINTERS.find("citation", sentence):
            title = citation.one("title")
            yield Citation(title.evidence, title.text, certain=citation.one("ENTRY").key == "deviation")
    if prose and not any(sentence.words & _EXCEPTIONS for sentence in prose):
        yield from [Unchanged(phrase.evidence) for phrase in CHANGES.find("keeping", prose[0])][:1]
    for field in row.having(Role.DEFINED_IN):
        yield from (StrayRule(sentence.evidence()) for sentence in stray_rules(row, field))


def stray_rules(row: Row, field: Field) -> list[Sentence]:
    later = row.sentences_of(field)[1:]
    return [sentence for sentence in later if len(sentence.tokens) >= _SHORTEST_RULE and not chapter_pointers(sentence)]


def case_drifts(rows: Sequence[Row]) -> Iterator[CaseDrift]:
    """ "Quick draw" here and "Quick Draw" there. The rarer spelling is the drift."""
    spellings: dict[str, dict[str, list[Evidence]]] = defaultdict(lambda: defaultdict(list))
    for sentence in (sentence for row in rows for sentence in row.sentences(Role.TEXT, Role.NOW)):
        tokens = sentence.tokens
        for at, (first, second) in enumerate(pairwise(tokens[1:]), 1):
            opens_name = first.text.istitle() and not tokens[at - 1].text[0].isupper()
            if opens_name and second.text.isalpha() and not second.hyphenated and second.norm not in FUNCTION_WORDS:
                text = sentence.text(at, at + 2)
                spellings[text.lower()][text].append(sentence.evidence(at, at + 2))
    for variants in spellings.values():
        usual, *others = sorted(variants, key=lambda text: (-len(variants[text]), text))
        yield from (CaseDrift(variants[text][0], text, usual, variants[usual][0].span) for text in others)
