"""A copy of a Word file with findings as margin comments and fixes as tracked changes."""

import io
import re
from bisect import bisect_left
from collections.abc import Container, Sequence

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.oxml.ns import qn
from docx.text.run import Run

from hollowlint.model.findings import Fix
from hollowlint.model.source import Span
from hollowlint.output.word_changes import track_changes
from hollowlint.output.word_runs import number_changes, split_runs
from hollowlint.readers.word_margin import COMMENT_MARKS, OUR_NAME, Thread, threads_of
from hollowlint.readers.word_text import NOTE_REFERENCES, PARAGRAPH, RUN, TEXT_BOX, WordText
from hollowlint.readers.word_xml import ID, VALUE, Element, open_word, part_for, related_part

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOTE_PARTS = {qn("w:footnotes"): RELATIONSHIP_TYPE.FOOTNOTES, qn("w:endnotes"): RELATIONSHIP_TYPE.ENDNOTES}


def commented_copy(data: bytes, notes: Sequence[tuple[Span, str]], fixes: Sequence[Fix] = ()) -> bytes:
    """Each note goes on the words of its span. Spans come from reading this same file, and fixes are trackable."""
    file = open_word(data)
    word_text = WordText(file)
    kept = _withdraw_comments(file, word_text, {line for _, message in notes for line in message.split("\n")})
    _add_comments(file, word_text, notes, kept)
    _drop_undefined_styles(file)
    track_changes(word_text, fixes)
    note_roots = list({note.getparent(): None for note in word_text.notes.values()})
    number_changes([file.element, *note_roots, *(comment._element for comment in file.comments)])
    for root in note_roots if fixes else ():
        if part := part_for(file, _NOTE_PARTS[root.tag]):  # python-docx holds these as bytes
            part._blob = serialize_part_xml(root)
    copy = io.BytesIO()
    file.save(copy)
    return copy.getvalue()


def _add_comments(file: WordFile, word_text: WordText, notes: Sequence[tuple[Span, str]], kept: list[Thread]) -> None:
    edges = sorted({edge for span, _ in notes for edge in (span.start, span.end)})
    every_piece = []
    for element, paragraph in word_text.paragraphs.items():
        split_runs(paragraph.pieces, edges)
        every_piece += word_text.pieces_of(element, paragraph.start)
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
        if any(
            lines[-1] == f"[{old.rule} {old.finding_id}]" or (lines[0] == old.opening and old.paragraph is paragraph)
            for old in kept
        ):
            continue
        runs = [Run(run, file) for run in (ends[0], _past_comments(ends[1]))]
        file.add_comment(runs, _NOT_IN_XML.sub("", message), author=OUR_NAME, initials="HL")


def _drop_undefined_styles(file: WordFile) -> None:
    """python-docx gives a comment styles that a file has only if Word has already put a comment in it."""
    defined = {style.get(qn("w:styleId")) for style in related_part(file, RELATIONSHIP_TYPE.STYLES)}
    undefined = {"CommentReference", "CommentText"} - defined
    for root in (file.element, *(comment._element for comment in file.comments)):
        for use in [each for each in root.iter(qn("w:rStyle"), qn("w:pStyle")) if each.get(VALUE) in undefined]:
            use.getparent().remove(use)


def _past_comments(run: Element) -> Element:
    """The last comment that ends with the run. One that came after ours would be taken for a reply."""
    for following in run.itersiblings():
        if following.tag == RUN and following.find(qn("w:commentReference")) is not None:
            run = following if following.find(qn("w:t")) is None else run
        elif following.tag != qn("w:commentRangeEnd"):
            break
    return run


def _withdraw_comments(file: WordFile, word_text: WordText, new_lines: Container[str]) -> list[Thread]:
    """Removes an earlier run's comments. Returns those that stay, since someone has answered or resolved them."""
    ours = [each for each in threads_of(file, word_text) if each.author == OUR_NAME or each.opening in new_lines]
    if gone := {each.key for each in ours if not each.replies and not each.is_handled}:
        for element in [*(comment._element for comment in file.comments), *word_text.body.iter(*COMMENT_MARKS)]:
            if element.get(ID) in gone:
                element = _with_own_run(element)
                element.getparent().remove(element)
    return [each for each in ours if each.key not in gone]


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
