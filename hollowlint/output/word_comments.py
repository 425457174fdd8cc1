"""A copy of a Word file with findings as margin comments, for co-writers who install nothing."""

import io
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from copy import deepcopy
from itertools import pairwise

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.text.run import Run

from hollowlint.model.source import Span
from hollowlint.readers.word_text import NOTE_REFERENCES, PARAGRAPH, RUN, TEXT, TEXT_BOX, Piece, WordText
from hollowlint.readers.word_xml import ID, Element, open_word, related_part

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_AUTHOR = "hollowlint"
_SIGNATURE = re.compile(r"\[[a-z-]+ [0-9a-f]{8}(?:-\d+)?\]")  # a note's last line: its rule and the finding's id
_COMMENT_MARKS = tuple(map(qn, ["w:commentRangeStart", "w:commentRangeEnd", "w:commentReference"]))
_THREADS = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
_THREAD = "{http://schemas.microsoft.com/office/word/2012/wordml}"


def commented_copy(data: bytes, notes: Sequence[tuple[Span, str]]) -> bytes:
    """Each note goes on the words of its span, which must come from reading this same file."""
    file = open_word(data)
    kept = _withdraw_comments(file, {line for _, message in notes for line in message.split("\n")})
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
        lines, paragraph = message.split("\n"), next(ends[1].iterancestors(PARAGRAPH))
        if any(lines[-1] in old or (lines[0] in old and place is paragraph) for old, place in kept):
            continue
        runs = [Run(run, file) for run in ends]
        file.add_comment(runs, _NOT_IN_XML.sub("", message), author=_AUTHOR, initials="HL")
    copy = io.BytesIO()
    file.save(copy)
    return copy.getvalue()


def _withdraw_comments(file: WordFile, new_lines: Container[str]) -> list[tuple[list[str], Element | None]]:
    """Remove an earlier run's comments, unless someone has answered, resolved or added to them.

    Returns those that stay, each as its lines and its paragraph.
    """
    if not len(related_part(file, RELATIONSHIP_TYPE.COMMENTS)):
        return []
    answered = {
        thread.get(f"{_THREAD}paraId" if thread.get(f"{_THREAD}done") == "1" else f"{_THREAD}paraIdParent")
        for thread in related_part(file, _THREADS)
    } - {None}
    marks: dict[str, list[Element]] = defaultdict(list)
    for mark in file.element.body.iter(*_COMMENT_MARKS):
        marks[mark.get(ID)].append(mark)
    kept = []
    for comment in list(file.comments):
        element, lines = comment._element, comment.text.split("\n")
        own_marks = marks[element.get(ID)]
        if not _SIGNATURE.search(comment.text) or (comment.author != _AUTHOR and lines[0] not in new_lines):
            continue  # Word can replace every author's name, so the wording counts too
        if _SIGNATURE.fullmatch(lines[-1]) and answered.isdisjoint(each.get(qn("w14:paraId")) for each in element):
            for each in (element, *map(_with_own_run, own_marks)):
                each.getparent().remove(each)
        else:
            place = next(own_marks[-1].iterancestors(PARAGRAPH), None) if own_marks else None
            kept.append(([lines[0], *_SIGNATURE.findall(comment.text)], place))
    return kept


def _with_own_run(mark: Element) -> Element:
    run = mark.getparent()
    return run if run.tag == RUN and all(child is mark or child.tag == qn("w:rPr") for child in run) else mark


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
