"""The marked regions of a manuscript, which `build --update` fills and `check` keeps current.

A filled region opens with a comment that holds its format's version and a checksum of what was written, so that text
that is merely old can be told from text that someone has edited.
"""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding, Fix
from hollowlint.model.prose import Marker
from hollowlint.model.source import Span
from hollowlint.output.page_markdown import markdown_body
from hollowlint.project.compiling.book import Book
from hollowlint.project.settings.rules import STALE_REGION
from hollowlint.sheets.edition import QUICK_REFERENCE, Edition

REGION_VERSION = 1
_BEGIN, _END = f"<!-- hollowlint:begin {QUICK_REFERENCE} -->", "<!-- hollowlint:end -->"
_SEAL = re.compile(r"\s*<!--\s+generated\s+version=(\d{1,9})\s+checksum=(\w+)[^>]*>")
_LINE_END = re.compile(r"\r\n|\r|\n")
_LAYOUT = re.compile(r"^[ \t]*-(?= )|^\|[-|: ]+$|[\\*_]", re.MULTILINE)


class _Region(NamedTuple):
    marker: Span
    fault: str = ""  # why it cannot be filled
    fix: Fix | None = None  # None when it is current


def stale_regions(book: Book, edition: Edition) -> list[Finding]:
    stale = "The quick reference here is out of date; `hollowlint build --update` rewrites it."
    return [
        Finding(STALE_REGION.name, STALE_REGION.kind, STALE_REGION.severity, region.marker, region.fault or stale)
        for region in _regions(book, edition)
        if region.fault or region.fix
    ]


def region_updates(book: Book, edition: Edition) -> list[Fix]:
    """Fails unless every region can be filled."""
    regions = list(_regions(book, edition))
    if not regions:
        where = book.shown(book.layout.focus)
        raise HollowlintError(f"{where}: no region to update; put {_BEGIN} and {_END} on two lines of a chapter")
    for marker, fault, _ in regions:
        if fault:
            line, _ = book.sources[marker.path].position(marker.start)
            raise HollowlintError(f"{book.shown(marker.path)}:{line}: {fault} Nothing was changed.")
    return [region.fix for region in regions if region.fix]


def _regions(book: Book, edition: Edition) -> Iterator[_Region]:
    for _, markers in groupby(book.graph.facts(Marker), lambda marker: marker.span.path):
        opened = None
        for marker in [*markers, None]:
            if marker and not marker.opens:
                unopened = _Region(marker.span, f"This marker has no {_BEGIN} before it.")
                yield _region(book, edition, opened, marker) if opened else unopened
            elif opened:
                yield _Region(opened.span, f"This marker has no {_END} after it.")
            opened = marker if marker and marker.opens else None


def _region(book: Book, edition: Edition, begin: Marker, end: Marker) -> _Region:
    source = book.sources[begin.span.path]
    inside = Span(source.path, begin.span.end, end.span.start)
    old = source.text[inside.start : inside.end]
    if begin.region != QUICK_REFERENCE:
        return _Region(begin.span, f'No region is called "{begin.region}"; the marker is {_BEGIN}.')
    if not source.encoding:
        return _Region(begin.span, "Only a Markdown or text file that is saved as UTF-8 can hold a region.")
    if any(
        source.line(source.position(at.start)[0]).strip() != source.text[at.start : at.end]
        for at in (begin.span, end.span)
    ):
        return _Region(begin.span, "Each marker of a region must stand on a line of its own.")
    seal = _SEAL.match(old)
    if seal and int(seal[1]) != REGION_VERSION:
        return _Region(begin.span, f"This region is of version {seal[1]}; this hollowlint writes {REGION_VERSION}.")
    if _checksum(old[seal.end() :]) != seal[2] if seal else old.strip():
        advice = "Move what should be kept out of it, delete the rest, and run `hollowlint build --update`."
        return _Region(begin.span, f"This region has been edited by hand. {advice}")

    topic = edition.contents.topic_at(begin.span)
    body = markdown_body(edition.quick_reference(begin.span), max(topic.level if topic else 0, 1) + 1)
    if seal and seal[2] == _checksum(body):
        return _Region(begin.span)
    new_seal = f"<!-- generated version={REGION_VERSION} checksum={_checksum(body)} (edit the rules, not this) -->"
    line_end = _LINE_END.search(old)
    new = f"\n{new_seal}\n\n{body}\n".replace("\n", line_end[0] if line_end else "\n")
    return _Region(begin.span, fix=Fix(inside, new, safe=True))


def _checksum(text: str) -> str:
    """Blind to rewrapping, line ends and a Markdown formatter's padding, none of which is an edit."""
    return sha256("".join(_LAYOUT.sub("", _LINE_END.sub("\n", text)).split()).encode(errors="replace")).hexdigest()[:12]
