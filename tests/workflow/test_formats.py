"""What check prints, parsed back."""

import json
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from hollowlint.cli.check import FORMATS

TEXT = "# Fear\n\nWhen afraid, roll Nerve.\n"
ODD_NAME = "a,b: 100% <é> ##[error].md"


def test_json(book, run):
    book("# Fear\r\n\r\nCafé 🎲: make a Stamina check.\r\n")
    output = json.loads(run("check", "--format", "json").stdout)
    (finding,) = (finding for finding in output["findings"] if finding["severity"] != "note")
    place = {"path": "01.md", "line": 3, "column": 16, "end_line": 3, "end_column": 23}
    assert finding.items() >= {"rule": "stale-term", "kind": "stale-term", "severity": "warning", **place}.items()
    assert finding["fix"] == {"safe": True, "replacement": "an Endurance", **place, "column": 14}
    assert (finding["related"][0]["path"], finding["related"][0]["line"]) == ("deviations.md", 6)
    assert output["version"] == 1
    assert output["summary"].items() >= {"files": 2, "entries": 2, "unchecked": []}.items()


def test_text_shows_both_places(book, run):
    book(TEXT)
    lines = run("check").stdout.splitlines()
    assert lines[0].startswith("01.md:3:19: warning[stale-term] Nerve ")
    assert lines[1:6] == [
        "   ┌─ Fear",
        " 3 │ When afraid, roll Nerve.",
        "   │                   ^^^^^",
        "   ┌─ deviations.md:5 › Grit",
        " 5 │ | Grit | Grit replaces the skill Nerve. |",
    ]
    assert lines[-1].startswith("Unchecked: 0 of 2 table entries")


def test_text_groups_by_cause_with_the_surest_first(book, write, run):
    book("# Fear\n\n" + "".join(f"Roll {number} Nerve.\n\n" for number in range(12)) + "See page XX.\n")
    write({"hollowlint.toml": '[rules]\nplaceholder = "error"'})
    output = run("check").stdout
    assert re.findall(r"^\S+ (\w+\[.+?\])", output, re.MULTILINE) == ["error[placeholder]", "warning[stale-term]"]
    assert "11 more like this" in output
    assert run("check", "--format", "concise").stdout.count("warning[stale-term]") == 12


def test_a_long_line_is_cut_around_the_words(book, run):
    book("# Fear\n\n" + "漢字 and more. " * 500 + "Then roll Nerve. " + "And so on. " * 500)
    quoted, underline = run("check").stdout.splitlines()[2:4]
    before = quoted.partition("Nerve")[0]
    assert len(quoted) < 110
    assert underline.index("^") == len(before) + 2 * before.count("漢字")


def test_colour_is_for_terminals(book, run):
    book(TEXT)
    assert "\x1b[" in run("check", color=True).stdout
    assert "\x1b[" not in run("check").stdout + run("check", color=True, env={"NO_COLOR": "1"}).stdout


@pytest.mark.parametrize(
    "arguments",
    [*(["check", "--format", form] for form in FORMATS), ["check", "--release"], ["compile"], ["superseded"]],
    ids=" ".join,
)
def test_no_control_code_of_the_manuscript_is_printed(book, write, run, arguments):
    book("# Fear\n")
    write({"02\x1b]0;.md": "# Dread\x1b]0;title\x07\n\nWhen \x1b[2J\x9b\x7f\u202e afraid, roll 2 Nerve.\n"})
    output = re.sub(r"\x1b\[\d+m", "", run(*arguments, color=True).stdout)
    assert "02" in output
    assert {char for char in output if unicodedata.category(char) in ("Cc", "Cf")} == {"\n"}


@pytest.fixture
def oddly_named(book, write):
    book("# Rules\n\nSee page\nXX.\n")
    write({ODD_NAME: TEXT, "hollowlint.toml": '[rules]\nstale-term = "error"'})


@pytest.mark.usefixtures("oddly_named")
def test_github(run):
    output = run("check", "--format", "github", env={"GITHUB_STEP_SUMMARY": ".summary"}).stdout
    annotations = [
        (level, {key: unquote(value) for key, value in (pair.split("=") for pair in properties.split(","))})
        for level, properties in re.findall(r"^::(\w+) (.*?)::", output, re.MULTILINE)
    ]
    assert f"::{ODD_NAME}:3:19: " in unquote(output)  # the log shows only the message
    assert [level for level, _ in annotations] == ["error", "warning"]
    assert annotations[0][1].items() >= {"file": ODD_NAME, "line": "3", "col": "19", "endColumn": "24"}.items()
    assert (annotations[1][1]["endLine"], "col" in annotations[1][1]) == ("4", False)
    assert r"| error | stale-term | a,b\: 100% \<é\> \#\#\[error\].md\:3\:19 |" in Path(".summary").read_text()


@pytest.mark.usefixtures("oddly_named")
def test_sarif(run):
    (log,) = json.loads(run("check", "--format", "sarif").stdout)["runs"]
    rules = {rule["id"]: rule for rule in log["tool"]["driver"]["rules"]}
    result = log["results"][1]
    location = result["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w%.]+", location["artifactLocation"]["uri"], re.ASCII)
    assert unquote(location["artifactLocation"]["uri"]) == ODD_NAME
    assert location["region"] == {"startLine": 3, "startColumn": 19, "endLine": 3, "endColumn": 24}
    assert result["message"]["text"].endswith(f"]({result['relatedLocations'][0]['id']})")
    assert all(rules[result["ruleId"]][part]["text"] for part in ("shortDescription", "fullDescription", "help"))
    assert result["level"] == "error"
    assert len({each["partialFingerprints"]["primaryLocationLineHash"] for each in log["results"]}) == 2


@pytest.mark.usefixtures("oddly_named")
def test_gitlab(run):
    first, second = json.loads(run("check", "--format", "gitlab").stdout)
    assert second["location"] == {"path": ODD_NAME, "lines": {"begin": 3, "end": 3}}
    assert (second["check_name"], second["severity"], first["severity"]) == ("stale-term", "major", "minor")
    assert first["fingerprint"] != second["fingerprint"]
    assert "deviations.md:5" in second["description"]


@pytest.mark.usefixtures("oddly_named")
def test_junit(write, run):
    write({"03.docx": b"broken"})
    run("check", "--format", "junit", "--output", "out/junit.xml")
    suites = ElementTree.parse("out/junit.xml").getroot()
    assert suites.attrib == {"name": "hollowlint", "tests": "4", "failures": "2", "errors": "1"}
    cases = suites.iterfind(".//testcase[failure]")
    failed = [(case.get("classname"), re.search(r"md:(\d+:\d+)", case[0].text)[1]) for case in cases]
    assert failed == [("01.md", "3:5"), (ODD_NAME, "3:19")]


@pytest.mark.parametrize("form", ["github", "sarif", "gitlab"])
def test_ci_systems_get_paths_from_the_repository_s_root(write, run, monkeypatch, form):
    write({".git/HEAD": "", "games/tides/01.md": "# Rules\n\nShips are on page XX.\n"})
    from_the_root = run("check", "games/tides", "--format", form).stdout
    monkeypatch.chdir("games/tides")
    assert "games/tides/01.md" in from_the_root
    assert run("check", "--format", form).stdout == from_the_root


def test_gitlab_is_told_of_a_file_that_was_not_read(write, run):
    write({"01.md": "# Rules\n", "02.pdf": "%PDF"})
    (entry,) = json.loads(run("check", "--format", "gitlab").stdout)
    assert (entry["check_name"], entry["location"]["path"]) == ("unread", "02.pdf")
