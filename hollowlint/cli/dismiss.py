"""`hollowlint dismiss`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.output.terminal import printable
from hollowlint.project.checking.ledgers import WAIVERS_NAME
from hollowlint.project.checking.remedies import dismiss_finding
from hollowlint.project.checking.run import check_book


@click.command()
@click.argument("finding_id", metavar="ID")
@common.path_argument
@click.option("--reason", required=True, help="Why the text is right as it stands.")
@common.deviations_option
@common.base_option
def dismiss(finding_id: str, path: Path, reason: str, deviations: Path | None, base: Path | None) -> None:
    """Waive one finding, by the id that check prints.

    The waiver is kept in hollowlint-waivers.toml. It follows the sentence when it moves, and lapses when the
    sentence or the rule behind it is reworded.
    """
    if not reason.strip():
        raise click.UsageError("--reason cannot be empty")
    book = common.read_book(path, deviations, base=base)
    report = check_book(book)
    for finding in dismiss_finding(book, report, finding_id, " ".join(reason.split())):
        click.echo(printable(f"Dismissed {report.place(finding.span)}: [{finding.rule}] {finding.message}"))
    click.echo(printable(f"Recorded in {book.shown(WAIVERS_NAME)}."), err=True)
    common.exit_if_unreadable(book)
