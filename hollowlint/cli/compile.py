"""`hollowlint compile`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.output.understood import what_was_understood
from hollowlint.project.checking.run import texts_of


@click.command()
@common.path_argument
@click.option("--format", "form", type=click.Choice(["text", "json", "graphml"]), default="text", help="Default: text.")
@common.output_option
@common.deviations_option
@common.base_option
@common.cache_option
def compile(
    path: Path, form: str, output: Path | None, deviations: Path | None, base: Path | None, no_cache: bool
) -> None:
    """Say what was understood, entry by entry and file by file, and what was not.

    Given one file, it lists every fact in that file. JSON and GraphML hold the rule graph of the whole book.
    """
    book = common.read_book(path, deviations, no_cache, base=base)
    if form == "text":
        text = what_was_understood(book.graph, texts_of(book), book.unread, book.layout.in_focus)
    else:
        from hollowlint.output.network_files import as_graphml, as_node_link  # networkx is slow to load

        text = (as_node_link if form == "json" else as_graphml)(book.graph, texts_of(book))
    common.emit(text, book, output, form)
    common.exit_if_unreadable(book)
