"""`build --update`, and the finding for a region that is out of date."""

from pathlib import Path

import pytest

CHAPTER = Path("03-quick-reference.md")
UPDATE = ("build", "--update", "--format", "md")


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_only_the_region_changes(ferry, run, encoding, line_end):
    before = CHAPTER.read_text(encoding="utf-8").replace("\n", line_end)
    CHAPTER.write_bytes(before.encode(encoding))
    assert "stale-region" in run("check").stdout
    assert run(*UPDATE).exit_code == 0
    after = CHAPTER.read_bytes()
    head, tail = before.split(f"{line_end}<!-- hollowlint:end")
    assert after.startswith(head.encode(encoding))
    text = after.decode(encoding)
    assert text.endswith(tail)
    assert "A crossing costs 4 Breath." in text
    assert text.count("Holed") == 1
    assert text.count("\n") == text.count(line_end)
    assert "Updated" not in run(*UPDATE).stdout
    assert CHAPTER.read_bytes() == after
    assert "stale-region" not in run("check").stdout


def test_a_plain_build_leaves_the_manuscript_alone(ferry, run):
    before = CHAPTER.read_bytes()
    assert run("build", "--format", "md").exit_code == 0
    assert CHAPTER.read_bytes() == before


def test_a_changed_rule_makes_the_region_stale_and_nothing_else(ferry, run, edit):
    run(*UPDATE)
    edit("02-fares.md", "47", "48")
    lines = run("check", "--format", "concise").stdout.splitlines()
    assert [line.split()[1] for line in lines if "warning[" in line or "error[" in line] == ["warning[stale-region]"]
    run(*UPDATE)
    assert "| Bishop | 48 |" in CHAPTER.read_text(encoding="utf-8")


def test_a_formatter_makes_no_hand_edit(ferry, run, edit):
    run(*UPDATE)
    edit(CHAPTER, "- A crossing costs", "* A crossing\n  costs")
    edit(CHAPTER, "|---|:---:|:---:|", "| ------ | :-: | :----: |")
    assert "stale-region" not in run("check").stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4 Breath", "5 Breath", "edited by hand"),
        ("| 47 |", "| -47 |", "edited by hand"),
        ("<!-- generated", "A note.\n<!-- generated", "edited by hand"),
        ("<!-- hollowlint:end -->", "", "has no <!-- hollowlint:end -->"),
        ("<!-- hollowlint:begin quick-reference -->", "", "has no <!-- hollowlint:begin"),
        ("## Tolls", "<!-- hollowlint:begin quick-reference -->", "has no <!-- hollowlint:end -->"),
        ("begin quick-reference", "begin glossary", 'No region is called "glossary"'),
        ("version=1", "version=2", "version 2"),
    ],
)
def test_a_damaged_region_stops_the_update(ferry, run, edit, old, new, message):
    run(*UPDATE)
    edit(CHAPTER, old, new)
    edit("02-fares.md", "31", "32")
    before = {file: file.read_bytes() for file in Path().rglob("*.md")}
    result = run(*UPDATE)
    assert result.exit_code == 2
    assert message in result.stderr
    assert {file: file.read_bytes() for file in Path().rglob("*.md")} == before
    assert message in run("check", "--format", "concise").stdout


def test_markers_in_a_code_block_are_no_region(ferry, write, run):
    write({CHAPTER: "# Chapter 3\n\n```\n<!-- hollowlint:begin quick-reference -->\n<!-- hollowlint:end -->\n```\n"})
    result = run(*UPDATE)
    assert result.exit_code == 2
    assert "no region to update" in result.stderr


def test_headings_nest_under_the_heading_above_the_region(ferry, run, edit):
    edit(CHAPTER, "<!-- hollowlint:begin", "## At a glance\n\n<!-- hollowlint:begin")
    run(*UPDATE)
    assert "\n### Rowing\n" in CHAPTER.read_text(encoding="utf-8")
