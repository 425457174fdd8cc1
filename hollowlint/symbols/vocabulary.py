"""The terms of a whole book, and where a sentence spells one."""

from collections.abc import Iterable, Sequence

from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.document import Block, Style
from hollowlint.model.terms import Definition
from hollowlint.model.tokens import TermMatch, Token, TokenKind

_Trie = dict[str, "_Trie"]
_COMPLETE = ""
_OPENERS = frozenset('":(—')


class Vocabulary:
    """Holds keys and aliases only, so that moving or rewording text leaves it as it was."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        keys = set()
        aliases: dict[str, str] = {}
        for definition in definitions:
            keys.add(definition.key)
            if definition.alias_of:
                keys.add(definition.alias_of)
                aliases.setdefault(definition.key, definition.alias_of)
        self.keys = frozenset(keys)
        self.aliases = aliases
        self._trie: _Trie = {}
        for key in keys:
            node = self._trie
            for word in key.split():
                node = node.setdefault(word, {})
            node[_COMPLETE] = {}

    def __contains__(self, key: str) -> bool:
        return key in self.keys

    def match(self, block: Block, tokens: Sequence[Token]) -> list[TermMatch]:
        """The longest terms, left to right, so that "Far Harbor" hides "Far"."""
        matches = []
        covered = 0
        keys = [token.key for token in tokens]
        for start, key in enumerate(keys):
            if key not in self._trie or start < covered or not (end := self._longest(keys, start)):
                continue
            token = tokens[start]
            marked = _is_marked(block, tokens, start, end)
            if end - start == 1 and (token.kind is not TokenKind.WORD or (token.norm in FUNCTION_WORDS and not marked)):
                continue
            matches.append(TermMatch(start, end, " ".join(keys[start:end]), marked))
            covered = end
        return matches

    def _longest(self, keys: list[str], start: int) -> int:
        node, longest, index = self._trie, 0, start
        while index < len(keys) and (node := node.get(keys[index], {})):
            index += 1
            if _COMPLETE in node:
                longest = index
        return longest


def _is_marked(block: Block, tokens: Sequence[Token], start: int, end: int) -> bool:
    first, last = tokens[start], tokens[end - 1]
    if last.text[0].isupper() and (
        end - start > 1 or (start > 0 and tokens[start - 1].norm not in _OPENERS) or last.text[1:].isupper()
    ):
        return True
    return bool(block.marks) and any(
        style is Style.STRONG and left <= first.start and last.end <= right for style, left, right in block.marks[:50]
    )
