"""Bytes to text, and line ends."""

import codecs
import logging
import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from bs4.dammit import UnicodeDammit

from hollowlint.model.document import Document, Run
from hollowlint.model.source import Source, Span
from hollowlint.readers import limits
from hollowlint.readers.limits import UnreadableError

_CODECS_WITH_MARK = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16-be"}
_UTF8_AS_1252 = re.compile("â€|âˆ|â†|Ã[\u00a0-\u00bf—]")  # dashes, quotes, signs, arrows and accents
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # its remarks name no file


def decode(path: str, data: bytes) -> Source:
    limits.TEXT_SIZE.enforce(len(data))
    if not data:
        return Source(path, "")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise UnreadableError("not a text file; save it as UTF-8 text")
    if decoded.original_encoding == "windows-1252" and (garbled := _UTF8_AS_1252.search(text)):
        line, _ = Source(path, text).position(garbled.start())
        raise UnreadableError(
            f"line {line} is UTF-8 but other lines are not; mend the odd characters and save as UTF-8"
        )
    limits.LINES.enforce(max(text.count("\n"), text.count("\r")))
    marked = (codec for mark, codec in _CODECS_WITH_MARK.items() if data.startswith(mark))
    source = Source(path, text, next(marked, decoded.original_encoding))
    # A file with damaged characters is still read, but nothing may write it back.
    try:
        return source if source.encode(text) == data else replace(source, encoding=None)
    except UnicodeError:
        return replace(source, encoding=None)


def with_any_line_ends(read: Callable[[Source], Document], source: Source) -> Document:
    """Run a reader that knows only line feeds, then move its places to where they are in the real text."""
    if "\r" not in source.text:
        return read(source)
    document = read(replace(source, text=source.text.replace("\r\n", "\n").replace("\r", "\n")))
    shortened = [found.start() - count for count, found in enumerate(re.finditer("\r\n", source.text))]

    def moved(offset: int) -> int:
        return offset + bisect_left(shortened, offset)

    def moved_span(span: Span) -> Span:
        return Span(span.path, moved(span.start), moved(span.end))

    return replace(
        document,
        source=replace(source, hidden=tuple((moved(start), moved(end)) for start, end in document.source.hidden)),
        blocks=tuple(
            block._replace(runs=tuple(Run(at, moved(start), moved(end)) for at, start, end in block.runs))
            for block in document.blocks
        ),
        links=tuple(link._replace(span=moved_span(link.span)) for link in document.links),
        comments=tuple(remark._replace(span=moved_span(remark.span)) for remark in document.comments),
        unread=tuple(remark._replace(span=moved_span(remark.span)) for remark in document.unread),
    )
