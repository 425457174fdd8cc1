"""The text of a Word file with tracked changes accepted, and the XML that each piece of it stands in."""

from collections.abc import Iterator
from typing import NamedTuple

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from hollowlint.readers import limits
from hollowlint.readers.word_styles import Styles
from hollowlint.readers.word_xml import ID, Element, descend, is_on, related_part

PARAGRAPH, RUN, TABLE, TEXT, TEXT_BOX = map(qn, ["w:p", "w:r", "w:tbl", "w:t", "w:txbxContent"])
BREAKS = frozenset(map(qn, ["w:br", "w:cr"]))
NOTE_REFERENCES = {qn("w:footnoteReference"): qn("w:footnote"), qn("w:endnoteReference"): qn("w:endnote")}
_CHARACTERS = {**dict.fromkeys([*BREAKS, qn("w:ptab")], " "), qn("w:tab"): "\t", qn("w:noBreakHyphen"): "-"}
_SYMBOL, _SYMBOL_CODE = qn("w:sym"), qn("w:char")
# These fonts draw signs in the places of letters. AutoCorrect turns "-->" and "==>" into Wingdings arrows.
_SIGNS = {
    "Symbol": {0x2B: "+", 0x2D: "−", 0xB4: "×", 0xB8: "÷", 0xA3: "≤", 0xB3: "≥", 0xAE: "→", 0xDE: "→", 0xB1: "±"},
    "Wingdings": {0xE0: "→", 0xE8: "→", 0xF0: "→", 0xDF: "←", 0xE7: "←", 0xEF: "←", 0xF3: "↔"},
}
_PRIVATE_USE = 0xF000  # Word may add this to a sign's code
RUN_PROPERTIES, _ROW = qn("w:rPr"), qn("w:tr")
_DRAWINGS = (qn("wp:anchor"), qn("wp:inline"))
# A second copy of a text box, for old programs.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = frozenset([*map(qn, ["w:del", "w:moveFrom", "w:pPr", "w:sdtPr"]), FALLBACK])
_ONE_LINE = str.maketrans("\r\n", "  ")


class Piece(NamedTuple):
    """A child of a run. One that is not text, such as a picture or a note's number, has an empty `text`."""

    start: int
    text: str
    element: Element
    run: Element

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Paragraph(NamedTuple):
    start: int
    end: int
    pieces: list[Piece]
    joins_next: bool  # a tracked change removes its mark
    is_gone: bool  # removed or hidden with its mark, so it takes no automatic number


class WordText:
    """Each paragraph is a line: those of the body, with its cells and text boxes, and then those of the notes."""

    def __init__(self, file: WordFile) -> None:
        self.body: Element = file.element.body
        self.styles = Styles(file)
        self.notes = {(note.tag, note.get(ID)): note for note in _notes(file)}
        self.paragraphs: dict[Element, Paragraph] = {}
        self._lines: list[str] = []
        self._length = 0
        for part in (self.body, *self.notes.values()):
            self._add(part)
        self.text = "".join(self._lines)

    def pieces_of(self, paragraph: Element, start: int) -> list[Piece]:
        """As the paragraph stands now, if its text begins at `start`."""
        pieces = []
        for run in find(paragraph, RUN):
            properties = next(run.iterchildren(RUN_PROPERTIES), None)
            if self.styles.hides(properties, paragraph):
                continue
            for child in run:
                if child.tag != RUN_PROPERTIES:
                    pieces.append(Piece(start, text := _text_of(child, properties), child, run))
                    start += len(text)
        return pieces

    def _add(self, container: Element) -> None:
        for paragraph in find(container, PARAGRAPH):
            start = self._length
            pieces = self.pieces_of(paragraph, start)
            self._length = pieces[-1].end if pieces else start
            mark = descend(paragraph, "pPr", "rPr")
            joins_next = mark is not None and any(change.tag in _LEFT_OUT for change in mark)
            is_gone = start == self._length and (joins_next or self.styles.hides(mark, paragraph))
            self.paragraphs[paragraph] = Paragraph(start, self._length, pieces, joins_next, is_gone)
            limits.BLOCKS.enforce(len(self.paragraphs))
            self._lines.append("".join(piece.text for piece in pieces) + "\n")
            self._length += 1
            for box in text_boxes(pieces):
                self._add(box)


def find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost live elements with these tags, through content controls, links and insertions."""
    for child in parent:
        tag = child.tag
        if tag in _LEFT_OUT or (tag == _ROW and _is_row_gone(child)) or (tag in _DRAWINGS and _is_hidden(child)):
            continue
        if tag in tags:
            yield child
        else:
            yield from find(child, *tags)


def text_boxes(pieces: list[Piece]) -> Iterator[Element]:
    for piece in pieces:
        if not piece.text:
            yield from find(piece.element, TEXT_BOX)


def _notes(file: WordFile) -> Iterator[Element]:
    for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
        yield from (note for note in related_part(file, relationship) if note.get(qn("w:type"), "normal") == "normal")


def _is_row_gone(row: Element) -> bool:
    return descend(row, "trPr", "del") is not None or is_on(descend(row, "trPr", "hidden"))


def _is_hidden(drawing: Element) -> bool:
    return any(each.get("hidden") in ("1", "true") for each in drawing.iterchildren(qn("wp:docPr")))


def _text_of(child: Element, properties: Element | None) -> str:
    if child.tag == TEXT:
        text: str = child.text or ""
        fonts = None if text.isascii() else descend(properties, "rFonts")
        if fonts is not None and (signs := _SIGNS.get(fonts.get(qn("w:hAnsi")) or fonts.get(qn("w:ascii")))):
            text = "".join(signs.get(ord(each) & ~_PRIVATE_USE, each) for each in text)
        return text if text.isprintable() else text.translate(_ONE_LINE)
    if child.tag == _SYMBOL:
        code = int(child.get(_SYMBOL_CODE, "0"), 16) & ~_PRIVATE_USE
        return _SIGNS.get(child.get(qn("w:font")), {}).get(code, "□")
    return _CHARACTERS.get(child.tag, "")
