"""Arguments, exit codes and friendly failures.

Each command is the function of its own name in the module of its own name, imported only when it runs.
"""

import io
import sys
from importlib import import_module
from typing import Any

import click

from hollowlint import __version__
from hollowlint.model.errors import HollowlintError, did_you_mean

# The summaries stand here so that --help imports no command.
COMMANDS = {
    "check": "Report contradictions, superseded rules and broken references.",
}


class Failure(click.ClickException):
    exit_code = 2


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            ctx.fail(f'no command is called "{cmd_name}"{did_you_mean(cmd_name, COMMANDS)}')
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HollowlintError as error:
            raise Failure(str(error)) from error


@click.group("hollowlint", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
def main() -> None:
    """Compile a tabletop RPG rulebook and check that it agrees with itself."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
