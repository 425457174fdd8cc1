"""Where a sentence names a quantity."""

from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind

# These continue a name: "Agility modifier".
MEASURES = words("modifier mod bonus score rating rank level value die damage cost price penalty stat skill total")
_NEVER_NOUNS = words(
    """x time equal check test roll pool rolling rounded rounding round
    divided multiplied added twice half double apiece altogether left remaining example well use"""
)
_NAME_LIKE = words("might will")
_MOST_WORDS = 4


def noun_end(sentence: Sentence, start: int) -> int:
    """The end of the name that starts at a token: a run of words in one case, and a measure. `start` if none."""
    tokens = sentence.tokens
    if not is_noun(sentence, start):
        return start
    end = next((term.end for term in sentence.terms if term.start == start), start + 1)
    capitalised = tokens[end - 1].text[0].isupper()
    while end < min(len(tokens), start + _MOST_WORDS) and is_noun(sentence, end):
        same_case = tokens[end].text[0].isupper() == capitalised
        if not (same_case or not capitalised or end == 1 or tokens[end].key in MEASURES):
            break
        capitalised = tokens[end].text[0].isupper()
        end += 1
    return end


def is_noun(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if token.kind is not TokenKind.WORD or token.key in _NEVER_NOUNS:
        return False
    return token.norm not in FUNCTION_WORDS or (token.norm in _NAME_LIKE and token.text[0].isupper())
