"""`hollowlint lsp`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.lsp.server import books, server


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # VS Code's client always adds it
@common.base_option
def lsp(base: Path | None) -> None:
    """Run the language server on standard input and output. An editor starts it for you."""
    books.base = base
    server.start_io()
