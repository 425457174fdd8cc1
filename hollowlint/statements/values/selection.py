"""Which of a sentence's numbers state a value, and which only label, count or feed a sum."""

from hollowlint.language.words import DETERMINERS, PREPOSITIONS, words
from hollowlint.model.facts import Origin
from hollowlint.model.tokens import TokenKind
from hollowlint.model.values import Form
from hollowlint.statements.values import cues
from hollowlint.statements.values.amounts import Amount
from hollowlint.statements.values.stems import Stems, case_word

_LINKS = words("of is : = (")
_OPERATORS = words("+ - × x * ÷ plus minus times")


def is_idiom(amount: Amount, stems: Stems) -> bool:
    """In "two of them", "one third", "six-sided", "no one" and "a simple one", the word counts nothing."""
    at, word = amount.core.start, stems.word
    if amount.core.name == "change":
        return amount.core.sentence.origin is not Origin.DEVIATION  # in a chapter it is something that happens in play
    counts_dice = word(at).isalpha() and any(token.dice for token in stems.tokens[at + 1 : at + 2])
    if counts_dice or "sided" in (word(at + 1), word(at + 2)):
        return True
    if word(at - 1) == "all" and word(amount.phrase.end) in ("(", ":"):
        return True  # the size of the list that follows, which the list checks read
    if not word(at).isalpha() or amount.core.name != "number":
        return False
    if word(at + 1) == "of" or (word(at + 1).removesuffix("s") in cues.FRACTIONS and not stems.is_noun(at + 2)):
        return True
    if word(at) != "one":
        return False
    after_adjective = not amount.unit and (word(at - 2) in DETERMINERS or word(at - 1) in PREPOSITIONS - {"by", "to"})
    return word(at - 1) in DETERMINERS or word(at + 1) == "for" or stems.is_verb(at + 1) or after_adjective


def states_value(amount: Amount, stems: Stems) -> bool:
    """Not an estimate, a figure on its own, or part of a formula, which the arithmetic checks read."""
    start, end, word = amount.phrase.start, amount.phrase.end, stems.word
    alone = len(stems.tokens) - (end - start) < 2 and not amount.unit and not amount.label
    if amount.bound == "roughly" or alone or (start > 1 and word(start - 1) in _OPERATORS):
        return False
    if amount.value.form is Form.DICE:
        return True
    plus = amount.phrase.first("PLUS")
    adds = plus is not None and stems.tokens[plus.start].start > stems.tokens[plus.start - 1].end
    fraction = word(start - 1) == "/" or (word(end) == "/" and word(end + 1).isdigit())
    return not (adds or fraction or word(end) in _OPERATORS)


def conditions_in(stems: Stems) -> dict[int, str]:
    """Which case a value is for, as "Tier 2", "second circle" and "each tier" say, keyed by the token's place."""
    found = {}
    word = stems.word
    for at, token in enumerate(stems.tokens):
        if token.key in cues.RANKS and {word(at - 1), word(at - 2)} & {"each", "every"}:
            found[at] = f"{token.key}#any"
        elif token.number is None or not at or at in stems.marked:
            continue
        elif token.kind is TokenKind.NUMBER and stems.tokens[at - 1].key in cues.RANKS:
            found[at] = case_word(word(at - 1), token.number)
        elif token.kind is TokenKind.ORDINAL and not token.hyphenated and stems.tokens[at - 1].number is None:
            if at + 1 in stems.marked or word(at + 1) in cues.RANKS:
                found[at] = case_word(word(at + 1), token.number)
            elif word(at - 1) in ("the", "a", "your") and word(at + 1) != "of":
                found[at] = case_word("", token.number)
    return found


def attach_label(amount: Amount, stems: Stems) -> None:
    """Find the term that a value follows as a stat: "Guard 13", "Crit rating of 4", "Hard (16)"."""
    index = amount.phrase.start - 1
    if index > 0 and stems.word(index) in _LINKS:
        index -= 1
    end = index + 1
    if index > 0 and index not in stems.term_at and stems.of(index, end) <= cues.MEASURES and stems.is_noun(index):
        index -= 1
    opens_bracket = stems.is_noun(index) and stems.word(index - 1) == "(" and end == amount.phrase.start
    if not (index in stems.term_at or opens_bracket) or stems.is_verb(index):
        return
    amount.label = stems.term_at.get(index, (index,))[0], end
    if amount.phrase.sentence.text(*amount.label).isupper() or stems.word(amount.phrase.end)[-1:].isdigit():
        # "DC 15 Strength" counts no Strength, and "Hull 4 Crew 2" no Crew.
        amount.unit, amount.phrase = frozenset(), amount.core
