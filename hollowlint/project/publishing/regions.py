"""The marked regions of a manuscript, which `build --update` fills and `check` keeps current.

A filled region opens with a line that holds its format's version and a checksum of what was written, so that text
that is merely old can be told from text that someone has edited.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding, Fix
from hollowlint.model.prose import Marker
from hollowlint.model.source import Span, is_word
from hollowlint.output.page_markdown import markdown_body
from hollowlint.project.checking.run import texts_of
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.edits import Rewrite, changed_since_read, plan_rewrites, write_rewrites
from hollowlint.project.editing.word_chapters import PROTECTED, WordChapter, open_chapter
from hollowlint.project.files.disk import read_bytes, require_writable, write_atomically
from hollowlint.project.settings.look import look_of
from hollowlint.project.settings.rules import STALE_REGION
from hollowlint.sheets.edition import QUICK_REFERENCE, Edition

REGION_VERSION = 1
_SEAL = re.compile(r"\s*<!--\s+generated\s+version=(\d{1,9})\s+checksum=(\w+)[^>]*>")
_LINE_END = re.compile(r"\r\n|\r|\n")
_LAYOUT = re.compile(r"^[ \t]*-(?= )|^\|[-|: ]+$|[\\*_]", re.MULTILINE)


class _Region(NamedTuple):
    marker: Span
    fault: str = ""  # why it cannot be filled
    fix: Fix | None = None  # for a text file's region that is out of date
    fill: Callable[[], None] | None = None  # for a Word file's, which it changes in memory


@dataclass(frozen=True)
class Updates:
    rewrites: Sequence[Rewrite] = ()
    word_files: Mapping[str, tuple[bytes, bytes]] = field(default_factory=dict)  # as each was read, and is to be

    def write(self, book: Book) -> list[Path]:
        """Nothing is written unless every file is as it was read, and may be changed."""
        for path, (old, _) in self.word_files.items():
            require_writable(book.root / path)
            if read_bytes(book.root / path) != old:
                raise changed_since_read(book, path)
        write_rewrites(book, self.rewrites)
        for path, (_, new) in self.word_files.items():
            write_atomically(book.root / path, new)
        return [book.root / path for path in (*(each.source.path for each in self.rewrites), *self.word_files)]


def stale_regions(book: Book, edition: Edition) -> list[Finding]:
    stale = "The quick reference here is out of date; `hollowlint build --update` rewrites it."
    return [
        Finding(STALE_REGION.name, STALE_REGION.kind, STALE_REGION.severity, region.marker, region.fault or stale)
        for region in _regions(book, edition, cache(partial(open_chapter, book)))
        if region.fault or region.fix or region.fill
    ]


def region_updates(book: Book, edition: Edition) -> Updates:
    """Fails unless every region can be filled."""
    opened = cache(partial(open_chapter, book))
    regions = list(_regions(book, edition, opened))
    if not regions:
        begin, end = _markers(max(book.layout.chapters, key=is_word, default=""))
        where = book.shown(book.layout.focus)
        raise HollowlintError(f"{where}: no region to update; put {begin} and {end} on two lines of a chapter")
    for region in regions:
        if region.fault:
            raise HollowlintError(f"{texts_of(book).place(region.marker).brief}: {region.fault} Nothing was changed.")
    chapters = {region.marker.path: opened(region.marker.path) for region in regions if region.fill}
    for path, chapter in chapters.items():
        if chapter.protection:
            raise HollowlintError(f"{book.shown(path)}: {PROTECTED}. Nothing was changed.")
    for fill in filter(None, (region.fill for region in regions)):
        fill()
    return Updates(
        plan_rewrites(book, [region.fix for region in regions if region.fix]),
        {path: (chapter.data, chapter.package.saved()) for path, chapter in chapters.items()},
    )


def _markers(path: str) -> tuple[str, str]:
    form = "“{}”" if is_word(path) else "<!-- {} -->"
    return form.format(f"hollowlint:begin {QUICK_REFERENCE}"), form.format("hollowlint:end")


def _regions(book: Book, edition: Edition, word_chapter: Callable[[str], WordChapter]) -> Iterator[_Region]:
    for path, markers in groupby(book.graph.facts(Marker), lambda marker: marker.span.path):
        opened, (begin, end) = None, _markers(path)
        for marker in [*markers, None]:
            if not marker or marker.opens:
                yield from [_Region(opened.span, f"This marker has no {end} after it.")] if opened else ()
            elif not opened:
                yield _Region(marker.span, f"This marker has no {begin} before it.")
            elif opened.region != QUICK_REFERENCE:
                yield _Region(opened.span, f'No region is called "{opened.region}"; the marker is {begin}.')
            elif is_word(path):
                yield _word_region(book, edition, word_chapter(path), opened.span, marker.span)
            else:
                yield _text_region(book, edition, opened.span, marker.span)
            opened = marker if marker and marker.opens else None


def _text_region(book: Book, edition: Edition, begin: Span, end: Span) -> _Region:
    source = book.sources[begin.path]
    inside = Span(source.path, begin.end, end.start)
    old = source.text[inside.start : inside.end]
    if not source.encoding:
        return _Region(begin, "Only a Word file, or a Markdown or text file saved as UTF-8, can hold a region.")
    if any(source.line(source.position(at.start)[0]).strip() != source.text[at.start : at.end] for at in (begin, end)):
        return _Region(begin, "Each marker of a region must stand on a line of its own.")
    seal = _SEAL.match(old)
    is_edited = _checksum(old[seal.end() :]) != seal[2] if seal else bool(old.strip())
    if fault := _fault(int(seal[1]) if seal else None, is_edited):
        return _Region(begin, fault)

    body = markdown_body(edition.quick_reference(begin), _level(edition, begin))
    if seal and seal[2] == _checksum(body):
        return _Region(begin)
    new_seal = f"<!-- generated version={REGION_VERSION} checksum={_checksum(body)} (edit the rules, not this) -->"
    line_end = _LINE_END.search(old)
    new = f"\n{new_seal}\n\n{body}\n".replace("\n", line_end[0] if line_end else "\n")
    return _Region(begin, fix=Fix(inside, new, safe=True))


def _word_region(book: Book, edition: Edition, chapter: WordChapter, begin: Span, end: Span) -> _Region:
    from hollowlint.output.word_region import Filling, region_at

    if not (region := region_at(chapter.package, chapter.text, begin.start, end.start)):
        return _Region(begin, "Each marker of a region must be a paragraph of its own, outside any table or box.")
    if fault := _fault(region.version, region.is_edited, " (a comment, picture or tracked change counts)"):
        return _Region(begin, fault)
    filling = Filling(edition.quick_reference(begin), look_of(book.config), _level(edition, begin))
    is_current = filling.checksum == region.checksum
    return _Region(begin, fill=None if is_current else partial(region.fill, filling, REGION_VERSION))


def _fault(version: int | None, is_edited: bool, aside: str = "") -> str:
    if version not in (None, REGION_VERSION):
        return f"This region is of version {version}; this hollowlint writes {REGION_VERSION}."
    advice = "Move what should be kept out of it, delete the rest, and run `hollowlint build --update`."
    return f"This region has been edited by hand{aside}. {advice}" if is_edited else ""


def _level(edition: Edition, begin: Span) -> int:
    """Of the region's headings."""
    topic = edition.contents.topic_at(begin)
    return max(topic.level if topic else 0, 1) + 1


def _checksum(text: str) -> str:
    """Blind to rewrapping, line ends and a Markdown formatter's padding, none of which is an edit."""
    return sha256("".join(_LAYOUT.sub("", _LINE_END.sub("\n", text)).split()).encode(errors="replace")).hexdigest()[:12]
