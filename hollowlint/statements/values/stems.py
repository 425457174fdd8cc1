"""A sentence's words as stems, for telling whether two statements are about one thing."""

from collections.abc import Mapping
from functools import lru_cache

from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, PREPOSITIONS, stem
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.model.values import Words
from hollowlint.statements.values import cues

_LONGEST_NOUNS = 4
_UNTELLING = cues.VAGUE | cues.PLAIN_VERBS


@lru_cache(maxsize=50_000)
def stems_of(name: str) -> Words:
    return frozenset(stem(word) for word in key_of(name).split() if word not in FUNCTION_WORDS)


@lru_cache(maxsize=50_000)
def shared(words: Words) -> Words:
    """One object for equal sets, which would otherwise be the bulk of a compiled book."""
    return words


def unit_of(words: Words) -> Words:
    """One unit for "Strain", "Strain points" and "points of Strain"; none for a bare "penalty"."""
    return shared((words - cues.MEASURES or words - cues.ADJUSTMENTS) - cues.CEILINGS)


def case_word(label: str, number: float) -> str:
    """The one word that stands for a numbered case such as "Magical Tier 2"."""
    return f"{key_of(label).rpartition(' ')[2]}#{number:g}"


class Stems:
    """Each token's stems, with abbreviations spelt out and renames applied. A function word has none."""

    def __init__(self, sentence: Sentence, current_names: Mapping[str, str]) -> None:
        self.tokens = tokens = sentence.tokens
        self._norms = [token.norm for token in tokens]
        self._stems: list[tuple[str, ...]] = [
            (stem(token.key),) if token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS else ()
            for token in tokens
        ]
        for index, token in enumerate(tokens):
            if token.key == "run" and self.word(index + 1) in ("from", "to"):
                self._stems[index] = ()
            elif token.hyphenated and self.word(index - 1) in ("in", "out", "off", "on"):
                self._stems[index - 1] = (self.word(index - 1),)  # all that parts "in-class" from "out-of-class"
        self.term_at: dict[int, tuple[int, int]] = {}  # each token of a term, to the term's extent
        self.marked: set[int] = set()
        for start, end, key, marked in sentence.terms:
            self.term_at |= dict.fromkeys(range(start, end), (start, end))
            if marked:
                self.marked.update(range(start, end))
            if key in current_names:
                self._stems[start:end] = [()] * (end - start)
                self._stems[start] = tuple(map(stem, key_of(current_names[key]).split()))
            elif marked:
                for index in range(start, end):
                    if end - start == 1 or tokens[index].number is not None:
                        self._stems[index] = (stem(tokens[index].key),)
        if len(tokens) == 1 and tokens[0].kind is TokenKind.WORD and not self._stems[0]:
            self._stems[0] = (stem(tokens[0].key),)  # a column headed "Will"
        self._telling = [
            () if len(words) == 1 and words[0] in _UNTELLING and index not in self.marked else words
            for index, words in enumerate(self._stems)
        ]

    def word(self, index: int) -> str:
        """The token in lower case, or nothing beyond the sentence's ends."""
        return self._norms[index] if 0 <= index < len(self._norms) else ""

    def words(self, start: int, end: int) -> list[str]:
        return self._norms[start:end]

    def of(self, start: int, end: int) -> Words:
        return frozenset().union(*self._stems[start:end])

    def telling(self, start: int, end: int) -> Words:
        """Without the verbs and vague words that any rule might use, unless the book has made them terms."""
        return frozenset().union(*self._telling[start:end])

    def names(self, start: int, end: int) -> Words:
        return frozenset([word for index in self.marked if start <= index < end for word in self._stems[index]])

    def phrases(self, start: int, end: int) -> list[tuple[str, ...]]:
        """The unbroken runs of telling words."""
        runs: list[tuple[str, ...]] = [()]
        for index in range(start, end):
            if words := self._telling[index]:
                # In "a pistol clubbed by the barrel" the participle qualifies the name, as a word before it would.
                qualifies = self._norms[index].endswith("ed") and self.word(index + 1) in PREPOSITIONS
                runs[-1] = words + runs[-1] if qualifies else runs[-1] + words
                if index not in self.term_at and self._norms[index].endswith("s") and index + 1 in self.marked:
                    runs.append(())  # a verb, as in "sells Light Pistols"
            elif runs[-1] and index not in self.term_at:
                runs.append(())
        return [run for run in runs if run]

    def is_noun(self, index: int) -> bool:
        """Or any other word that can be part of a name."""
        if not 0 <= index < len(self.tokens) or self.tokens[index].kind is not TokenKind.WORD:
            return False
        return index in self.marked or self._norms[index] not in FUNCTION_WORDS

    def is_verb(self, index: int) -> bool:
        """One of the verbs that give a value its role, unless the book has made it a term."""
        known = index < len(self.tokens) and stem(self.tokens[index].key) in cues.VERB_ROLES
        return known and index not in self.marked

    def nouns_from(self, start: int) -> int:
        """Where the name of a thing that opens at `start` ends: at a plural, a term's end or a verb."""
        index = start
        while self.is_noun(index) and index - start < _LONGEST_NOUNS:
            token = self.tokens[index]
            if index > start and self.is_verb(index) and not token.hyphenated:
                break
            if index in self.term_at:
                end = self.term_at[index][1]
                whole_name = index in self.marked or end > index + 1 or index > start
                if whole_name or not (end in self.term_at or (self.is_noun(end) and self.tokens[end].hyphenated)):
                    return end + (self.is_noun(end) and self.tokens[end].key in cues.COUNTERS)
            elif token.key in cues.NEVER_UNITS or (index > start and self._opens_predicate(index)):
                break
            index += 1
            if token.key != token.norm and (token.norm.endswith("s") or token.key in ("die", "foot")):
                break
        return index

    def _opens_predicate(self, index: int) -> bool:
        return not self.tokens[index].hyphenated and self._norms[index].endswith(("ed", "ing", "ly"))

    def nouns_to(self, end: int) -> int:
        """Where the name of a thing that closes at `end` starts."""
        last = index = self.term_at[end - 1][0] if end - 1 in self.term_at else end
        while self.is_noun(index - 1) and last - index < 2:
            index -= 1
        return index
