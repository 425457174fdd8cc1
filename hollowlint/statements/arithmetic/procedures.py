"""Rules that say how a number is worked out, without being a formula."""

from collections.abc import Iterator

from hollowlint.language.words import NEGATIONS, stem, words
from hollowlint.model.examples import DamageTerm, Rank, Rate, RisingCost
from hollowlint.model.facts import Fact, Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.statements.arithmetic.expressions import LONGEST_SENTENCE, noun_tags
from hollowlint.statements.arithmetic.nouns import noun_end
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase

_GRAMMAR = Grammar("procedures")
_DAMAGE = words("damage dam dmg")
_NOT_FLAT = NEGATIONS | words("more maximum most least further")
_CUES = _DAMAGE | words("new next target each every per tier circle grade")
_STEPS = words(
    "plus add adds added minus less subtract subtracts subtracted subtracting reduces reduced absorbs soaks +"
)


def procedures(reading: Reading) -> Iterator[Fact]:
    rules = [each for each in reading.sentences if each.stance is Stance.RULE and len(each.tokens) <= LONGEST_SENTENCE]
    for sentence in rules:
        found = sentence.words
        if _CUES.isdisjoint(found):
            continue
        if not _DAMAGE.isdisjoint(found) and not _STEPS.isdisjoint(found) and "DICE" not in found:
            yield from _damage_terms(sentence)
        if _GRAMMAR.cued(sentence, "NEW") and _GRAMMAR.cued(sentence, "TIMES", "EQUAL_TO"):
            yield from _rising_costs(sentence)
        if "NUMBER" not in found and "SIGNED" not in found:
            continue
        if _GRAMMAR.cued(sentence, "PER") and "DICE" not in found:
            yield from _rates(sentence)
        for phrase in _GRAMMAR.find("rank", sentence) if _GRAMMAR.cued(sentence, "SCALE") else ():
            yield Rank(phrase.evidence, phrase.one("TERM").key, phrase.one("SCALE").key, int(_number(phrase)))


def _number(phrase: Phrase) -> float:
    return phrase.one("NUMBER").tokens[0].number or 0


def _rates(sentence: Sentence) -> Iterator[Rate]:
    """Only from a sentence with one number, which must then be the rate."""
    tokens = sentence.tokens
    places = [at for at, token in enumerate(tokens) if token.number is not None and token.kind is not TokenKind.ORDINAL]
    if len(places) != 1 or not sentence.words.isdisjoint(_NOT_FLAT):
        return
    (at,) = places
    end = noun_end(sentence, at + 1) if at + 1 < len(tokens) else at
    unit = frozenset(stem(token.key) for token in tokens[at + 1 : end][:2])
    if unit or tokens[at].kind is TokenKind.SIGNED or not _STEPS.isdisjoint(sentence.words):
        per = frozenset(stem(word.key) for basis in _GRAMMAR.find("basis", sentence) for word in basis.all("CONTENT"))
        yield Rate(sentence.evidence(at, at + 1), abs(tokens[at].number or 0), unit, per - unit)


def _rising_costs(sentence: Sentence) -> Iterator[RisingCost]:
    for phrase in _GRAMMAR.find("rising_cost", sentence):
        unit = phrase.first("unit")
        factor = _number(phrase) if phrase.first("NUMBER") else 2 if phrase.first("TWICE") else 1
        yield RisingCost(phrase.evidence, factor, unit.key if unit else "")


def _damage_terms(sentence: Sentence) -> Iterator[DamageTerm]:
    for phrase in _GRAMMAR.find("damage_term", sentence, noun_tags(sentence)):
        noun = phrase.one("NOUN")
        if noun.tokens[-1].key not in _DAMAGE:
            yield DamageTerm(phrase.evidence, noun.key, 1 if phrase.name == "added" else -1)
