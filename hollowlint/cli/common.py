"""What the commands share. The compiler is imported on use, since a check of an unchanged book needs none of it."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hollowlint.model.errors import HollowlintError
from hollowlint.output.saved import sealed
from hollowlint.output.terminal import counted, printable
from hollowlint.project.files.discovery import Layout, discover
from hollowlint.project.files.disk import require_writable, shown, write_atomically
from hollowlint.project.files.results import holds_writing

if TYPE_CHECKING:
    from hollowlint.project.checking.comparison import Comparison
    from hollowlint.project.compiling.book import Book
    from hollowlint.project.editing.comments import Copies

path_argument = click.argument("path", default=".", type=click.Path(path_type=Path, readable=False))
deviations_option = click.option(
    "--deviations",
    type=click.Path(path_type=Path, dir_okay=False),
    help='The deviation table, if its name does not hold "deviation".',
)
base_option = click.option(
    "--base",
    type=click.Path(path_type=Path, file_okay=False),
    help="The base rulebook's folder, which may lie outside the repository.",
)
since_option = click.option(
    "--since",
    metavar="OLD",
    help="An earlier draft, as a git revision or a folder: find what the revision left behind.",
)
cache_option = click.option("--no-cache", is_flag=True, help="Read every file afresh.")
comments_option = click.option(
    "--comments",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Write copies of the Word files here, with findings in the margin and any changes tracked.",
)
output_option = click.option(
    "--output", type=click.Path(path_type=Path, dir_okay=False), help="Write to this file, not to standard output."
)

PROCESSES = min(os.cpu_count() or 1, 8)


class ProgressLine:
    """Shown once a run has taken a second."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._text = ""

    def __call__(self, label: str, share: float) -> None:
        if time.monotonic() >= self._due:
            self._show(f"{label} {share:.0%}")

    def clear(self) -> None:
        self._show("")

    def _show(self, text: str) -> None:
        if text != self._text:
            click.echo(f"\r{text:{len(self._text)}}\r", nl=False, err=True)
            self._text = text


def read_book(
    path: Path | Layout,
    deviations: Path | None = None,
    no_cache: bool = False,
    *,
    base: Path | None = None,
    with_prose: bool = False,
) -> Book:
    """`load_book` as a command wants it: on every core, with a progress line for a person who is waiting."""
    from hollowlint.project.compiling.book import load_book

    line = ProgressLine()
    try:
        return load_book(
            path,
            deviations=deviations,
            base=base,
            with_prose=with_prose,
            cache=not no_cache,
            processes=PROCESSES,
            progress=line if sys.stderr.isatty() and not os.environ.get("CI") else None,
        )
    finally:
        line.clear()


def read_and_compare(
    path: Path,
    deviations: Path | None,
    base: Path | None,
    since: str | None,
    otherwise: str | None = None,
    no_cache: bool = False,
) -> tuple[Book, Comparison]:
    """A book, and how it differs from the draft that `since` or its settings name, or failing those, `otherwise`."""
    from hollowlint.project.checking.comparison import compare
    from hollowlint.project.checking.earlier import Since

    layout = discover(path, deviations, base=base)
    earlier = Since.chosen(layout, since, otherwise)
    book = read_book(earlier.left_out_of(layout) if earlier else layout, no_cache=no_cache)
    return book, compare(book, earlier, cache=not no_cache, processes=PROCESSES)


def emit(text: str, book: Book, output: Path | None = None, form: str = "text") -> None:
    """Print a result, or write it without colour to a file. One that people read is sealed, so that an edit shows."""
    if output is None:
        click.echo(text, nl=False)
        return
    text = click.unstyle(text)
    if form in ("text", "concise", "md", "html"):
        text = sealed(text, markup=form in ("md", "html") or output.suffix.lower() == ".md")
    save(text.encode(errors="replace"), book, output)


def save(data: bytes, book: Book, output: Path) -> None:
    require_replaceable(book, output)
    if output.exists() and not output.is_file():  # /dev/null or a pipe, which must not be replaced
        output.write_bytes(data)
    else:
        write_atomically(output, data)


def require_replaceable(book: Book, output: Path) -> None:
    require_writable(output)
    if book.reads(output):
        raise HollowlintError(f"{shown(output)}: this file is part of the book; give --output another name")
    if output.is_file() and holds_writing(output):
        fault = "hollowlint did not write this file, or it has been edited since"
        raise HollowlintError(f"{shown(output)}: {fault}; delete it, or give --output another name")


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)


def write_copies(copies: Copies) -> None:
    copies.write()
    warn(copies.warnings)
    wrote = f"Wrote {counted(len(copies.files), 'commented copy', 'commented copies')} of Word files to {copies.folder}"
    changes = f", with {counted(len(copies.changes), 'tracked change')} to accept or reject" if copies.changes else ""
    click.echo(printable(f"{wrote}{changes}."), err=True)


def exit_if_unreadable(book: Book) -> None:
    """Call this last, once the rest of the book has been reported on."""
    for path, reason in book.unreadable.items():
        click.echo(printable(f"Error: {book.shown(path)}: {reason}"), err=True)
    if book.unreadable:
        raise SystemExit(2)
