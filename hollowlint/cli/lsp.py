"""`hollowlint lsp`."""

import click

from hollowlint.lsp.server import server


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # VS Code's client always adds it
def lsp() -> None:
    """Run the language server on standard input and output. An editor starts it for you."""
    server.start_io()
