"""Cuts a file into passages that can be read alone. They hold the text as read, so nothing hidden is in them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import groupby, pairwise
from typing import NamedTuple

from hollowlint.language.sentences import split_sentences
from hollowlint.language.tokens import tokenize
from hollowlint.model.deviations import Entry
from hollowlint.model.document import Block, BlockKind, Document, Style
from hollowlint.model.source import Span
from hollowlint.output.terminal import printable, shortened
from hollowlint.review.quotations import wording

# In words. Small passages let more subjects meet in a packet, but a list or table is best judged whole.
_USUAL = 100
_MOST = 280
_LONGEST_TITLE = 150  # in characters; a longer heading is printed as text too
_MARKS = {Style.STRONG: "**", Style.STRIKE: "~~"}  # the styles that change what words mean
_LIVE_MARKUP = re.compile(r"<(?=[A-Za-z/!?])|(?<=\])\(|^(?:#|```|~~~|\[(?=[^\]]*\]:))")


@dataclass(frozen=True, eq=False)
class Passage:
    span: Span
    headings: tuple[str, ...]
    text: str  # Markdown
    part: int  # its place among the passages under its heading, from 1
    parts: int

    @cached_property
    def digest(self) -> str:
        """Outlasts rewrapping, restyling and a move to another file."""
        return sha256(wording(" ".join([*self.headings[-1:], self.text])).encode(errors="replace")).hexdigest()[:8]

    @cached_property
    def words(self) -> int:
        return len(wording(self.text).split())


class _Line(NamedTuple):
    """A paragraph, a list item or a table row; or a part of a very long one."""

    span: Span
    text: str
    block: Block
    header: str = ""  # a row's, to be printed again wherever its table is cut


def passages_of(document: Document, entries: Sequence[Entry] = ()) -> Iterator[Passage]:
    """`entries` are a deviation table's, each of which is kept whole if it can be."""

    def home(line: _Line) -> tuple[Block | None, Entry | None]:
        heading = document.blocks[line.block.section] if line.block.section >= 0 else None
        entry = next((entry for entry in entries if entry.extent.overlaps(line.span)), None)
        return line.block if line.block.kind is BlockKind.HEADING else heading, entry

    for (heading, entry), lines in groupby(_lines(document), home):
        trail = (*document.headings(heading), heading.text) if heading else ()
        trail = (entry.title,) if entry else trail
        titles = tuple(as_text(shortened(title, _LONGEST_TITLE)) for title in trail)
        parts = list(_parts(list(lines), _MOST if entry else _USUAL))
        for number, part in enumerate(parts, 1):
            span = Span(document.path, min(line.span.start for line in part), max(line.span.end for line in part))
            yield Passage(span, titles, _joined(part), number, len(parts))


def as_text(words: str) -> str:
    """On one line, and unable to open a tag, a link, a heading or a fence."""
    return _LIVE_MARKUP.sub(r"\\\g<0>", printable(" ".join(words.split())))


def _lines(document: Document) -> Iterator[_Line]:
    blocks = document.blocks
    for index, block in enumerate(blocks):
        if block.generated:
            continue
        if block.kind is BlockKind.CELL:
            yield from _row(document, block) if block.column == 0 else ()
        elif block.kind is not BlockKind.HEADING:
            yield from _pieces(block, _bullet(document, block))
        elif len(block.text) > _LONGEST_TITLE:
            yield from _pieces(block, "")
        elif not any(
            each.kind is BlockKind.HEADING and each.section == index for each in blocks[index + 1 : index + 2]
        ):
            yield _Line(block.span(), "", block)  # any other is printed above its sub-headings' text


def _bullet(document: Document, block: Block) -> str:
    if block.kind is not BlockKind.ITEM:
        return ""
    items = document.lists[block.group]
    return "  " * (block.level - 1) + (f"{items.first + block.row}. " if items.ordered else "- ")


def _row(document: Document, first: Block) -> Iterator[_Line]:
    rows = document.tables[first.group].rows
    cells, titles = ([document.blocks[at] for at in rows[row]] for row in (first.row, 0))
    span = Span(first.path, min(cell.span().start for cell in cells), max(cell.span().end for cell in cells))
    header = f"{_cells(titles)}\n{'|---' * len(titles)}|"
    if len(f"{header} {_cells(cells)}".split()) <= _MOST:
        yield _Line(span, _cells(cells) if first.row else "", first, header)
        return
    for title, cell in zip(titles, cells, strict=True):
        label = " › ".join(shortened(each.text, 60) for each in (first, title) if each is not cell)
        yield from _pieces(cell, f"({as_text(label)}) " if first.row else "")


def _cells(cells: Iterable[Block]) -> str:
    return f"| {' | '.join(_styled(cell, 0, len(cell.text)).replace('|', '¦') for cell in cells)} |"


def _pieces(block: Block, prefix: str) -> Iterator[_Line]:
    cuts = [0]
    if len(block.text.split()) > _MOST:
        count = 0
        for sentence in split_sentences(tokenize(block.text)):
            for at in range(0, len(sentence), _USUAL):
                if count >= _USUAL:
                    cuts, count = [*cuts, sentence[at].start], 0
                count += len(sentence[at : at + _USUAL])
    for start, end in pairwise([*cuts, len(block.text)]):
        if text := _styled(block, start, end):
            yield _Line(block.span(start, end), prefix + text, block)


def _styled(block: Block, start: int, end: int) -> str:
    marks = [mark for mark in block.marks if mark.style in _MARKS and mark.start < end and start < mark.end]
    edges = sorted((min(max(at, start), end), _MARKS[mark.style]) for mark in marks for at in (mark.start, mark.end))
    stretches = pairwise([(start, ""), *edges, (end, "")])
    text = "".join(sign + block.text[first:last] for (first, sign), (last, _) in stretches)
    return (" ¶ " if block.kind is BlockKind.CELL else "\n").join(filter(None, map(as_text, text.split("\n"))))


def _parts(lines: list[_Line], usual: int) -> Iterator[list[_Line]]:
    """A list or table stays with the line that introduces it."""
    runs: list[list[_Line]] = []
    for line in lines:
        if runs and (line.header or line.block.kind in (BlockKind.ITEM, BlockKind.CODE) or not runs[-1][-1].text):
            runs[-1].append(line)
        else:
            runs.append([line])
    pieces = [piece for run in runs for piece in _filled([[line] for line in run], lambda held, more: False)]
    return _filled(pieces, lambda held, more: held + more > usual and held >= usual // 3)


def _filled(pieces: Iterable[list[_Line]], is_enough: Callable[[int, int], bool]) -> Iterator[list[_Line]]:
    part: list[_Line] = []
    held = 0
    for piece in pieces:
        more = sum(len(line.text.split()) for line in piece)
        if held and (held + more > _MOST or is_enough(held, more)):
            yield part
            part, held = [], 0
        part += piece
        held += more
    yield part


def _joined(lines: Sequence[_Line]) -> str:
    printed: list[str] = []
    for before, line in zip([None, *lines], lines, strict=False):
        block = line.block
        if before and block.kind is not BlockKind.PARAGRAPH and _run_of(before) == _run_of(line):
            printed.append(line.text)
            continue
        opens_a_box = block.aside and (not before or before.block.aside != block.aside)
        printed += ["", *([f"(Box: {as_text(shortened(block.aside))})"] if opens_a_box else [])]
        printed += filter(None, (line.header, line.text))
    return "\n".join(printed).strip("\n")


def _run_of(line: _Line) -> tuple[BlockKind, int, str]:
    return line.block.kind, line.block.group if line.header else -1, line.header
