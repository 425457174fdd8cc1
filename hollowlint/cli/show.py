"""`hollowlint show`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.graph.views.dossier import Dossiers
from hollowlint.output.term_text import dossier_text
from hollowlint.project.checking.run import texts_of
from hollowlint.project.editing.term_uses import uses_of


@click.command()
@click.argument("term")
@common.path_argument
@common.deviations_option
@common.base_option
def show(term: str, path: Path, deviations: Path | None, base: Path | None) -> None:
    """Show where a term is defined, its facts, its uses by chapter, and what else must change if it does."""
    book = common.read_book(path, deviations, base=base)
    dossiers = book.graph.view(Dossiers)
    dossier = dossiers.of(dossiers.key_for(term))
    sure, doubtful, deliberate, _ = uses_of(book, dossier.key)
    text = dossier_text(dossier, book.graph, texts_of(book), sure=sure, doubtful=doubtful, deliberate=deliberate)
    common.emit(text, book)
    common.exit_if_unreadable(book)
