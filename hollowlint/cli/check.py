"""`hollowlint check`."""

from pathlib import Path

import click

from hollowlint.cli.common import cache_option, deviations_option, exit_if_unreadable, path_argument
from hollowlint.model.findings import Severity
from hollowlint.output.findings_json import as_json
from hollowlint.project.book import load_book
from hollowlint.project.review import check_book


@click.command()
@path_argument
@click.option("--format", "form", type=click.Choice(["text", "concise", "json"]), default="text")
@deviations_option
@cache_option
def check(path: Path, form: str, deviations: Path | None, no_cache: bool) -> None:
    """Report contradictions, superseded rules and broken references."""
    book = load_book(path, deviations=deviations, cache=not no_cache)
    report = check_book(book)
    if form == "json":
        click.echo(as_json(report), nl=False)
    else:
        for finding in report.findings:
            click.echo(f"{report.place(finding.span)}: {finding.severity}[{finding.rule}] {finding.message}")
    exit_if_unreadable(book)
    raise SystemExit(any(finding.severity is not Severity.NOTE for finding in report.findings))
