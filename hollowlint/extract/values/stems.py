"""A sentence's words as stems, for telling whether two statements are about one thing."""

from collections.abc import Mapping
from functools import lru_cache

from hollowlint.extract.values.cues import ADJUSTMENTS, CEILINGS, MEASURES, PLAIN_VERBS, VAGUE, VERB_ROLES
from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, PREPOSITIONS, stem
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.model.values import Words

_LONGEST_NOUNS = 3
_UNTELLING = VAGUE | PLAIN_VERBS


@lru_cache(maxsize=50_000)
def stems_of(name: str) -> Words:
    return frozenset(stem(word) for word in key_of(name).split() if word not in FUNCTION_WORDS)


def unit_of(words: Words) -> Words:
    """One unit for "Strain", "Strain points" and "points of Strain"; none for a bare "penalty"."""
    return (words - MEASURES or words - ADJUSTMENTS) - CEILINGS


def case_word(label: str, number: float) -> str:
    """The one word that stands for a numbered case such as "Magical Tier 2"."""
    return f"{key_of(label).rpartition(' ')[2]}#{number:g}"


class Stems:
    """Each token's stems, with abbreviations spelt out and renames applied. A function word has none."""

    def __init__(self, sentence: Sentence, current_names: Mapping[str, str]) -> None:
        self.tokens = tokens = sentence.tokens
        self._stems: list[tuple[str, ...]] = [
            (stem(token.key),) if token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS else ()
            for token in tokens
        ]
        for index, token in enumerate(tokens):
            if token.hyphenated and tokens[index - 1].norm in ("in", "out", "off", "on"):
                self._stems[index - 1] = (tokens[index - 1].norm,)  # all that parts "in-class" from "out-of-class"
        self.marked: dict[int, tuple[int, int]] = {}  # each token of a marked term, to the term's extent
        self.term_at: dict[int, tuple[int, int]] = {}
        for start, end, key, marked in sentence.terms:
            extent = dict.fromkeys(range(start, end), (start, end))
            self.term_at |= extent
            if marked:
                self.marked |= extent
            if key in current_names:
                self._stems[start:end] = [tuple(map(stem, key_of(current_names[key]).split()))] + [()] * (
                    end - start - 1
                )
            elif end - start == 1 and (marked or len(tokens) == 1):
                self._stems[start] = (stem(key),)
        self._telling = [
            () if words and words[0] in _UNTELLING and index not in self.marked and len(words) == 1 else words
            for index, words in enumerate(self._stems)
        ]

    def of(self, start: int, end: int) -> Words:
        return frozenset().union(*self._stems[start:end])

    def telling(self, start: int, end: int) -> Words:
        """Without the verbs and vague words that any rule might use, unless the book has made them terms."""
        return frozenset().union(*self._telling[start:end])

    def phrases(self, start: int, end: int) -> list[tuple[str, ...]]:
        runs: list[list[str]] = [[]]
        for index in range(start, end):
            if words := self._telling[index]:
                # In "a pistol clubbed by the barrel" the participle qualifies the name, as a word before it would.
                qualifies = (
                    self.tokens[index].norm.endswith("ed")
                    and index + 1 < end
                    and self.tokens[index + 1].norm in PREPOSITIONS
                )
                runs[-1] = [*words, *runs[-1]] if qualifies else [*runs[-1], *words]
            elif runs[-1] and index not in self.term_at:
                runs.append([])
        return [tuple(run) for run in runs if run]

    def names(self, start: int, end: int) -> Words:
        return frozenset([word for index in range(start, end) if index in self.marked for word in self._stems[index]])

    def is_noun(self, index: int) -> bool:
        if not 0 <= index < len(self.tokens) or self.tokens[index].kind is not TokenKind.WORD:
            return False
        return index in self.marked or self.tokens[index].norm not in FUNCTION_WORDS

    def nouns_from(self, start: int) -> int:
        """Where the name of a thing that opens at `start` ends. It stops at a plural, a term's end or a verb."""
        index = start
        while self.is_noun(index) and index - start < _LONGEST_NOUNS:
            token = self.tokens[index]
            if index not in self.term_at and _is_verb(token) and (index > start or token.key in _LINKING):
                break
            if index in self.term_at and (index in self.marked or self.term_at[index][1] > index + 1 or index > start):
                index = self.term_at[index][1]
                return index + (self.is_noun(index) and self.tokens[index].key in _COUNTERS)
            index += 1
            if _is_plural(token) or (index - 1 in self.term_at and not _is_plural_noun(self, index)):
                break
        return index

    def nouns_to(self, end: int) -> int:
        """Where the name of a thing that closes at `end` starts."""
        last = index = self.term_at[end - 1][0] if end - 1 in self.term_at else end
        while self.is_noun(index - 1) and last - index < _LONGEST_NOUNS - 1:
            index -= 1
        return index


_LINKING = frozenset({"deal", "give", "add", "cost", "mean", "make", "succeed", "take", "lose", "gain"})
_COUNTERS = frozenset({"die", "point", "token", "box", "damage", "skill", "slot"})


def _is_plural(token: Token) -> bool:
    return token.key != token.norm and (token.norm.endswith("s") or token.key in ("die", "foot"))


def _is_plural_noun(stems: Stems, index: int) -> bool:
    return stems.is_noun(index) and (index in stems.term_at or stems.tokens[index].key in _COUNTERS)


def _is_verb(token: Token) -> bool:
    return stem(token.key) in VERB_ROLES or token.norm.endswith(("ed", "ing", "ly"))
