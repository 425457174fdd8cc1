"""Struck-out words. A sheet leaves them out, unless the file seems to use the mark as a highlight, as some do."""

from hollowlint.language.tokens import tokenize
from hollowlint.model.document import Block, BlockKind, Document, Mark, Style
from hollowlint.model.tokens import Token, TokenKind

STRUCK = "~~"
_REACH = 30
_SIGNS = "+-−"
_OPERATORS = frozenset("+×=≥≤<>→")


class StruckWords:
    def __init__(self, document: Document) -> None:
        self._in_doubt = any(
            _leaves_a_hole(block, mark)
            for block in document.blocks
            for mark in _marks(block)
            if not _is_all(block, mark)
        )

    def shown(self, block: Block) -> list[Mark]:
        """Those to print between their marks, so that the reader can judge."""
        if not self._in_doubt:
            return []
        return [mark for mark in _marks(block) if block.kind is BlockKind.CELL or not _is_all(block, mark)]

    def cut(self, block: Block) -> list[Mark]:
        return [] if self.shown(block) else _marks(block)

    def text_of(self, block: Block) -> str:
        """A heading's or cell's."""
        pieces, done, is_shown = [], 0, bool(self.shown(block))
        for _, start, end in _marks(block):
            pieces.append(block.text[done:start])
            if is_shown and start >= done:
                pieces.append(STRUCK + block.text[start:end] + STRUCK)
            elif block.text[end : end + 1] == " " and block.text[start - 1 : start] in ("", " "):
                end += 1
            done = max(done, end)
        return "".join([*pieces, block.text[done:]]).strip()


def is_struck_out(block: Block) -> bool:
    return any(_is_all(block, mark) for mark in _marks(block))


def _marks(block: Block) -> list[Mark]:
    return [mark for mark in block.marks if mark.style is Style.STRIKE]


def _is_all(block: Block, mark: Mark) -> bool:
    return mark.end - mark.start == len(block.text)


def _leaves_a_hole(block: Block, mark: Mark) -> bool:
    """A bare figure or "or" with nothing in its place, or the only operand on one side of a sign."""
    struck = tokenize(block.text[mark.start : mark.end])
    if [token.norm for token in struck] == ["or"]:
        return True
    before = tokenize(block.text[max(0, mark.start - _REACH) : mark.start])[-1:]
    rest = block.text[mark.end : mark.end + _REACH].strip()
    if not any(map(_is_figure, struck)) or any(token.kind is TokenKind.WORD for token in struck):
        return bool(before) and before[0].text in _OPERATORS and not rest[:1].isalnum()
    after = tokenize(rest.lstrip(" →("))[:1]
    adds_to_it = bool(after) and after[0].text[0] in _SIGNS and struck[0].text[0] not in _SIGNS
    return adds_to_it or not any(map(_is_figure, (*before, *after)))


def _is_figure(token: Token) -> bool:
    return token.kind not in (TokenKind.WORD, TokenKind.SYMBOL)
