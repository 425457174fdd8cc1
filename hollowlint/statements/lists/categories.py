"""What a set is called."""

from collections.abc import Sequence
from functools import lru_cache

from hollowlint.language.tokens import tokenize
from hollowlint.language.words import words
from hollowlint.model.lists import noun_of
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token
from hollowlint.sections.leads import name_in
from hollowlint.statements.lists.tokens import is_content, is_plural
from hollowlint.syntax.grammar import Grammar

GRAMMAR = Grammar("lists")

KINDS = words("kind type sort variety category flavor form list")
_EMPTY_ADJECTIVES = words("usual same core standard main canonical full whole different distinct current familiar own")
_SEQUENCES = words("stage phase step act tier rank band grade level degree")
_TRACKS = words("track ladder scale sequence order cycle progression")
_LONGEST_CATEGORY = 4


def category_end(tokens: Sequence[Token], start: int) -> int:
    """Where a plural noun phrase ends ("range bands", "kinds of attack"), or 0 if none starts here."""
    for index in range(start, min(start + _LONGEST_CATEGORY, len(tokens))):
        if not is_content(tokens[index]):
            break
        if is_plural(tokens[index]):
            rest = tokens[index + 1 : index + 3]
            of_what = tokens[index].key in KINDS and len(rest) == 2 and rest[0].norm == "of" and is_content(rest[1])
            return index + (3 if of_what else 1)
    return 0


def label_of(tokens: Sequence[Token]) -> str:
    """ "Drive types", "kinds of drive" and "drives" all give "drive"."""
    keys = [token.key for token in tokens if is_content(token)]
    return " ".join([key for key in keys if key not in KINDS and key not in _EMPTY_ADJECTIVES] or keys[-1:])


@lru_cache(maxsize=10_000)
def title_label(title: str, plural: bool = True) -> str:
    """The label in a heading, caption or column header; empty if that is not a noun phrase."""
    tokens = tokenize(name_in(title[:100]))
    tokens = tokens[next((index for index, token in enumerate(tokens) if is_content(token)), 0) :]
    is_noun_phrase = category_end(tokens, 0) == len(tokens) or (not plural and all(map(is_content, tokens)))
    return label_of(tokens) if is_noun_phrase else ""


def is_sequence(labels: Sequence[str]) -> bool:
    """Stages and phases have an order, whether or not the text says so."""
    return any(noun_of(label) in _SEQUENCES for label in labels)


def is_track(label: str) -> bool:
    """A singular name for a whole sequence."""
    return noun_of(label) in _TRACKS


def says(kind: str, terminal: str, sentence: Sentence, start: int = 0, end: int | None = None) -> bool:
    """Whether a phrase of a kind, which opens with `terminal`, starts among some of a sentence's tokens."""
    openers = GRAMMAR.words(terminal)
    return not openers.isdisjoint(sentence.words) and any(
        token.norm in openers and GRAMMAR.match(kind, sentence, index)
        for index, token in enumerate(sentence.tokens[start:end], start)
    )
