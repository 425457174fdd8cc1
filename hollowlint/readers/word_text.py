"""The text of a Word file with tracked changes accepted, and the XML that each piece of it stands in."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from hollowlint.readers import limits

Element = Any  # lxml ships no types

PARAGRAPH, RUN, TABLE, TEXT, TEXT_BOX = map(qn, ["w:p", "w:r", "w:tbl", "w:t", "w:txbxContent"])
VALUE, ID = qn("w:val"), qn("w:id")
BREAKS = frozenset(map(qn, ["w:br", "w:cr"]))
NOTE_REFERENCES = {qn("w:footnoteReference"): qn("w:footnote"), qn("w:endnoteReference"): qn("w:endnote")}
_CHARACTERS = {**dict.fromkeys([*BREAKS, qn("w:ptab")], " "), qn("w:tab"): "\t", qn("w:noBreakHyphen"): "-"}
_SYMBOL, _SYMBOL_CODE = qn("w:sym"), qn("w:char")
_SYMBOL_FONT = {"F02B": "+", "F02D": "−", "F0B4": "×", "F0B8": "÷", "F0A3": "≤", "F0B3": "≥", "F0AE": "→"}
_RUN_PROPERTIES, _HIDDEN = qn("w:rPr"), qn("w:vanish")
_DELETED_ROW = f"{qn('w:trPr')}/{qn('w:del')}"
_ROW = qn("w:tr")
# The fallback is a second copy of a text box, for old programs.
_LEFT_OUT = frozenset(
    [
        *map(qn, ["w:del", "w:moveFrom", "w:pPr", "w:sdtPr"]),
        "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    ]
)
_ONE_LINE = str.maketrans("\r\n", "  ")


class Piece(NamedTuple):
    """A child of a run. One that is not text, such as a picture or a note's number, has an empty `text`."""

    start: int
    text: str
    element: Element
    run: Element


class Paragraph(NamedTuple):
    start: int
    end: int
    pieces: list[Piece]


class WordText:
    """Each paragraph is a line: those of the body, with its cells and text boxes, and then those of the notes."""

    def __init__(self, file: WordFile) -> None:
        self.body: Element = file.element.body
        self.notes = {(note.tag, note.get(ID)): note for note in _notes(file)}
        self.paragraphs: dict[Element, Paragraph] = {}
        self._lines: list[str] = []
        self._length = 0
        for part in (self.body, *self.notes.values()):
            self._add(part)
        self.text = "".join(self._lines)

    def _add(self, container: Element) -> None:
        for paragraph in find(container, PARAGRAPH):
            start, pieces = self._length, []
            for run in find(paragraph, RUN):
                if _is_hidden(run):
                    continue
                for child in run:
                    if child.tag != _RUN_PROPERTIES:
                        pieces.append(Piece(self._length, _text_of(child), child, run))
                        self._length += len(pieces[-1].text)
            self.paragraphs[paragraph] = Paragraph(start, self._length, pieces)
            limits.BLOCKS.enforce(len(self.paragraphs))
            self._lines.append("".join(piece.text for piece in pieces) + "\n")
            self._length += 1
            for box in text_boxes(pieces):
                self._add(box)


def find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost live elements with these tags, through content controls, links and insertions."""
    for child in parent:
        tag = child.tag
        if tag in _LEFT_OUT or (tag == _ROW and child.find(_DELETED_ROW) is not None):
            continue
        if tag in tags:
            yield child
        else:
            yield from find(child, *tags)


def text_boxes(pieces: list[Piece]) -> Iterator[Element]:
    for piece in pieces:
        if not piece.text:
            yield from find(piece.element, TEXT_BOX)


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(VALUE) not in ("0", "false", "off")


def related_part(file: WordFile, relationship: str) -> Element:
    """The part's root element, or nothing to iterate over if the file has no such part."""
    for related in file.part.rels.values():
        if related.reltype == relationship:
            return parse_xml(related.target_part.blob)
    return ()


def _notes(file: WordFile) -> Iterator[Element]:
    for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
        yield from (note for note in related_part(file, relationship) if note.get(qn("w:type"), "normal") == "normal")


def _is_hidden(run: Element) -> bool:
    return len(run) > 1 and is_on(next(run[0].iterchildren(_HIDDEN), None))


def _text_of(child: Element) -> str:
    if child.tag == TEXT:
        text: str = child.text or ""
        return text if text.isprintable() else text.translate(_ONE_LINE)
    if child.tag == _SYMBOL:
        return (
            _SYMBOL_FONT.get(child.get(_SYMBOL_CODE, "").upper(), "□") if child.get(qn("w:font")) == "Symbol" else "□"
        )
    return _CHARACTERS.get(child.tag, "")
