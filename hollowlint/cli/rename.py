"""`hollowlint rename`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import is_word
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
@click.option("--merge", is_flag=True, help="Go ahead though NEW is already a term.")
@common.comments_option
@common.deviations_option
@common.base_option
def rename(
    old: str,
    new: str,
    path: Path,
    write: bool,
    merge: bool,
    comments: Path | None,
    deviations: Path | None,
    base: Path | None,
) -> None:
    """Rename a game term across the book.

    Without --write it changes nothing in the book. Word files are renamed in copies, with --comments.
    """
    book = common.read_book(path, deviations, base=base)
    if book.layout.focus:
        raise HollowlintError(f"{path}: a rename covers the whole book; give its folder, {book.shown('.')}")
    common.exit_if_unreadable(book)
    renaming = plan_renaming(book, old, new, deviations, comments)
    preview, texts = renaming.preview, texts_of(book)
    common.emit(preview_text(preview, texts) + "\n", book)
    if (write or comments) and preview.collision and not merge:
        raise HollowlintError(f"{preview.new} is already a term, so nothing was written; --merge makes the two one")
    lines = list(unread_lines(book.unread, texts))
    places = sum(not is_word(use.span.path) for use, _ in preview.sure)
    extent = f"{counted(places, 'place')} in {counted(len(renaming.rewrites), 'file')}"
    is_all_in_word = not places and any(map(is_word, book.sources))
    if not write:
        effect = "records the rename" if is_all_in_word else f"renames {extent}"
        lines.append(f"Nothing was changed{' in the book' * bool(comments)}. --write {effect}.")
    else:
        write_renaming(book, renaming)
        lines += [] if is_all_in_word else [f"Renamed {extent}."]
        if renaming.config_text:
            lines.append(f"Recorded in {book.shown(CONFIG_NAME)}, so check now reports {preview.old} as superseded.")
    if renaming.copies:
        common.write_copies(renaming.copies)
    elif any(is_word(use.span.path) for use in preview.by_hand):
        lines.append("Word files are left as they are. --comments DIR tracks the rename in copies.")
    click.echo("\n".join(map(printable, lines)), err=True, nl=bool(lines))
