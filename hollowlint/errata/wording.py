"""Words as they are compared between drafts: without case, punctuation, articles or old names."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from hollowlint.graph.dead_names.renames import Names
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import ARTICLES
from hollowlint.model.facts import Evidence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.sections.leads import name_in

Keys = tuple[str, ...]
_PUNCTUATION = frozenset(".,;:!?\"'()[]—…\n")


class Wording:
    """Both drafts are read with the new draft's names, so that a rename changes nothing else."""

    def __init__(self, names: Names, undeclared: Mapping[str, str]) -> None:
        """`undeclared` has the keys of the renames that only the two drafts show."""
        self._current = {**undeclared, **{old: names.current(old) for old in names.renames}}
        self._spellings: dict[str, list[Keys]] = defaultdict(list)  # by first word, the longest first
        keys = {*self._current, *self._current.values()}
        for words in sorted((tuple(key.split()) for key in keys if key), key=len, reverse=True):
            self._spellings[words[0]].append(words)
        self.of = cache(self._keys)

    def trail(self, evidence: Evidence) -> tuple[Keys, ...]:
        """What a statement stands under: its entry in the deviation table, or else its headings."""
        return tuple(self.of(name_in(title)) for title in ([evidence.entry] if evidence.entry else evidence.headings))

    def _keys(self, text: str) -> Keys:
        words = tuple(token.key for token in tokenize(text) if _counts(token))
        keys: list[str] = []
        at = 0
        while at < len(words):
            name = next((name for name in self._spellings.get(words[at], ()) if words[at : at + len(name)] == name), ())
            keys += self._current.get(key := " ".join(name), key).split() if name else [words[at]]
            at += len(name) or 1
        return tuple(key for key in keys if key not in ARTICLES)


def shape(keys: Keys) -> Keys:
    """With every number and die alike."""
    return tuple("#" if is_figure(key) else key for key in keys)


def is_figure(key: str) -> bool:
    return key.lstrip("+-")[:1].isdigit()


def _counts(token: Token) -> bool:
    return token.kind is not TokenKind.SYMBOL or token.norm not in _PUNCTUATION
