"""Whatever could be part of the book is read, or is named and bars a release."""

import json
from pathlib import Path

import docx
import pytest

from hollowlint.project.files.discovery import discover

CLEAN = "# Chapter 1: Sailing\n\nThe wind is fair.\n"
STALE = "# Fear\n\nWhen afraid, roll Nerve.\n"
RENAME = "| Rule | What changes |\n|---|---|\n| Grit | Grit replaces the skill Nerve. |\n"
PRICES = "| Rule | What changes |\n|---|---|\n| Rope | A Rope costs 4 coins. |\n"
SCATTER = "| d4 | Effect |\n|---|---|\n| 1-2 | Short |\n| 3-4 | Long |\n"
WIDE_ROW = "# Gear\n\n| Item | Cost |\n|---|---|\n| Oar | 2 | Breaks on a fumble |\n"


def refusal(run):
    result = run("check", "--release")
    assert result.exit_code == 1
    (gate,) = (line for line in result.stdout.splitlines() if line.startswith("  FAIL"))
    return gate.removeprefix("  FAIL  Every file was read: ")


@pytest.mark.parametrize(
    "name",
    ["Copying Scrolls.md", "licence-to-trade.txt", "Licenses.md", "contributing to the war.md", "COPYING MAPS.md"],
)
def test_a_chapter_named_like_paperwork_is_read(book, write, places, name):
    book(CLEAN)
    write({name: STALE})
    assert places() == [("stale-term", name, 3)]


@pytest.mark.parametrize(
    "name", ["LICENSE-APACHE-2.0.txt", "license.md", "Licence.fr.md", "changelog-v2.md", "LICENSE.pdf"]
)
def test_paperwork_is_left_out(book, write, run, name):
    book(CLEAN)
    write({name: f"Copyright the crew.\n\n{STALE}"})
    assert run("check", "--release").exit_code == 0


@pytest.mark.parametrize(
    "name", ["a.rst", "a.HTML", "a.org", "a.docm", "a.mdx", "Chapter 2", "3. Storms", "reports/war.md"]
)
def test_what_is_not_read_bars_a_release_until_it_is_excluded(write, run, name):
    write({"01.md": CLEAN, name: STALE, "Makefile": "all:\n"})
    assert (refusal(run), run("check").exit_code) == (name, 0)
    write({"hollowlint.toml": f'exclude = ["{name}"]'})
    assert run("check", "--release").exit_code == 0


def test_only_built_pages_are_passed_over_in_an_output_folder(book, write, run):
    book(CLEAN)
    docx.Document().save("02.docx")
    run("build", "--out", "site", "--format", "md,html,docx")
    write({"reports/cover.png": "x"})
    assert "Wrote 1 commented copy" in run("check", "--comments", "reports").stderr
    assert run("check", "--release").exit_code == 0
    write({"site/sheets/mine.md": STALE})
    assert refusal(run) == "site/sheets/mine.md"


@pytest.mark.parametrize(
    ("name", "text", "is_table"),
    [
        ("06-arrow-deviation.md", f"# Stray Arrows\n\n{SCATTER}", False),
        ("arrow deviation.md", f"# Stray Arrows\n\n{SCATTER}", False),
        ("07-deviations.md", "# Chapter 7: Deviations\n\nA mutant has gills.\n", False),
        ("19-deviations.md", RENAME, True),
        ("deviation notes.md", RENAME, True),
        ("Our Deviations.md", PRICES, True),
    ],
)
def test_a_table_is_told_from_a_chapter_with_its_name(write, name, text, is_table):
    write({name: text})
    layout = discover(Path())
    assert (layout.tables, layout.chapters) == (((name,), ()) if is_table else ((), (name,)))


@pytest.mark.parametrize(
    ("name", "text"), [("deviations.tsv", ""), ("deviations.md", "| Rule | Change |\n|---|---|\n")]
)
def test_a_table_with_no_entry_bars_a_release(write, run, name, text):
    write({"01.md": CLEAN, name: text})
    assert refusal(run) == name


def test_a_table_in_another_format_is_an_error_unless_it_is_an_export(write, run):
    write({"01.md": CLEAN, "Deviations.numbers": "x"})
    assert run("check").exit_code == 2
    write({"deviations.md": RENAME})
    assert (run("check").exit_code, refusal(run)) == (0, "Deviations.numbers")


def test_an_unread_stretch_bars_a_release_until_it_is_dismissed(write, run):
    write({"01.md": WIDE_ROW, "hollowlint.toml": '[rules]\nhousekeeping = "off"'})
    assert refusal(run).startswith("01.md:5:")
    write({"hollowlint.toml": ""})
    assert "Not read: 01.md:5:" in run("check").stdout
    (finding,) = json.loads(run("check", "--format", "json").stdout)["findings"]
    run("dismiss", finding["id"], "--reason", "read by eye")
    assert run("check", "--release").exit_code == 0


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_program_listing_bars_nothing(write, run, line_end):
    write({"01.md": f"{CLEAN}\n```python\nroll(6)\n```\n".replace("\n", line_end).encode()})
    assert run("check", "--release").exit_code == 0


def test_the_summary_names_the_table_and_other_encodings(book, write, run):
    book(CLEAN.encode("utf-8-sig"))
    write({"02.md": "# Café\n".encode("cp1252"), "03.md": "# Tides\n".encode("utf-16")})
    assert run("check").stdout.splitlines()[1:-1] == [
        "Deviation table: deviations.md",
        "Not UTF-8: 02.md: read as WINDOWS-1252",
        "Not UTF-8: 03.md: read as UTF-16",
    ]
    summary = json.loads(run("check", "--format", "json").stdout)["summary"]
    assert (summary["tables"], summary["not_utf8"]) == (["deviations.md"], ["02.md", "03.md"])


def test_a_gitignore_line_that_makes_no_sense_is_passed_over(write):
    write({"a.md": CLEAN, "b.md": CLEAN, ".gitignore": "!\nold\\\n[9-0]\nb.md\n"})
    assert discover(Path()).chapters == ("a.md",)


@pytest.mark.parametrize(
    "command", ["check", "build --format md", "build --out x.md", "check x.md", "compile --output x.md"]
)
def test_a_loop_of_links_is_named(book, run, command):
    book(CLEAN)
    Path("x.md").symlink_to("y.md")
    Path("y.md").symlink_to("x.md")
    result = run(*command.split())
    assert (result.exit_code, result.stderr.startswith("Error: x.md: ")) == (2, True)


def test_a_duplicated_chapter_is_built(write, run):
    chapter = "# Chapter 2: Gear\n\n## Rope\n\nA Rope costs 4 coins.\n"
    table = "| Rule | What changes | Defined in |\n|---|---|---|\n| Rope | A Rope costs 4 coins. | Ch. 2 |\n"
    write({"gear.md": chapter, "gear (1).md": chapter, "deviations.md": table})
    assert run("build", "--format", "md,html,docx").exit_code == 0
    assert "4 coins" in Path("reports/sheets/gear.md").read_text(encoding="utf-8")
