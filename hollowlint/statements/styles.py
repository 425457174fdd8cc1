"""The bold, italics and small pictures of a block, for the sheets."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from urllib.parse import unquote

from hollowlint.model.document import Block, BlockKind, Document, Link, Style
from hollowlint.model.styled import Stretch, carried, styled

_PARTING = re.compile(r"[\n|]|</?(?:t[dh]|p|li)\b", re.IGNORECASE)


class BlockStyles:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._pictures: dict[int, list[Stretch]] = defaultdict(list)
        links = sorted(link for link in document.links if link.form == "image")
        uses = Counter(link.target for link in links)
        order = sorted((block.span().start, index) for index, block in enumerate(document.blocks)) if links else []
        for link in links:
            place = bisect_left(order, (link.span.start, 0))
            for _, index in order[max(place - 1, 0) : place + 1]:
                if picture := self._picture(document.blocks[index], link, recurs=uses[link.target] > 1):
                    self._pictures[index].append(picture)
                    break

    def of(self, index: int, text: str, start: int = 0, end: int | None = None) -> str:
        """`text` is what is printed for the block's own from `start` to `end`."""
        block = self._document.blocks[index]
        end = len(block.text) if end is None else end
        stretches = [
            Stretch(
                max(mark.start, start), min(mark.end, end), mark.style is Style.STRONG, mark.style is Style.EMPHASIS
            )
            for mark in block.marks
            if mark.style in (Style.STRONG, Style.EMPHASIS) and mark.start < end and start < mark.end
        ]
        stretches += [each for each in self._pictures.get(index, ()) if start <= each.start <= end]
        return carried(styled(block.text[start:end], (each.moved(-start) for each in stretches)), text)

    def _picture(self, block: Block, link: Link, *, recurs: bool) -> Stretch | None:
        """None unless it is a symbol in this block. An illustration stands once, before or after the words."""
        span, source = block.span(), self._document.source.text
        if _PARTING.search(source[span.end : link.span.start] + source[link.span.end : span.start]):
            return None
        at = bisect_right(range(len(block.text)), link.span.start, key=lambda at: block.span(at, at + 1).start)
        is_outside = not at or (at == len(block.text) and block.text.endswith("."))
        if is_outside and not recurs and block.kind is BlockKind.PARAGRAPH:
            return None
        path = unquote(link.target)
        if ":" not in path:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(block.path), path)).lstrip("/")
        name = link.text or posixpath.splitext(posixpath.basename(path))[0]
        return Stretch(at, at, picture=path, name=" ".join(name.split()))
