"""Divides a book into chapters and appendices. A chapter may be a file or a heading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from hollowlint.model.document import Block, BlockKind, Document
from hollowlint.model.facts import Chapter, Evidence, Origin, Stance
from hollowlint.model.sections import Form, Section
from hollowlint.model.source import Span
from hollowlint.sections.labels import Label, label_of, label_of_file

_DIVISIONS = ("chapter", "appendix")
_SHORTEST_CHAPTER = 600  # characters; numbered headings closer together than this are steps
_SHORTEST_UNNUMBERED = 3000  # on average; with no number to say so, only length makes a heading a chapter
_FEWEST_UNNUMBERED = 3
_Opening = tuple[Block, Label]


def chapters_of_book(files: Sequence[Section]) -> list[Chapter]:
    """Those that each file shows. If none has a number and one file is most of the book, its top headings too."""
    shown = [chapter for file in files for chapter in file.opening.chapters]
    if not files or any(chapter.number is not None for chapter in shown):
        return shown
    longest = max(files, key=lambda file: file.extent.end)
    whole = longest.opening.chapters[0]
    tops = [top for top in longest.children if top.form is Form.HEADING and whole.extent.contains(top.span)]
    is_the_book = 3 * longest.extent.end > 2 * sum(file.extent.end for file in files)
    if not is_the_book or not _FEWEST_UNNUMBERED <= len(tops) <= whole.extent.end / _SHORTEST_UNNUMBERED:
        return shown
    headed = [_chapter(top.span, None, top.title, top.extent) for top in tops if top.span != whole.span]
    starts = [0, *(chapter.span.start for chapter in headed)]
    divided = [
        replace(chapter, extent=Span(whole.span.path, start, end))
        for chapter, start, end in zip([whole, *headed], starts, [*starts[1:], whole.extent.end], strict=True)
    ]
    return [part for chapter in shown for part in (divided if chapter is whole else [chapter])]


def chapters_of(document: Document) -> Iterator[Chapter]:
    """A file's chapters cover all its text."""
    headings = [block for block in document.blocks if block.kind is BlockKind.HEADING and block.text]
    from_name = label_of_file(PurePosixPath(document.path).stem)
    openings = _openings(document, headings, from_name is not None)
    source = document.source
    starts = [source.line_starts[source.position(block.span().start)[0] - 1] for block, _ in openings]
    ends = [*starts, len(document.source.text)]
    if openings and openings[0][0] is headings[0]:
        starts[0] = 0
    else:
        # A title above the file's own numbered chapters takes no number from the file's name.
        front_matter = any(label.noun != "appendix" for _, label in openings)
        yield _whole_file(document, headings, None if front_matter else from_name, ends[0])
    for (block, label), start, end in zip(openings, starts, ends[1:], strict=True):
        yield _chapter(block.span(), label, label.title or block.text, Span(document.path, start, end))


def _openings(document: Document, headings: list[Block], name_is_numbered: bool) -> list[_Opening]:
    labelled = [(block, label) for block in headings if (label := label_of(block.text))]
    named = [(block, label) for block, label in labelled if label.noun in _DIVISIONS]
    bare = [(block, label) for block, label in labelled if label.noun in ("", "section") and label.number.isdigit()]
    opens_file = bool(bare) and bare[0][0] is headings[0]
    if named and not opens_file:
        level = named[0][0].level
        # Headings such as "Chapter 4" in an introduction's tour of the book only describe chapters.
        tour = name_is_numbered and len(named) > 1 and level > headings[0].level
        named = [] if tour else [(block, label) for block, label in named if block.level <= level]
        if any(label.noun == "chapter" for _, label in named):
            return named
    if bare and (opens_file or not name_is_numbered):
        level = bare[0][0].level
        run = _rising([(block, label) for block, label in bare if block.level == level])
        if opens_file or _fills_book(document, run, headings):
            named = [*run, *((block, label) for block, label in named if block.level <= level)]
    return sorted(named, key=lambda opening: opening[0].span().start)


def _rising(openings: list[_Opening]) -> list[_Opening]:
    run = openings[:1]
    for block, label in openings[1:]:
        if int(label.number) > int(run[-1][1].number):
            run.append((block, label))
    return run


def _fills_book(document: Document, run: list[_Opening], headings: list[Block]) -> bool:
    """Whether "1. ...", "2. ..." under a title are the chapters of a book in one file."""
    level = run[0][0].level
    peers = sum(block.level == level for block in headings)
    if len(run) < 2 or 2 * len(run) <= peers or sum(block.level < level for block in headings) > 1:
        return False
    return level == 1 or len(document.source.text) - run[0][0].span().start >= _SHORTEST_CHAPTER * len(run)


def _whole_file(document: Document, headings: list[Block], from_name: Label | None, end: int) -> Chapter:
    declared = "".join(document.front_matter.get("title", ())[:1])
    first = headings[0] if headings and not (declared and headings[0].level > 1) else None
    title = first.text if first else declared
    label = label_of(title)
    if label and label.noun in ("", *_DIVISIONS) and (label.noun or label.number.isdigit()):
        title = label.title or title
    else:
        label = from_name
    title = title or (from_name.title if from_name else re.sub("[_-]+", " ", PurePosixPath(document.path).stem))
    span = first.span() if first else Span(document.path, 0, 0)
    return _chapter(span, label, title, Span(document.path, 0, end))


def _chapter(span: Span, label: Label | None, title: str, extent: Span) -> Chapter:
    evidence = Evidence(span, span, Stance.RULE, Origin.DEFINITION, (), "", "")
    if label and label.noun == "appendix":
        return Chapter(evidence, None, title, extent, label.number)
    return Chapter(evidence, int(label.number) if label and label.number.isdigit() else None, title, extent)
