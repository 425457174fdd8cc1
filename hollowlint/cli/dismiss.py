"""`hollowlint dismiss`."""

from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.output.report import Report
from hollowlint.output.terminal import counted, printable
from hollowlint.project.checking.earlier import LAST_COMMIT
from hollowlint.project.checking.ledgers import WAIVERS_NAME
from hollowlint.project.checking.remedies import dismiss_finding
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import Book


@click.command()
@click.argument("finding_id", metavar="[ID]", required=False)
@common.path_argument
@click.option("--reason", help="Why the text is right as it stands.")
@click.option(
    "--from",
    "returned",
    type=click.Path(path_type=Path, exists=True),
    metavar="DIR",
    help='In place of ID: waive the findings that were answered "intended" in these Word files.',
)
@common.since_option
@common.deviations_option
@common.base_option
def dismiss(
    finding_id: str | None,
    path: Path,
    reason: str | None,
    returned: Path | None,
    since: str | None,
    deviations: Path | None,
    base: Path | None,
) -> None:
    """Waive one finding, by the id that check prints, or those that were answered in Word's margin.

    The waiver is kept in hollowlint-waivers.toml. It follows the sentence when it moves, and lapses when the
    sentence or the rule behind it is reworded.
    """
    if returned and (reason is not None or path != Path()):
        raise click.UsageError("--from takes no ID and no --reason: the replies give both")
    if not returned and not finding_id:
        raise click.UsageError("give a finding's ID, or --from and a folder of returned Word files")
    if not returned and not (reason := " ".join((reason or "").split())):
        raise click.UsageError("--reason is needed, and cannot be empty")
    path = Path(finding_id) if returned and finding_id else path
    # The editor and the hook compare with the last commit unasked, so their ids must be known here too.
    book, comparison = common.read_and_compare(path, deviations, base, since, LAST_COMMIT)
    report = check_book(book, comparison=comparison)
    if returned:
        _dismiss_answered(book, report, returned)
    elif finding_id and reason:
        for finding in dismiss_finding(book, report, finding_id, reason):
            click.echo(printable(f"Dismissed {report.place(finding.span)}: [{finding.rule}] {finding.message}"))
        click.echo(printable(f"Recorded in {book.shown(WAIVERS_NAME)}."), err=True)
    common.exit_if_unreadable(book)


def _dismiss_answered(book: Book, report: Report, returned: Path) -> None:
    from hollowlint.project.editing.answers import dismiss_answered  # python-docx is slow to load

    answers = dismiss_answered(book, report, returned)
    for title, group in (("Dismissed", answers.dismissed), ("Replies for the editor", answers.others)):
        if group:
            click.secho(f"{title} ({len(group):,})", bold=True)
            for where, about, (author, text), remark in group:
                lines = [f"  {where}: {about}", f"    {author or 'Added to the comment'}: {text}", f"    {remark}"]
                click.echo("\n".join(printable(line) for line in lines if line.strip()))
            click.echo()
    counts = [
        f"{len(answers.dismissed):,} dismissed",
        *([f"{len(answers.already):,} dismissed before"] if answers.already else []),
        f"{counted(len(answers.others), 'reply', 'replies')} for the editor",
    ]
    recorded = f" Recorded in {book.shown(WAIVERS_NAME)}." if answers.dismissed else ""
    common.warn(answers.warnings)
    click.echo(printable(f"Read {counted(answers.files, 'Word file')}: {', '.join(counts)}.{recorded}"), err=True)
    for failure in answers.failures:
        click.echo(printable(f"Error: {failure}"), err=True)
    if answers.failures:
        common.exit_if_unreadable(book)
        raise SystemExit(2)
