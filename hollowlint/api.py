"""The public API. Its signatures are narrower than the project layer's, since they are promised for good."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding
from hollowlint.output.report import Report
from hollowlint.project.checking import run
from hollowlint.project.checking.comparison import compare
from hollowlint.project.checking.earlier import Since
from hollowlint.project.compiling.book import Book, load_book
from hollowlint.project.files.discovery import OUTPUT_FOLDER
from hollowlint.project.publishing import build
from hollowlint.project.publishing.build import DEFAULT_FORMATS, Built

__all__ = ["Book", "Built", "Finding", "HollowlintError", "Report", "build_book", "check_book", "compile_book"]


def compile_book(
    path: str | os.PathLike[str] = ".",
    *,
    deviations: str | os.PathLike[str] | None = None,
    base: str | os.PathLike[str] | None = None,
    cache: bool = True,
) -> Book:
    """Read the book at a folder or file. Files that cannot be read are listed in `Book.unread`."""
    return load_book(path, deviations=deviations, base=base, with_prose=True, cache=cache)


def check_book(
    book: Book, *, select: Iterable[str] = (), ignore: Iterable[str] = (), since: str | None = None
) -> Report:
    """Check a book under its own settings, waivers and baseline.

    `select` and `ignore` name rules or kinds. `since` names an earlier draft: a git revision or a folder.
    """
    comparison = compare(book, Since.chosen(book.layout, since))
    return run.check_book(book, select=select, ignore=ignore, comparison=comparison)


def build_book(
    book: Book, out: str | os.PathLike[str] = OUTPUT_FOLDER, *, formats: Collection[str] = DEFAULT_FORMATS
) -> Built:
    """Write the quick reference, sheets and reports into a folder. The manuscript is not changed."""
    return build.build_book(book, Path(out), formats)
