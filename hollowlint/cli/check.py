"""`hollowlint check`."""

from typing import Any

import click

from hollowlint.cli import common
from hollowlint.cli.check_options import FORMATS, Options
from hollowlint.model.findings import Severity
from hollowlint.project.checking.last_result import LastResult
from hollowlint.project.files.discovery import discover

_CONFLICTS = {
    "release": ("select", "ignore", "write_baseline", "diff"),
    "watch": ("fix", "diff", "write_baseline", "comments"),
    "explain": ("fix", "diff", "write_baseline", "comments", "output", "release", "watch"),
    "diff": ("fix", "write_baseline", "comments", "output"),
}


def _names(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return " ".join(values).replace(",", " ").lower().split()


@click.command()
@common.path_argument
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text", help="Default: text.")
@common.output_option
@click.option("--notes", is_flag=True, help="List notes too.")
@click.option("--select", multiple=True, metavar="RULES", callback=_names, help="Report only these rules or kinds.")
@click.option("--ignore", multiple=True, metavar="RULES", callback=_names, help="Leave out these rules or kinds.")
@click.option(
    "--fail-on",
    type=click.Choice(Severity, case_sensitive=False),
    default="warning",
    help="The least level that fails. Default: warning.",
)
@click.option("--fix", is_flag=True, help="Apply the safe fixes.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--write-baseline", is_flag=True, help="Accept today's findings, so that only new ones fail.")
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved.")
@click.option("--release", is_flag=True, help="The sign-off before layout.")
@common.since_option
@click.option("--try-since", metavar="OLD", help="As --since, if no other draft is named and OLD can be had.")
@click.option("--explain", metavar="ID", help="Show how one finding came about.")
@common.comments_option
@common.deviations_option
@common.base_option
@common.cache_option
def check(**given: Any) -> None:
    """Report contradictions, superseded rules and broken references.

    PATH is the book's folder or one of its files. Exits 0 if the book is clean, 1 on findings, and 2 if it could
    not be read.
    """
    for option, rivals in _CONFLICTS.items():
        for rival in rivals:
            if given[option] and given[rival]:
                raise click.UsageError(f"--{option} and --{rival.replace('_', '-')} cannot be used together")
    watching, options = given.pop("watch"), Options(**given)
    last = None
    if options.only_prints and not watching:
        last = LastResult(discover(options.path, options.deviations, base=options.base), options)
        if result := last.recalled():
            click.echo(result.text, nl=False)
            raise SystemExit(int(result.failed))

    from hollowlint.cli.check_run import run_check  # the compiler takes most of a second to load

    if watching:
        from hollowlint.cli.watch import watch

        watch(options.path, options.deviations, options.base, options.output, lambda: run_check(options))
    book, failed = run_check(options, last)
    common.exit_if_unreadable(book)
    raise SystemExit(int(failed))
