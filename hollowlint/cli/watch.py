"""`hollowlint check --watch`."""

import time
from collections.abc import Callable
from pathlib import Path

import click
import watchfiles

from hollowlint.model.errors import HollowlintError
from hollowlint.output.terminal import printable
from hollowlint.project.files.discovery import discover
from hollowlint.project.files.disk import absolute
from hollowlint.project.files.watching import calls_for_a_check

_QUIET = 50  # milliseconds without a change before the book is checked
_TICK = 250  # milliseconds before the watcher first answers


def watch(
    path: Path, deviations: Path | None, base: Path | None, output: Path | None, check: Callable[[], object]
) -> None:
    """Checks now and after every save, until it is interrupted. Only the first check's failure ends it."""
    layout = discover(path, deviations, base=base)
    tables = (absolute(layout.root / table).parent for table in layout.tables)
    folders = {folder.resolve() for folder in (layout.root, *tables, layout.config.base) if folder}

    def matters(change: watchfiles.Change, name: str) -> bool:
        is_own_output = output and Path(name).resolve() == output.resolve()
        return not is_own_output and calls_for_a_check(Path(name), change != change.modified, folders)

    # The first answer is awaited before the first check, so that a save during that check is not lost.
    saves = watchfiles.watch(*folders, watch_filter=matters, step=_QUIET, rust_timeout=_TICK, yield_on_timeout=True)
    next(saves)
    check()
    _say_waiting()
    for _ in filter(None, saves):
        click.clear()
        try:
            check()
        except HollowlintError as error:
            click.echo(printable(f"Error: {error}"), err=True)
        _say_waiting()


def _say_waiting() -> None:
    click.echo(f"[{time.strftime('%X')}] Watching for changes. Ctrl+C stops.", err=True)
