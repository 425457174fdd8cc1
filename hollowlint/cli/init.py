"""`hollowlint init`."""

from pathlib import Path

import click

from hollowlint.output.terminal import printable
from hollowlint.project.files.disk import shown
from hollowlint.project.settings.starter import WORKFLOW, install_source, starter_files, write_new


@click.command()
@click.argument("path", default=".", type=click.Path(path_type=Path, exists=True, file_okay=False))
def init(path: Path) -> None:
    """Write a starter hollowlint.toml and a GitHub workflow. A file that is already there is left as it is."""
    for file, text in starter_files(path).items():
        outcome = f"Wrote {shown(file)}." if write_new(file, text) else f"Kept {shown(file)}, which is already there."
        click.echo(printable(outcome))
    if not install_source():
        click.echo(f"Set HOLLOWLINT in {WORKFLOW} to where CI can install hollowlint from.")
    click.echo("Next: `hollowlint check`, then `hollowlint check --write-baseline` to accept what is left for now.")
