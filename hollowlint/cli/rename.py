"""`hollowlint rename`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.model.errors import HollowlintError
from hollowlint.output.rename_text import preview_text
from hollowlint.output.summary import unread_lines
from hollowlint.output.terminal import counted, printable
from hollowlint.project.checking.run import texts_of
from hollowlint.project.editing.renaming import plan_renaming, write_renaming
from hollowlint.project.settings.config import CONFIG_NAME


@click.command()
@click.argument("old")
@click.argument("new")
@common.path_argument
@click.option("--write", is_flag=True, help="Rename the sure uses, and record the rename in hollowlint.toml.")
@click.option("--merge", is_flag=True, help="Let --write go ahead though NEW is already a term.")
@common.deviations_option
@common.base_option
def rename(
    old: str, new: str, path: Path, write: bool, merge: bool, deviations: Path | None, base: Path | None
) -> None:
    """Rename a game term across the book.

    Without --write it only shows what would change.
    """
    book = common.read_book(path, deviations, base=base)
    if book.layout.focus:
        raise HollowlintError(f"{path}: a rename covers the whole book; give its folder, {book.shown('.')}")
    common.exit_if_unreadable(book)
    renaming = plan_renaming(book, old, new, deviations)
    preview, texts = renaming.preview, texts_of(book)
    common.emit(preview_text(preview, texts) + "\n", book)
    lines = list(unread_lines(book.unread, texts))
    extent = f"{counted(len(preview.sure), 'place')} in {counted(len(renaming.rewrites), 'file')}"
    if not write:
        lines.append(f"Nothing was changed. --write renames {extent}.")
    elif preview.collision and not merge:
        raise HollowlintError(f"{preview.new} is already a term, so nothing was written; --merge makes the two one")
    else:
        write_renaming(book, renaming)
        lines.append(f"Renamed {extent}.")
        if renaming.config_text:
            lines.append(f"Recorded in {book.shown(CONFIG_NAME)}, so check now reports {preview.old} as superseded.")
    click.echo("\n".join(map(printable, lines)), err=True)
