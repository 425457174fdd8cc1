"""`hollowlint check`."""

import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from hollowlint.cli import common
from hollowlint.model.findings import Fix, Severity
from hollowlint.model.source import is_word
from hollowlint.output.chain import chain_text
from hollowlint.output.findings_github import as_github, job_summary
from hollowlint.output.findings_json import as_gitlab, as_json, as_sarif
from hollowlint.output.findings_junit import as_junit
from hollowlint.output.findings_text import as_concise, as_text
from hollowlint.output.report import Report
from hollowlint.output.sign_off import sign_off
from hollowlint.output.terminal import counted, printable
from hollowlint.project.checking.explanation import chain_of
from hollowlint.project.checking.ledgers import BASELINE_NAME
from hollowlint.project.checking.release import gates
from hollowlint.project.checking.remedies import alike_findings, safe_fixes, safe_wordings, write_baseline
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.comments import plan_copies
from hollowlint.project.editing.edits import Rewrite, plan_rewrites, unified_diff, write_rewrites
from hollowlint.project.files.confinement import repository_root
from hollowlint.project.files.disk import relative
from hollowlint.project.reviewing.kept import review_status

FORMATS = {
    "text": as_text,
    "concise": as_concise,
    "json": as_json,
    "github": as_github,
    "sarif": as_sarif,
    "gitlab": as_gitlab,
    "junit": as_junit,
}
_CONFLICTS = {
    "release": ("select", "ignore", "write_baseline", "diff"),
    "watch": ("fix", "diff", "write_baseline", "comments"),
    "explain": ("fix", "diff", "write_baseline", "comments", "output", "release", "watch"),
    "diff": ("fix", "write_baseline", "comments", "output"),
}
_MOST_FIX_PASSES = 5
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@dataclass(frozen=True)
class Options:
    path: Path
    form: str
    output: Path | None
    notes: bool
    select: list[str]
    ignore: list[str]
    fail_on: Severity
    fix: bool
    diff: bool
    write_baseline: bool
    release: bool
    since: str | None
    try_since: str | None
    explain: str | None
    comments: Path | None
    deviations: Path | None
    base: Path | None
    no_cache: bool

    @property
    def lowest(self) -> Severity:
        """The least severity that is listed."""
        return Severity.NOTE if self.notes or self.select or self.fail_on is Severity.NOTE else Severity.WARNING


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
    if watching:
        from hollowlint.cli.watch import watch

        watch(options.path, options.deviations, options.base, options.output, lambda: run_check(options))
    book, failed = run_check(options)
    common.exit_if_unreadable(book)
    raise SystemExit(int(failed))


def run_check(options: Options) -> tuple[Book, bool]:
    """One whole check. Returns the book and whether it failed."""
    book, report = _review(options)
    if options.explain:
        click.echo(chain_text(report, chain_of(book, alike_findings(report, options.explain)[0])), nl=False)
        return book, False
    if options.output:  # before anything is changed
        common.require_replaceable(book, options.output)
    if options.diff:
        return book, _show_diff(book, report)
    if options.fix:
        book, report = _fix(book, report, options)
    if options.write_baseline:
        total = write_baseline(book, report, options.fail_on)
        _say(f"{book.shown(BASELINE_NAME)} now holds {counted(total, 'finding')}. Only new ones will fail.")
        book, report = _review(options)
    if options.comments:
        fixes = _word_fixes(book, report) if options.fix else []
        common.write_copies(plan_copies(book, report.at_least(options.lowest), report, options.comments, fixes))
    return book, _publish(book, report, options)


def _review(options: Options) -> tuple[Book, Report]:
    book, comparison = common.read_and_compare(
        options.path, options.deviations, options.base, options.since, options.try_since, options.no_cache
    )
    select, ignore = options.select, options.ignore
    return book, check_book(book, select=select, ignore=ignore, release=options.release, comparison=comparison)


def _fix(book: Book, report: Report, options: Options) -> tuple[Book, Report]:
    """Goes round again, since one fix can stand in the way of another."""
    applied: list[Rewrite] = []
    for _ in range(_MOST_FIX_PASSES):
        if not (rewrites := plan_rewrites(book, safe_fixes(book, report))):
            break
        write_rewrites(book, rewrites)
        applied += rewrites
        book, report = _review(options)
    in_word = len(_word_fixes(book, report))
    if applied or not in_word:
        _say(f"Fixed {_extent(applied)}." if applied else "Nothing can be fixed safely.")
    if in_word and not options.comments:
        _say(_left_in_word(in_word))
    return book, report


def _word_fixes(book: Book, report: Report) -> list[Fix]:
    return [fix for fix in safe_wordings(book, report) if is_word(fix.span.path)]


def _left_in_word(places: int) -> str:
    return f"Word files are left as they are. --fix --comments DIR tracks {counted(places, 'change')} in copies."


def _show_diff(book: Book, report: Report) -> bool:
    rewrites, in_word = plan_rewrites(book, safe_fixes(book, report)), len(_word_fixes(book, report))
    for line in (line for rewrite in rewrites for line in unified_diff(book, rewrite)):
        if sys.stdout.isatty():
            click.secho(printable(line.rstrip()), fg=_DIFF_COLOURS.get(line[0]))
        else:  # byte for byte, so that it applies as a patch
            click.echo(line.encode(errors="replace"), nl=False)
    if rewrites or not in_word:
        _say(f"--fix would fix {_extent(rewrites)}." if rewrites else "Nothing can be fixed safely.")
    if in_word:
        _say(_left_in_word(in_word))
    return bool(rewrites)


def _publish(book: Book, report: Report, options: Options) -> bool:
    text = FORMATS[options.form](_as_ci_names_files(book, report, options.form), options.lowest)
    verdicts = gates(book, report, options.fail_on) if options.release else []
    signed = "\n".join([*sign_off(report, verdicts, review_status(book)), ""]) if verdicts else ""
    for_people = options.form in ("text", "concise")
    common.emit(text + signed if for_people else text, book, options.output, options.form)
    if not for_people:
        click.echo(signed, nl=False, err=True)
    if options.form == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(job_summary(report, options.lowest))
    return bool(report.at_least(options.fail_on)) or any(gate.obstacle for gate in verdicts)


def _as_ci_names_files(book: Book, report: Report, form: str) -> Report:
    """These systems look a path up from the repository's root, wherever the job ran."""
    if form not in ("github", "sarif", "gitlab") or not (repository := repository_root(book.root)):
        return report
    root = book.root.resolve()
    return replace(report, texts=replace(report.texts, shown=lambda path: relative(root / path, repository)))


def _extent(rewrites: list[Rewrite]) -> str:
    files = {rewrite.source.path for rewrite in rewrites}
    return f"{counted(sum(len(rewrite.fixes) for rewrite in rewrites), 'place')} in {counted(len(files), 'file')}"


def _say(message: str) -> None:
    click.echo(printable(message), err=True)
