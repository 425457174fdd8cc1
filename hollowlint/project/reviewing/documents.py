"""A book's text as read: in passages for a reader, and on a shelf for its quotations."""

from functools import cache

from hollowlint.model.deviations import Entry
from hollowlint.project.compiling.book import Book
from hollowlint.review.passages import Passage, passages_of
from hollowlint.review.quotations import Concordance
from hollowlint.review.shelf import Shelf


def passages_in(book: Book) -> list[Passage]:
    """In reading order, the deviation table first. The base rulebook is no part of a review."""
    entries = book.graph.facts(Entry)
    return [
        passage
        for path, record in book.records.items()
        for passage in passages_of(record.document.value, [each for each in entries if each.span.path == path])
    ]


def shelf_of(book: Book) -> Shelf:
    return Shelf(book.sources, cache(lambda path: Concordance(book.records[path].document.value)), book.graph)
