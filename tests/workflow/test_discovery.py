"""Which files make up a book."""

import json
from pathlib import Path

import pytest

from hollowlint.project.compiling.book import load_book
from hollowlint.project.files.discovery import discover

STALE = "# Rules\n\nWhen afraid, roll Nerve.\n"


def chapters(path="."):
    return list(discover(Path(path)).chapters)


def test_chapters_come_in_natural_order_whatever_their_case(write):
    write(dict.fromkeys(["10-end.md", "2-Magic.MD", "1.txt", "part 2/a.qmd", "Part 10/a.markdown", "map.png"], "x"))
    assert chapters() == ["1.txt", "2-Magic.MD", "10-end.md", "part 2/a.qmd", "Part 10/a.markdown"]


def test_what_is_not_the_book_is_left_out(write):
    others = [".git/a.md", "~$one.docx", "reports/a.md", "LICENSE.md", "Changelog.txt", "CONTRIBUTING.md", "a.csv"]
    write(dict.fromkeys(["one.md", "licensed-hunters.md", "field/reports/a.md", *others], "x"))
    assert chapters() == ["field/reports/a.md", "licensed-hunters.md", "one.md"]


def test_gitignore_applies_at_each_level(write):
    write(dict.fromkeys(["a.md", "old/a.md", "a.bak.md", "sub/b.bak.md", "sub/c.md"], "x"))
    write({".gitignore": "old/\r\n*.bak.md\r\n", "sub/.gitignore": "!b.bak.md\n/c.md\n"})
    assert chapters() == ["a.md", "sub/b.bak.md"]


def test_include_and_exclude_leave_the_table_in(write):
    write(dict.fromkeys(["notes.md", "text/a.md", "text/cut/b.md", "Deviations.CSV"], "x"))
    write({"hollowlint.toml": 'include = ["text/"]\nexclude = "cut/"'})
    assert (chapters(), discover(Path()).tables) == (["text/a.md"], ("Deviations.CSV",))


def test_links_never_loop_or_leave_the_book(write):
    write({"book/a.md": "x", "private.md": "x"})
    Path("book/loop").symlink_to(".")
    Path("book/out.md").symlink_to("../private.md")
    layout = discover(Path("book"))
    assert (layout.chapters, list(layout.skipped)) == (("a.md",), ["out.md"])


def test_one_file_without_a_config_is_read_with_the_table_beside_it(book, write, places):
    book(STALE)
    write({"02.md": STALE})
    assert chapters("02.md") == ["02.md"]
    assert places("02.md") == [("stale-term", "02.md", 3)]


def test_one_file_under_a_config_is_reported_against_the_whole_book(book, write, places, monkeypatch):
    book(STALE)
    write({"hollowlint.toml": "", "more/02.md": STALE})
    monkeypatch.chdir("more")
    assert chapters("02.md") == ["01.md", "more/02.md"]
    assert places("02.md") == places() == [("stale-term", "02.md", 3)]
    assert places("..") == [("stale-term", "../01.md", 3), ("stale-term", "02.md", 3)]


def test_a_table_can_be_named_and_can_lie_outside_the_book(write, found):
    write({"changes.md": "- Grit replaces the skill Nerve.\n", "book/01.md": STALE})
    assert found("book") == []
    (finding,) = found("book", "--deviations", "changes.md")
    assert finding["related"][0]["path"] == "changes.md"


def test_the_base_rulebook_keeps_its_old_names(book, write, places):
    book(STALE)
    write({"hollowlint.toml": 'base = "core"', "core/01.md": STALE})
    assert places() == [("stale-term", "01.md", 3)]


def test_pointers_are_checked_against_the_base_rulebook(write, places):
    table = "| Rule | What changes | Applies to |\n|---|---|---|\n| Grit | Grit replaces Nerve. | Ch. 9 |\n"
    write({"book/deviations.md": table, "book/01.md": "# Chapter 1: Grit\n", "core/01.md": "# Chapter 1: Skills\n"})
    assert places("book") == []
    write({"book/hollowlint.toml": 'base = "../core"'})
    assert places("book") == [("base-chapter", "book/deviations.md", 3)]


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["gone"], "gone: no such file or folder"),
        ({}, [], ".: nothing to read; chapters are"),
        ({"a.md": "x"}, ["--deviations", "gone.csv"], "gone.csv: no such file or folder"),
        ({"a.odt": "x"}, [], ".: nothing to read; a.odt is not read: save it as .docx"),
        ({"a.pdf": "x"}, ["a.pdf"], "a.pdf: .pdf files are not read; save it as"),
        ({"a.csv": "x"}, ["a.csv"], "a.csv: not a chapter"),
    ],
)
def test_nothing_to_read(write, refused, files, arguments, message):
    write(files)
    assert refused("check", *arguments).startswith(message)


def test_a_broken_file_is_named_after_the_rest_is_reported(book, write, run):
    book(STALE)
    write({"02.docx": b"not a Word file"})
    result = run("check", "--format", "json")
    assert result.exit_code == 2
    assert result.stderr.startswith("Error: 02.docx: ")
    assert [finding["rule"] for finding in json.loads(result.stdout)["findings"]] == ["stale-term"]


def test_a_format_that_is_not_read_is_named_but_fails_only_a_release(write, run):
    write({"01.md": "# Rules\n", "02.odt": "x"})
    result = run("check")
    assert (result.exit_code, "Not read: 02.odt: save it as .docx" in result.stdout) == (0, True)
    assert run("check", "--release").exit_code == 1


@pytest.mark.parametrize("command", ["check", "check --release", "compile", "superseded"])
def test_a_saved_report_is_not_a_chapter_and_never_replaces_one(book, run, places, refused, command):
    book(STALE)
    for _ in range(2):
        assert run(*command.split(), "--output", "report.txt").stderr == ""
    assert list(load_book().sources) == ["deviations.md", "01.md"]
    assert places() == [("stale-term", "01.md", 3)]
    assert refused(*command.split(), "--output", "01.md").startswith("01.md: this file is part of the book")
