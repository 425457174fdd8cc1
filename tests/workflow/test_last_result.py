"""A check of an unchanged book prints its last result, and any change that could matter brings a real check."""

from pathlib import Path

import pytest

from hollowlint.cli import check_run
from hollowlint.project.compiling import cache

BOOK = {
    "book/hollowlint.toml": 'base = "../core"\n',
    "book/1.md": "# Boats\n\nSee [the chart](chart.png), [the map](map.png) and [oars](2.md#oars).\n",
    "book/2.md": "# Oars\n\nRoll 2 Nerve.\n",
    "book/deviations.md": "| Old | New |\n|---|---|\n| Nerve | Grit |\n",
    "book/map.png": b"",
    "core/1.md": "# Rules\n",
}


@pytest.fixture
def checks(write, monkeypatch):
    """One entry for each real check."""
    write(BOOK)
    done, check_book = [], check_run.check_book
    monkeypatch.setattr(check_run, "check_book", lambda *args, **named: done.append(1) or check_book(*args, **named))
    return done


@pytest.fixture
def check(run):
    def outcome(*arguments, path="book"):
        cache._remembered.clear()
        result = run("check", path, *arguments)
        return result.exit_code, result.stdout, result.stderr

    return outcome


@pytest.mark.parametrize("form", ["text", "concise", "json"])
def test_an_unchanged_book_is_checked_once(checks, check, form):
    first = check("--format", form)
    assert check("--format", form) == first
    assert first[0] == len(checks) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"book/2.md": "# Oats\n\nRoll 2 Nerve.\n"},
        {"book/3.md": "# Sails\n\nRoll 3 Nerve.\n"},
        {"book/4.pdf": b"%PDF"},
        {"book/chart.png": b""},
        {"book/.gitignore": "2.md\n"},
        {"book/deviations.md": "| Old | New |\n|---|---|\n| Nerve | Guts |\n"},
        {"book/hollowlint.toml": 'base = "../core"\n[rules]\nbroken-link = "off"\n'},
        {"book/hollowlint-waivers.toml": "<<<"},
        {"book/hollowlint-baseline.toml": "<<<"},
        {"book/hollowlint-review.toml": "<<<"},
        {"core/1.md": b"\0"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_change_counts(checks, check, write, change):
    before = check()
    write(change)
    assert check() == check("--no-cache") != before


@pytest.mark.parametrize("name", ["book/map.png", "book/2.md"])
def test_a_deletion_counts(checks, check, name):
    before = check()
    Path(name).unlink()
    assert check() == check("--no-cache") != before


def test_other_options_and_another_working_folder_count(checks, check, monkeypatch):
    book = str(Path("book").absolute())
    assert check("--select", "broken-link", path=book) != (before := check(path=book))
    monkeypatch.chdir("book")
    assert check(path=book) == check("--no-cache", path=book) != before


@pytest.mark.parametrize("options", [["--no-cache"], ["--since", "core"], ["--release"], ["--output", "out.txt"]])
def test_a_run_that_reads_or_writes_more_is_always_done(checks, check, options):
    assert check(*options) == check(*options)
    assert len(checks) == 2


def test_a_standing_earlier_draft_is_always_compared(checks, check, write):
    write({"book/hollowlint.toml": 'since = "../core"\n'})
    assert check() == check()
    assert len(checks) == 2


def test_a_save_during_a_check_counts(checks, check, write, monkeypatch):
    check_book = check_run.check_book
    save = {"book/2.md": "# Oars\n"}
    monkeypatch.setattr(check_run, "check_book", lambda *args, **named: write(save) or check_book(*args, **named))
    before = check()
    save.clear()
    assert check() == check("--no-cache") != before
