"""A copy of a Word file with findings as margin comments, for co-writers who install nothing."""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import pairwise

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.text.run import Run

from hollowlint.model.source import Span
from hollowlint.readers.word_text import NOTE_REFERENCES, RUN, TEXT, TEXT_BOX, Piece, WordText
from hollowlint.readers.word_xml import ID, Element, open_word

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def commented_copy(data: bytes, notes: Sequence[tuple[Span, str]]) -> bytes:
    """Each note goes on the words of its span, which must come from reading this same file."""
    file = open_word(data)
    _split_runs(WordText(file), sorted({edge for span, _ in notes for edge in (span.start, span.end)}))
    word_text = WordText(file)
    every_piece = [piece for paragraph in word_text.paragraphs.values() for piece in paragraph.pieces]
    pieces = [piece for piece in every_piece if piece.text]
    starts = [piece.start for piece in pieces]
    references = {
        word_text.notes.get((NOTE_REFERENCES[piece.element.tag], piece.element.get(ID))): piece.run
        for piece in every_piece
        if piece.element.tag in NOTE_REFERENCES
    }
    for span, message in notes if pieces else ():
        first = min(bisect_left(starts, span.start), len(pieces) - 1)
        last = max(bisect_left(starts, span.end) - 1, first)
        ends = [_in_body(pieces[index].run, references, word_text.body) for index in (first, last)]
        if ends[0] is not pieces[first].run:
            message = f"“{word_text.text[span.start : span.end][:200]}”: {message}"
        runs = [Run(run, file) for run in ends]
        file.add_comment(runs, _NOT_IN_XML.sub("", message), author="hollowlint", initials="HL")
    copy = io.BytesIO()
    file.save(copy)
    return copy.getvalue()


def _in_body(run: Element, references: dict[Element, Element], body: Element) -> Element:
    """Word shows no comment inside a text box or a note, so one goes on the box's anchor or the note's number."""
    for ancestor in list(run.iterancestors()):
        if ancestor.tag == TEXT_BOX:
            run = next(ancestor.iterancestors(RUN))
        elif ancestor.tag in NOTE_REFERENCES.values():
            return references.get(ancestor, next(body.iter(RUN)))
    return run


def _split_runs(word_text: WordText, edges: Sequence[int]) -> None:
    """A comment covers whole runs, so a run must begin at every edge."""
    for paragraph in word_text.paragraphs.values():
        for piece in reversed(paragraph.pieces):  # from the end, so that a piece stays in the run it names
            end = piece.start + len(piece.text)
            inside = edges[bisect_right(edges, piece.start) : bisect_left(edges, end)]
            if piece.element.tag == TEXT and inside:
                for part in _split_text(piece, inside):
                    _begin_run_at(part, piece.run)
            if piece.text and bisect_left(edges, piece.start) != bisect_right(edges, piece.start):
                _begin_run_at(piece.element, piece.run)


def _split_text(piece: Piece, edges: Iterable[int]) -> list[Element]:
    """Return the new elements, last first."""
    cuts = [0, *(edge - piece.start for edge in edges), len(piece.text)]
    parts = [piece.element, *(OxmlElement("w:t") for _ in cuts[2:])]
    for part, (start, end) in zip(parts, pairwise(cuts), strict=True):
        part.text = piece.text[start:end]
        part.set(qn("xml:space"), "preserve")
    for earlier, later in pairwise(parts):
        earlier.addnext(later)
    return parts[:0:-1]


def _begin_run_at(child: Element, run: Element) -> None:
    properties = run.findall(qn("w:rPr"))
    if run.index(child) > len(properties):
        rest = OxmlElement("w:r")
        rest.extend([*map(deepcopy, properties), child, *child.itersiblings()])
        run.addnext(rest)
