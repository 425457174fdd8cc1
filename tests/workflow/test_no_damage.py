"""What a command must never do to a writer's files."""

import json
from pathlib import Path

import pytest

STALE = "# 1. Skills\n\nMake a Stamina check.\n"
REGION = "# 2. Summary\n\n<!-- hollowlint:begin quick-reference -->\n<!-- hollowlint:end -->\n"
ADDRESSES = [
    "https://rules.example/wiki/Stamina",
    "<https://rules.example/Stamina>",
    "Stamina@rules.example",
    "maps/Stamina.png",
    "[[Stamina]]",
    "[Stamina]",
    "[Stamina][]",
]


@pytest.mark.parametrize("address", ADDRESSES)
def test_neither_a_fix_nor_a_rename_changes_an_address(address, book, run):
    text = "# 1. Skills\n\nRoll your {} and see {} too.\n\n[Stamina]: #top\n[Grit]: #top\n"
    book(text.format("Stamina", address))
    run("check", "--fix")
    assert Path("01.md").read_text() == text.format("Endurance", address)
    book(text.format("Grit", live := address.replace("Stamina", "Grit")))
    run("rename", "Grit", "Pluck", "--write")
    assert Path("01.md").read_text() == text.format("Pluck", live)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\u00a0", "\n> "])
def test_a_fix_keeps_what_stands_between_the_article_and_the_name(gap, book, run):
    book(f"> Make a{gap}Stamina check.\n".encode())
    run("check", "--fix")
    assert Path("01.md").read_bytes() == f"> Make an{gap}Endurance check.\n".encode()


@pytest.mark.parametrize("command", [("check", "--fix"), ("build", "--update", "--format", "md")])
def test_one_read_only_file_stops_all_writing(command, book, write, refused):
    book(STALE)
    write({"02.md": f"{REGION}\nRoll your Stamina.\n"})
    Path("02.md").chmod(0o444)
    assert refused(*command).startswith("02.md: this file is read-only")


@pytest.mark.parametrize("output", ["02.md", "notes/plan.txt"])
def test_output_never_replaces_writing_that_this_run_does_not_read(output, book, write, refused):
    book(STALE)
    write({"02.md": "# 2. Gear\n", "notes/plan.txt": "Write more.\n"})
    assert "did not write this file" in refused("check", "01.md", "--output", output)


def test_output_replaces_an_earlier_report(book, run):
    book(STALE)
    assert [run("check", "--output", "findings.txt").exit_code for _ in range(2)] == [1, 1]


def test_a_region_is_not_rebuilt_without_a_damaged_chapter(book, write, refused):
    book(REGION)
    write({"03.docx": b"half a file"})
    assert refused("build", "--update", "--format", "md").startswith("03.docx: damaged")


@pytest.mark.parametrize("command", [("build", "--format", "md"), ("check", "--write-baseline")])
def test_nothing_is_made_without_a_damaged_table(command, write, refused):
    write({"01.md": STALE, "deviations.xlsx": b"half a file"})
    assert refused(*command).startswith("deviations.xlsx: damaged")


def test_build_does_not_claim_a_folder_of_chapters_that_it_did_not_read(book, write, refused):
    book(STALE)
    write({"lore/02.md": "# 2. Lore\n"})
    assert refused("build", "01.md", "--out", "lore", "--format", "md").startswith("lore: holds lore/02.md")


@pytest.mark.parametrize("make", [Path.touch, lambda sheets: sheets.symlink_to("..")])
def test_build_writes_nothing_if_its_inner_folder_is_taken(make, book, refused):
    book(STALE)
    Path("reports").mkdir()
    make(Path("reports/sheets"))
    assert refused("build", "--format", "md").startswith("reports/sheets: not a folder")


def test_a_link_to_a_chapter_is_not_a_second_chapter(book, run):
    book(STALE)
    Path("index.md").symlink_to("01.md")
    assert [each["path"] for each in json.loads(run("check", "--format", "json").stdout)["findings"]] == ["01.md"]
    run("check", "--fix")
    assert Path("index.md").is_symlink()
    assert "an Endurance check" in Path("index.md").read_text()
