"""hollowlint's own comments in a Word file, and what people have answered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from hollowlint.readers.word_text import BREAKS, NOTE_REFERENCES, PARAGRAPH, RUN, TEXT, WordText, find
from hollowlint.readers.word_xml import AUTHOR, ID, Element, related_part

OUR_NAME = "hollowlint"
COMMENT_MARKS = _START, _END, _REFERENCE = tuple(
    map(qn, ["w:commentRangeStart", "w:commentRangeEnd", "w:commentReference"])
)
_SIGNATURE = re.compile(r"^\[([a-z-]+) ([0-9a-f]{8}(?:-\d+)?)\]", re.MULTILINE)  # a rule and a finding's id
_THREADS = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
_THREAD = "{http://schemas.microsoft.com/office/word/2012/wordml}"
_PARAGRAPH_ID = qn("w14:paraId")
# LibreOffice opens a reply with a line such as: Reply to hollowlint (01/02/2030, 10:15): "..."
_QUOTED_PARENT = re.compile(r"(?!\W*intended)[^(\n]+\([^)]*\d:\d\d[^)]*\) ?: ?[\"“„«].*?[\"”“»]", re.IGNORECASE)


class Reply(NamedTuple):
    author: str  # empty for words typed into the comment itself
    text: str


@dataclass
class Thread:
    """A comment that ends as hollowlint's do. Word can replace every author's name, so the name is not asked."""

    key: str
    author: str
    opening: str  # its first line
    rule: str
    finding_id: str
    is_handled: bool  # someone has resolved it, or begun a reply
    replies: list[Reply] = field(default_factory=list)
    covers: list[tuple[int, int]] = field(default_factory=list)  # its words, or the note or text box that it is on
    paragraph: Element | None = None  # where it ends


def threads_of(file: WordFile, word_text: WordText) -> list[Thread]:
    comments = {each.get(ID): each for each in related_part(file, RELATIONSHIP_TYPE.COMMENTS)}
    if not comments:
        return []
    keys = {line.get(_PARAGRAPH_ID): key for key, comment in comments.items() for line in comment.iter(PARAGRAPH)}
    keys.pop(None, None)
    links = {keys.get(each.get(f"{_THREAD}paraId")): each for each in related_part(file, _THREADS)}
    parents = {key: keys.get(link.get(f"{_THREAD}paraIdParent")) for key, link in links.items()}
    answered = set(parents.values())
    threads = {}
    for key, comment in comments.items():
        text, link = _text_of(comment), links.get(key, {})
        if (signature := _SIGNATURE.search(text)) and not parents.get(key):
            is_handled = key in answered or link.get(f"{_THREAD}done") in ("1", "true")
            opening = text.partition("\n")[0]
            threads[key] = Thread(key, comment.get(AUTHOR, ""), opening, signature[1], signature[2], is_handled)
            if added := " ".join(text[signature.end() :].split()):
                threads[key].replies.append(Reply("", added))
    follows = _place(threads, word_text)
    for key, comment in comments.items():
        # Programs that keep no threads put a reply straight after its comment.
        parent = parents.get(key, follows.get(key))
        if key not in threads and parent in threads:
            text = _text_of(comment)
            quoted = _QUOTED_PARENT.match(text[:500])
            if words := " ".join(text[quoted.end() if quoted else 0 :].split()):
                threads[parent].replies.append(Reply(comment.get(AUTHOR, ""), words))
    return list(threads.values())


def _text_of(comment: Element) -> str:
    lines = (
        "".join(
            (child.text or "") if child.tag == TEXT else "\n" * (child.tag in BREAKS)
            for run in find(paragraph, RUN)
            for child in run
        )
        for paragraph in find(comment, PARAGRAPH)
    )
    return "\n".join(lines).strip()


def _place(threads: dict[str, Thread], word_text: WordText) -> dict[str, str]:
    """Fills in where each thread is. Returns, for a comment that ends where one of them does, that thread's key."""
    pieces = {piece.element: piece for each in word_text.paragraphs.values() for piece in each.pieces}
    follows, last = {}, ""
    opened: dict[str, Thread] = {}
    for element in word_text.body.iter():
        tag, key = element.tag, element.get(ID)
        if tag == _START and key in threads:
            opened[key] = threads[key]
        elif tag == _END:
            opened.pop(key, None)
        elif tag == _REFERENCE and key in threads:
            last, threads[key].paragraph = key, next(element.iterancestors(PARAGRAPH), None)
        elif tag == _REFERENCE:
            follows[key] = last
        elif piece := pieces.get(element):
            last = "" if piece.text else last
            note = word_text.notes.get((NOTE_REFERENCES.get(tag), key))
            for thread in opened.values():
                thread.covers += [(piece.start, piece.end)] if piece.text else _extents(word_text, note)
        elif tag == PARAGRAPH:
            last = ""
    return follows


def _extents(word_text: WordText, note: Element | None) -> Iterator[tuple[int, int]]:
    return (word_text.paragraphs[each][:2] for each in find(() if note is None else note, PARAGRAPH))
