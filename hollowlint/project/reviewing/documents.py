"""A compiled book keeps no blocks, so a review reads its files again."""

from functools import lru_cache
from pathlib import Path

from hollowlint.model.deviations import Entry
from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Source
from hollowlint.project.compiling.book import Book
from hollowlint.project.files.disk import PACKAGE_SUFFIXES, read_manuscript, shown
from hollowlint.project.settings.config import CONFIG_NAME
from hollowlint.project.settings.declared import declared_facts
from hollowlint.readers.formats import read_document
from hollowlint.review.passages import Passage, passages_of
from hollowlint.review.quotations import Concordance
from hollowlint.review.shelf import Shelf


def passages_in(book: Book) -> list[Passage]:
    """In reading order, the deviation table first. The base rulebook is no part of a review."""
    entries = book.graph.facts(Entry)
    return [
        passage
        for path in book.sources
        for passage in passages_of(_document(book, path), [each for each in entries if each.span.path == path])
    ]


def shelf_of(book: Book) -> Shelf:
    concordances: dict[str, Concordance] = {}

    def concordance(path: str) -> Concordance:
        if path not in concordances:
            concordances[path] = Concordance(_document(book, path))
        return concordances[path]

    return Shelf(book.sources, concordance, book.graph)


def _document(book: Book, path: str) -> Document:
    return declared_facts(book.config) if path == CONFIG_NAME else _read_again(book.root, book.sources[path])


@lru_cache(maxsize=64)  # an editor checks the book at every pause
def _read_again(root: Path, source: Source) -> Document:
    """From the text that was compiled, which may be unsaved, so that places agree."""
    if not source.path.lower().endswith(PACKAGE_SUFFIXES):
        return read_document(source.path, source.text.encode("utf-8-sig", errors="replace"))
    document = read_document(source.path, read_manuscript(root / source.path))
    if document.source.text != source.text:
        raise HollowlintError(f"{shown(root / source.path)}: changed while it was being read; try again")
    return document
