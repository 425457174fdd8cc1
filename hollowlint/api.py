"""The public API. Its signatures are narrower than the project layer's, since they are promised for good."""

import os
from collections.abc import Iterable

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding
from hollowlint.output.report import Report
from hollowlint.project import review
from hollowlint.project.book import Book, load_book

__all__ = ["Book", "Finding", "HollowlintError", "Report", "check_book", "compile_book"]


def compile_book(
    path: str | os.PathLike[str] = ".", *, deviations: str | os.PathLike[str] | None = None, cache: bool = True
) -> Book:
    """Read the book at a folder or file. Files that cannot be read are listed in `Book.unread`."""
    return load_book(path, deviations=deviations, cache=cache)


def check_book(book: Book, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> Report:
    """Check a book under its own settings, waivers and baseline. `select` and `ignore` name rules or kinds."""
    return review.check_book(book, select=select, ignore=ignore)
