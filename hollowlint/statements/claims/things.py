"""Noun phrases as stems, and what a pronoun stands for."""

from collections.abc import Sequence
from itertools import takewhile

from hollowlint.language.meanings import meaning
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from hollowlint.model.claims import Thing
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token
from hollowlint.sections.leads import name_in
from hollowlint.syntax.phrase import Phrase

_LONGEST_SUBJECT = 3


def thing_of(tokens: Sequence[Token]) -> Thing:
    if [token.norm for token in tokens] == ["another"]:
        return ("another",)
    return tuple(meaning(token.norm) for token in tokens if _names(token) or token.norm == "again")


def things_in(phrase: Phrase) -> tuple[Thing, ...]:
    return tuple(filter(None, (thing_of(thing.tokens) for thing in phrase.all("thing", "doer"))))


def antecedent(sentence: Sentence, earlier: Sentence | None) -> Thing:
    """The subject of this sentence or of the one before it, else the name of the entry or section."""
    before = subject_of(earlier) if earlier and earlier.block is sentence.block else ()
    owner = sentence.entry or sentence.lead or "".join(sentence.headings[-1:])
    return subject_of(sentence) or before or thing_of(tokenize(name_in(owner)))


def _names(token: Token) -> bool:
    return token.norm not in FUNCTION_WORDS and token.norm[-1].isalnum() and token.norm != "one"


def subject_of(sentence: Sentence) -> Thing:
    """The words before a sentence's first auxiliary, or the term that it opens with."""
    start = int(sentence.tokens[0].norm in DETERMINERS and sentence.tokens[0].norm not in ("this", "these", "no"))
    end = start + len(list(takewhile(_names, sentence.tokens[start : start + _LONGEST_SUBJECT])))
    following = sentence.tokens[end].norm if end < len(sentence.tokens) else ""
    if following not in AUXILIARIES and following not in ("always", "never"):
        if following in PREPOSITIONS or following in (
            "who",
            "that",
            "which",
        ):  # "a keeper with no hope" is not any keeper
            return ()
        end = sentence.terms[0].end if sentence.terms and sentence.terms[0].start == start else start
    return thing_of(sentence.tokens[start:end])
