"""Word files to a document."""

import re
from itertools import groupby
from operator import itemgetter

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from hollowlint.model.document import Document, Style
from hollowlint.model.source import Source
from hollowlint.readers.builder import Builder
from hollowlint.readers.grid import Cell, add_merged_table
from hollowlint.readers.packages import opened_package
from hollowlint.readers.text import Text
from hollowlint.readers.word_headings import unstyled_headings
from hollowlint.readers.word_links import links_of
from hollowlint.readers.word_markers import region_markers
from hollowlint.readers.word_styles import Role
from hollowlint.readers.word_text import (
    BREAKS,
    NOTE_REFERENCES,
    PARAGRAPH,
    RUN,
    TABLE,
    TEXT,
    Piece,
    WordText,
    find,
    text_boxes,
)
from hollowlint.readers.word_xml import ID, Element, open_word, related_part, setting, whole_number

_ROW, _CELL, _COMMENT_REFERENCE = map(qn, ["w:tr", "w:tc", "w:commentReference"])
_UNREAD = {
    qn("m:oMath"): "an equation",
    qn("w:object"): "an embedded object",
    qn("c:chart"): "a chart",
    qn("dgm:relIds"): "a SmartArt diagram",
}
_INSERTED_FILE = qn("w:altChunk")
_TYPED_BULLET = re.compile(r"[•●▪◦]\s*")
_WIDEST_CELL = 63  # Word allows no more columns


def read_word(path: str, data: bytes) -> Document:
    with opened_package(data, ".docx"):
        file = open_word(data)
        word_text = WordText(file)
        comments = {
            comment.get(ID): " ".join("".join(each.text or "" for each in line.iter(TEXT)) for line in comment)
            for comment in related_part(file, RELATIONSHIP_TYPE.COMMENTS)
        }
        reader = _WordReader(Builder(path), file, word_text, comments)
        reader.read(word_text.body)
    return reader.builder.document(Source(path, word_text.text, None))


class _WordReader:
    def __init__(self, builder: Builder, file: WordFile, word_text: WordText, comments: dict[str, str]) -> None:
        self.builder = builder
        self._links = {key: each.target_ref for key, each in file.part.rels.items() if each.is_external}
        self._word_text = word_text
        self._notes = dict(word_text.notes)
        self._styles = word_text.styles
        self._markers = region_markers(word_text)
        self._headings = unstyled_headings(word_text, self._markers)
        self._comments = comments
        self._place = 0  # the end of the last paragraph read
        self._waiting: list[tuple[Element, Text | None]] = []  # text boxes, and notes with the text that cites them
        builder.anchors += [mark.get(qn("w:name"), "") for mark in word_text.body.iter(qn("w:bookmarkStart"))]

    def read(self, container: Element) -> None:
        box = ""
        carried: Text | None = None
        for element in find(container, PARAGRAPH, TABLE, _INSERTED_FILE):
            if element.tag == PARAGRAPH and self._word_text.paragraphs[element].joins_next:
                carried = self._joined(element, carried)
                continue
            if element.tag != PARAGRAPH and carried:
                self.builder.paragraph(carried)
                carried = None
            if marker := self._markers.get(element):
                self.builder.comment(*self._word_text.paragraphs[element][:2], marker)
            role = self._role_of(element) if element.tag == PARAGRAPH else Role()
            if role.box != box:
                self.builder.close_box(f"style {box}")
                if box := role.box:
                    self.builder.open_box(f"style {box}")
            if element.tag == TABLE:
                self.builder.close_lists()
                self._table(element)
            elif element.tag == _INSERTED_FILE:
                self.builder.unread(self._place, self._place, "an inserted file")
            elif role.drop_cap:
                carried = self._joined(element, carried)
            elif not role.contents and not marker:
                self._paragraph(element, role, carried)
                carried = None
            self._read_waiting()
        self.builder.paragraph(carried or Text(0))
        self._read_waiting()
        self.builder.close_box(f"style {box}")

    def _read_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for container, citing in waiting:
            with self.builder.note_on(() if citing is None else [citing]):
                self._read_apart(container, boxed=citing is None)

    def _read_apart(self, container: Element, boxed: bool) -> None:
        if boxed:
            self.builder.open_box("frame")
        with self.builder.apart_from_lists():
            self.read(container)
        if boxed:
            self.builder.close_box("frame")

    def _role_of(self, paragraph: Element) -> Role:
        found = self._word_text.paragraphs[paragraph]
        role = Role() if found.is_gone or found.joins_next else self._styles.role_of(paragraph)
        return role._replace(heading=self._headings[paragraph]) if paragraph in self._headings else role

    def _joined(self, element: Element, carried: Text | None) -> Text:
        """The start of a paragraph that goes on in the next, as after a drop cap or a deleted paragraph mark."""
        text = carried or Text(self._word_text.paragraphs[element].start)
        self._fill(text, element)
        return text

    def _paragraph(self, element: Element, role: Role, carried: Text | None) -> None:
        start, end, *_ = self._word_text.paragraphs[element]
        number = role.number
        typed_bullet = None if number or role.heading else _TYPED_BULLET.match(self._word_text.text, start, end)
        text = carried or Text(start)
        if role.heading and number and start < end and not carried:
            text.put(number.label, start, start)
            text.space(start, start)
        self._fill(text, element, typed_bullet.end() if typed_bullet else start)
        if not text:
            return
        if number and not role.heading:
            self.builder.item_at(text, number.depth, number.ordered, number.restarts, number.label)
        elif typed_bullet:
            self.builder.item_at(text, 1, ordered=False)
        else:
            self.builder.close_lists()
            if role.heading:
                self.builder.heading(text, role.heading)
            else:
                (self.builder.code if role.code else self.builder.paragraph)(text)

    def _fill(self, text: Text, element: Element, skip_to: int = 0) -> None:
        start, self._place, pieces, *_ = self._word_text.paragraphs[element]
        if next(element.iter(*_UNREAD), None) is not None:
            shown = {piece.run for piece in pieces}
            for found in find(element, *_UNREAD):
                if (run := next(found.iterancestors(RUN, PARAGRAPH))).tag == PARAGRAPH or run in shown:
                    self.builder.unread(start, self._place, _UNREAD[found.tag])
        self._waiting += [(box, None) for box in text_boxes(pieces)]
        opened: set[Style] = set()
        links = links_of(pieces, {} if self._is_in_note(element) else self._links)  # notes number their addresses apart
        for link, group in groupby(zip(pieces, links, strict=True), itemgetter(1)):
            linked = [piece for piece, _ in group]
            bookmark = text.bookmark()
            for piece in linked:
                if not piece.text:
                    self._read_reference(piece, text)
                    continue
                look = self._styles.look_of(piece.run)
                # Word splits runs at will, so a style lasts until a run comes without it.
                styles = {*look.styles, Style.LINK} if link else set(look.styles)
                for style in opened - styles:
                    text.close(style)
                for style in styles - opened:
                    text.open(style)
                opened = styles
                if piece.element.tag in BREAKS:
                    text.line_break(piece.start, piece.start + 1)
                else:
                    cut = max(skip_to - piece.start, 0)
                    (text.copy_raised if look.raised else text.copy)(piece.text[cut:], piece.start + cut)
            if link and link[1]:
                self.builder.link(linked[0].start, linked[-1].end, link[1], text.since(bookmark))
        for style in opened:
            text.close(style)

    def _read_reference(self, piece: Piece, text: Text) -> None:
        tag, key = piece.element.tag, piece.element.get(ID)
        if tag in NOTE_REFERENCES and (note := self._notes.pop((NOTE_REFERENCES[tag], key), None)) is not None:
            self._waiting.append((note, text))
        elif tag == _COMMENT_REFERENCE and key in self._comments:
            self.builder.comment(piece.start, piece.start, self._comments[key])

    def _is_in_note(self, paragraph: Element) -> bool:
        return next(paragraph.iterancestors(self._word_text.body.tag), None) is None

    def _table(self, table: Element) -> None:
        rows = [(row, list(find(row, _CELL))) for row in find(table, _ROW)]
        if len(rows) == 1 and len(rows[0][1]) == 1:  # the usual way to draw a sidebar
            self._read_apart(rows[0][1][0], boxed=True)
            return
        grid = []
        for row, cells in rows:
            skipped = min(whole_number(setting(row, "trPr", "gridBefore"), 0), _WIDEST_CELL)
            grid.append([Cell(Text(self._place))] * skipped + [self._cell(cell) for cell in cells])
        repeated = [setting(row, "trPr", "tblHeader") not in (None, "0", "false") for row, _ in rows]
        header_rows = [*repeated, False].index(False)
        if len(rows) > 2 and any(setting(cell, "tcPr", "vMerge") == "restart" for cell in rows[0][1]):
            header_rows = max(header_rows, 2)
        add_merged_table(self.builder, grid, header_rows)

    def _cell(self, cell: Element) -> Cell:
        paragraphs = list(find(cell, PARAGRAPH))
        text = Text(self._word_text.paragraphs[paragraphs[0]].start if paragraphs else self._place)
        for paragraph in paragraphs:
            start, end, _, joins_next, _ = self._word_text.paragraphs[paragraph]
            number = self._role_of(paragraph).number
            if number and start == end:  # a die column that Word numbers by itself
                text.put(number.label.rstrip(".)"), start, start)
            self._fill(text, paragraph)
            if not joins_next:
                text.line_break(end, end + 1)
        columns = min(whole_number(setting(cell, "tcPr", "gridSpan"), 1), _WIDEST_CELL) or 1
        return Cell(text, columns, continues=not text and setting(cell, "tcPr", "vMerge") not in (None, "restart"))
