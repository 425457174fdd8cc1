"""`hollowlint build`."""

import sys
from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.output.terminal import counted, printable
from hollowlint.project.files.discovery import OUTPUT_FOLDER
from hollowlint.project.files.disk import shown
from hollowlint.project.publishing.build import DEFAULT_FORMATS, FORMATS, build_book
from hollowlint.project.publishing.edition import plan_text

_MOST_WARNINGS = 30


@click.command()
@common.path_argument
@click.option("--out", default=OUTPUT_FOLDER, type=click.Path(path_type=Path), help=f"Default: {OUTPUT_FOLDER}.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="FORMATS",
    help=f"Any of {','.join(FORMATS)}. Default: {','.join(DEFAULT_FORMATS)}.",
)
@click.option("--update", is_flag=True, help="Also rewrite the marked regions of the manuscript.")
@click.option("--plan", is_flag=True, help="Print what is on the quick reference as settings, and build nothing.")
@common.deviations_option
@common.base_option
@common.cache_option
def build(
    path: Path,
    out: Path,
    formats: tuple[str, ...],
    update: bool,
    plan: bool,
    deviations: Path | None,
    base: Path | None,
    no_cache: bool,
) -> None:
    """Render the quick reference, reference sheets, glossary and reports."""
    if plan and update:
        raise click.UsageError("--plan builds nothing, so it cannot go with --update.")
    book = common.read_book(path, deviations, no_cache, base=base, with_prose=True)
    if plan:
        click.echo("\n".join(map(printable, plan_text(book).split("\n"))))
        common.exit_if_unreadable(book)
        return
    chosen = " ".join(formats).replace(",", " ").lower().split() or DEFAULT_FORMATS
    line = common.ProgressLine()
    try:
        built = build_book(book, out, chosen, update=update, progress=line if sys.stderr.isatty() else None)
    finally:
        line.clear()
    common.warn(built.warnings[:_MOST_WARNINGS])
    if len(built.warnings) > _MOST_WARNINGS:
        click.echo(f"Warning: {len(built.warnings) - _MOST_WARNINGS:,} more; `hollowlint check` lists them.", err=True)
    for chapter in built.updated:
        click.echo(printable(f"Updated {shown(chapter)}."))
    start = f" Open {shown(out / 'index.html')}." if "html" in chosen else ""
    click.echo(printable(f"Built {counted(len(built.files), 'file')} in {shown(out)}.{start}"))
    common.exit_if_unreadable(book)
