"""One whole check: reading, fixing and reporting."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.cli.check_options import FORMATS, Options
from hollowlint.model.findings import Fix
from hollowlint.model.source import is_word
from hollowlint.output.chain import chain_text
from hollowlint.output.findings_github import job_summary
from hollowlint.output.report import Report
from hollowlint.output.sign_off import sign_off
from hollowlint.output.terminal import counted, printable
from hollowlint.project.checking.explanation import chain_of
from hollowlint.project.checking.last_result import LastResult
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

_MOST_FIX_PASSES = 5
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def run_check(options: Options, last: LastResult | None = None) -> tuple[Book, bool]:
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
    return book, _publish(book, report, options, last)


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


def _publish(book: Book, report: Report, options: Options, last: LastResult | None) -> bool:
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
    failed = bool(report.at_least(options.fail_on)) or any(gate.obstacle for gate in verdicts)
    if last:
        last.keep(book, report, text, failed)
    return failed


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
