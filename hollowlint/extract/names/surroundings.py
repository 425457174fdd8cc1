"""What the words and typography around a name say about whether it is a game term."""

from hollowlint.extract.clauses import is_conditional, is_negated
from hollowlint.extract.stance import STANCE
from hollowlint.language.play import CATEGORIES, MEASURES, PLAY_VERBS, UNITS
from hollowlint.language.words import ARTICLES, DETERMINERS, FUNCTION_WORDS, stem, words
from hollowlint.model.document import BlockKind, Style
from hollowlint.model.mentions import Look
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind

_NUMERALS = (TokenKind.NUMBER, TokenKind.SIGNED, TokenKind.DICE)
_OPENERS = words('" : — ( . ! ? …')
_OPERATORS = words("+ × = ÷")
_PLAY_STEMS = frozenset(map(stem, PLAY_VERBS))
# Of those, the ones that take a game term as their object and little else.
_SPENDING = frozenset(map(stem, words("roll reroll spend mark regain tick")))
_TESTED_BY = words("check roll test save saving score track meter pool point token modifier mod rating stat playbook")
_RULE_WORDS = _TESTED_BY | words("may must can damage action turn round level bonus")
_TITLE_WORDS = CATEGORIES | MEASURES | FUNCTION_WORDS


def look(sentence: Sentence, start: int, end: int) -> Look:
    tokens, block = sentence.tokens, sentence.block
    first, last = tokens[start], tokens[end - 1]
    styles = (Style.STRONG, Style.CODE)
    if any(style in styles and (left, right) == (first.start, last.end) for style, left, right in block.marks[:50]):
        return Look.MARKED
    is_alone = start == 0 and all(token.kind is not TokenKind.WORD for token in tokens[end : end + 2])
    if is_alone and first.start == 0 and (len(tokens) <= end + 2 or sentence.lead == sentence.text(start, end)):
        return Look.MARKED if block.kind is not BlockKind.PARAGRAPH or sentence.lead else Look.OPENING
    if first.text[0].islower():
        return Look.PLAIN
    if last.text[1:].isupper() or (end - start > 1 and last.text[0].isupper()) or block.kind is BlockKind.HEADING:
        return Look.MARKED
    if start and tokens[start - 1].norm not in _OPENERS:
        return Look.MARKED
    stands_in_list = end == len(tokens) or tokens[end].norm in (",", ")", ".", "/", ":", "(", ";")
    return Look.MARKED if stands_in_list and (start or len(tokens) > end + 1) else Look.OPENING


def neighbours(sentence: Sentence, start: int, end: int) -> tuple[str, str]:
    tokens = sentence.tokens
    return _frame_key(tokens[start - 1]) if start else "", _frame_key(tokens[end]) if end < len(tokens) else ""


def _frame_key(token: Token) -> str:
    return "#" if token.kind in _NUMERALS else "a" if token.norm == "an" else token.key


def is_framed(sentence: Sentence, start: int, end: int, category: str) -> bool:
    """ "2 ranks in X", "mark X", "an X check", "Wits + X": places where only a game term goes."""
    tokens = sentence.tokens
    before, after = neighbours(sentence, start, end)
    two_before = tokens[start - 2] if start > 1 else None
    if after in _TESTED_BY or (category and after == category) or before in _OPERATORS or after in _OPERATORS:
        return True
    if after == "#" and tokens[end].text[-1].isdigit() and before not in DETERMINERS:
        return start == 0 or before in (",", ":", ";")
    if before in ("of", "in") and two_before:
        return two_before.key in UNITS
    if end < len(tokens) and tokens[end].kind is TokenKind.WORD and after not in FUNCTION_WORDS:
        return False  # it only describes the next word: "2 close friends"
    if before == "#":
        by_verb = two_before is not None and stem(two_before.key) in _PLAY_STEMS
        return by_verb or tokens[start - 1].text[-1].isdigit()
    return stem(before) in _SPENDING


def is_among_rules(sentence: Sentence) -> bool:
    return (
        not sentence.words.isdisjoint(_NUMERALS)
        or any(token.key in _RULE_WORDS or stem(token.key) in _SPENDING for token in sentence.tokens[:80])
        or any(term.marked for term in sentence.terms)
    )


def longer_name(sentence: Sentence, start: int, end: int) -> str:
    """The key of the name that this one is part of, if any: "Far Harbor", "Font of Spark", "fixer-upper"."""
    tokens = sentence.tokens
    first, last = start, end
    while (further := _extend(sentence, first, -1)) != first and start - first < 6:
        first = further
    while (further := _extend(sentence, last - 1, 1) + 1) != last and last - end < 6:
        last = further
    for term in sentence.terms:
        if term.start <= start and end <= term.end and term.end - term.start > last - first:
            first, last = term.start, term.end
    others = [*tokens[first:start], *tokens[end:last]]
    if all(token.key in _TITLE_WORDS or stem(token.key) in _PLAY_STEMS for token in others):
        return ""  # "Spending Luck", "Luck Points"
    return sentence.key(first, last)


def _extend(sentence: Sentence, edge: int, step: int) -> int:
    """The next token that belongs to the same proper name or compound, or `edge` itself."""
    tokens = sentence.tokens
    at = edge + step
    if not 0 <= at < len(tokens):
        return edge
    if tokens[max(at, edge)].hyphenated:
        return edge if tokens[at].norm in ("based", "related") or tokens[at].kind in _NUMERALS else at
    if not tokens[edge].text[0].isupper():
        return edge
    is_owner = tokens[at].norm == "'s" and (
        step > 0 or not any(token.kind in _NUMERALS for token in tokens[edge : edge + 4])
    )
    if is_owner or tokens[at].norm == "of":
        at += step
    elif tokens[at].norm in ARTICLES and step < 0 < at and tokens[at - 1].norm == "of":
        at -= 2
    if not 0 <= at < len(tokens) or tokens[at].kind is not TokenKind.WORD or not tokens[at].text[0].isupper():
        return edge
    if _in_other_style(sentence, tokens[edge], tokens[at]) or (step < 0 and tokens[at].norm in FUNCTION_WORDS):
        return edge
    return at


def _in_other_style(sentence: Sentence, one: Token, other: Token) -> bool:
    """ "**Alignment** Chaotic" is a label and its value."""
    marks = sentence.block.marks[:50]
    return any((left <= one.start < right) != (left <= other.start < right) for _, left, right in marks)


def is_disowned(sentence: Sentence, start: int, end: int, by_negation: bool) -> bool:
    """Whether the sentence names it to say that it is gone. "You cannot spend X" denies only a name with no successor."""
    if any(STANCE.find("talk_of_change", sentence)):
        return True
    if any(phrase.start >= end for phrase in STANCE.find("gone", sentence)):
        return not is_conditional(sentence, start)
    if not is_negated(sentence, start) or is_conditional(sentence, start):
        return False
    if any(token.kind in _NUMERALS for token in sentence.tokens[max(start - 3, 0) : start]):
        return False  # "few pass without two ranks of X"
    return by_negation or "there" in sentence.words or sentence.tokens[start - 1].norm in ("not", "no", "never")
