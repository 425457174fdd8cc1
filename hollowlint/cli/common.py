"""What the commands share."""

from pathlib import Path

import click

from hollowlint.project.book import Book

path_argument = click.argument("path", default=".", type=click.Path(path_type=Path, readable=False))
deviations_option = click.option(
    "--deviations",
    type=click.Path(path_type=Path, dir_okay=False),
    help='The deviation table, if its name does not hold "deviation".',
)
cache_option = click.option("--no-cache", is_flag=True, help="Read every file afresh.")


def exit_if_unreadable(book: Book) -> None:
    """Call this last, once the rest of the book has been reported on."""
    for path, reason in book.unreadable.items():
        click.echo(f"Error: {book.shown(path)}: {reason}", err=True)
    if book.unreadable:
        raise SystemExit(2)
