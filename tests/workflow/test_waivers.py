"""Ids, waivers, the baseline and the sign-off."""

import json
import re
from pathlib import Path
from textwrap import dedent, fill

import pytest

SENTENCE = "When the lights go out and something breathes behind you, roll Nerve to keep your feet."
OTHER = "A long march in the rain calls for a roll of Stamina from everyone in the party."


def test_an_id_survives_moving_rewrapping_and_restyling(book, write, found):
    book(f"# Fear\n\n{SENTENCE}\n")
    (before,) = found()
    moved = fill(f"Be brave. {SENTENCE} Then run.", 30, initial_indent="> - ", subsequent_indent=">   ")
    book("# Fear\n")
    write({"02.md": f"# Dread\n\nMore text.\n\n{moved}\n".replace("lights", "*lights*").replace("\n", "\r\n")})
    assert [finding["id"] for finding in found()] == [before["id"]]


def test_like_findings_get_their_own_ids(book, found):
    book(f"# Fear\n\n{SENTENCE}\n\n{SENTENCE}\n\n## Wolf\n\n- **Nerve:** 2\n\n## Bear\n\n- **Nerve:** 2\n")
    first, second, wolf, bear = (finding["id"] for finding in found())
    assert second == f"{first}-2"
    assert wolf[:8] != bear[:8]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- hollowlint:ignore -->\nRoll 1 Nerve.\nAnd roll 2 Nerve.\n\nRoll LIVE.",
        "Roll LIVE.\n\nRoll 1 Nerve. <!-- hollowlint:ignore stale-term: a quotation -->\n\nRoll LIVE.",
        "- Roll LIVE.\n- <!-- hollowlint:ignore --> Roll 1 Nerve.\n- Roll LIVE.",
        "- Roll 1 Nerve. <!-- hollowlint:ignore -->\n- Roll LIVE.",
        "- Roll LIVE.\n  <!-- hollowlint:ignore -->\n- Roll 1 Nerve.\n- Roll LIVE.",
        "<!-- hollowlint:ignore -->\n- Roll 1 Nerve.\n- Then:\n  - Roll 2 Nerve.\n\nRoll LIVE.",
        "> **Rule.** Roll LIVE.\n>\n> <!-- hollowlint:ignore -->\n> **Rule.** Roll 1 Nerve.",
        "| Foe | Test |\n|-|-|\n| Rat <!-- hollowlint:ignore --> | Roll 1 Nerve |\n| Bat | Roll LIVE |",
        "<!-- hollowlint:ignore -->\n\n| Foe | Test |\n|-|-|\n| Rat | Roll 1 Nerve |\n| Bat | Nerve |\n\nRoll LIVE.",
        "Roll LIVE.\n\n<!-- hollowlint:off -->\n\nRoll 1 Nerve.\n\n<!-- hollowlint:on -->\n\nRoll LIVE.",
        "See page XX.\n\nRoll LIVE.\n\n<!-- hollowlint: ignore-file Placeholder, table-gap -->",
    ],
)
def test_a_comment_covers_its_block_range_or_file(book, places, text):
    text = f"# Rules\n\n{text}\n"
    book(text.replace("LIVE", "3 Nerve"))
    live = [number for number, line in enumerate(text.split("\n"), 1) if "LIVE" in line]
    assert places() == [("stale-term", "01.md", line) for line in live]


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("hollowlint:ignore placeholder", "This waiver waives nothing"),
        ("hollowlint:ignore stale-trem", 'did you mean "stale-term"?'),
        ("hollowlint:ignroe", 'did you mean "ignore"?'),
        ("hollowlint:off", "until a hollowlint:on closes it"),
        ("hollowlint:on", "has no hollowlint:off before it"),
    ],
)
def test_a_waiver_that_waives_nothing_is_reported(book, run, comment, message):
    book(f"# Rules\n\n<!-- {comment} -->\n{SENTENCE}\n")
    findings = {finding["rule"]: finding for finding in with_notes(run)}
    assert set(findings) == {"stale-term", "unused-waiver"}
    assert (findings["unused-waiver"]["line"], message in findings["unused-waiver"]["message"]) == (3, True)


def test_a_waiver_is_not_unused_because_its_rule_is_off(book, places):
    book(f"# Rules\n\n<!-- hollowlint:ignore -->\n{SENTENCE}\n")
    assert places("--ignore", "stale-term") == []


def with_notes(run):
    return json.loads(run("check", "--format", "json").stdout)["findings"]


def places_with_notes(run):
    return [(finding["rule"], finding["path"], finding["line"]) for finding in with_notes(run)]


@pytest.mark.parametrize("rule", ["unused-waiver", "unread-text"])
def test_the_page_of_a_housekeeping_rule_is_true(book, run, rule):
    _, wrong, right = re.split(r"^(?:Wrong|Right):$", run("explain", rule).stdout, flags=re.MULTILINE)
    book(dedent(wrong))
    assert [finding["rule"] for finding in with_notes(run)] == [rule]
    book(dedent(right))
    assert with_notes(run) == []


def test_an_unused_waiver_fails_neither_a_check_nor_a_release(book, run, found):
    book(f"# Rules\n\n{SENTENCE}\n")
    run("dismiss", found()[0]["id"], "--reason", "a quotation")
    book("# Rules\n\n<!-- hollowlint:ignore -->\nRoll Grit.\n")
    assert [(each["rule"], each["severity"]) for each in with_notes(run)] == [("unused-waiver", "note")] * 2
    assert (run("check").exit_code, run("check", "--release").exit_code) == (0, 0)


def test_allowed_phrases(book, write, run):
    book("# Rules\n\nThey still must **roll**\nNerve, friend.\n\nRoll 2 Nerve.\n")
    write({"hollowlint.toml": 'allow = [\n  "must roll nerve",\n  "Nerve gas",\n]'})
    assert places_with_notes(run) == [("stale-term", "01.md", 6), ("unused-waiver", "hollowlint.toml", 3)]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("01.md", "keep your feet", "stay calm"), ("deviations.md", "Grit replaces", "Pluck replaces")],
)
def test_a_dismissal_lapses_when_either_side_changes(book, run, found, places, file, old, new):
    book(f"# Rules\n\n{SENTENCE}\n")
    assert run("dismiss", found()[0]["id"], "--reason", 'the "old"\nname \\ on purpose').exit_code == 0
    assert (places(), run("check").exit_code) == ([], 0)
    assert 'because: the "old" name \\ on purpose' in run("check", "--release").stdout
    Path(file).write_text(Path(file).read_text().replace(old, new))
    assert places_with_notes(run) == [("stale-term", "01.md", 3), ("unused-waiver", "hollowlint-waivers.toml", 5)]


def test_dismissing_an_unknown_id_suggests_the_nearest(book, found, refused):
    book(f"# Rules\n\n{SENTENCE}\n")
    known = found()[0]["id"]
    assert refused("dismiss", known[:-1], "--reason", "x").endswith(f'did you mean "{known}"?')


def test_a_baseline_fails_only_new_findings_and_keeps_the_debt_in_view(book, run, places):
    book(f"# Rules\n\n{SENTENCE}\n\n{OTHER}\n")
    assert run("check", "--write-baseline").exit_code == 0
    lines = Path("hollowlint-baseline.toml").read_text().splitlines()
    assert (lines[1], len(lines[4:]), lines[4:]) == ("version = 1", 2, sorted(lines[4:]))

    book(f"# Rules\n\nA new opening.\n\n{OTHER}\n")
    result = run("check")
    assert result.exit_code == 0
    assert "Set aside: 1 in the baseline" in result.stdout
    assert "1 finding of the baseline can be dropped" in result.stdout

    book(f"# Rules\n\n{OTHER}\n\n{OTHER}\n")
    assert places() == [("stale-term", "01.md", 5)]


def test_a_partial_run_keeps_the_rest_of_the_baseline(book, write, run, places):
    book(f"# Rules\n\n{SENTENCE}\n\nSee page XX.\n")
    write({"02.md": f"# More\n\n{OTHER}\n"})
    for arguments in ([], ["02.md"], ["--select", "placeholder"]):
        run("check", "--write-baseline", *arguments)
        assert places() == []


@pytest.mark.parametrize("name", ["hollowlint-baseline.toml", "hollowlint-waivers.toml"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<<<<<<< HEAD", "not valid TOML"),
        ("version = 9", '"version" is 9'),
        ("[findings]\nnonsense = {}", "is not a finding's id"),
        ('[findings]\n0123abcd = { reasn = "x" }', 'did you mean "reason"?'),
    ],
)
def test_a_corrupt_file_stops_everything(book, write, refused, name, text, cause):
    book(f"# Rules\n\n{SENTENCE}\n")
    write({name: text})
    message = refused("check", "--fix", "--write-baseline")
    assert message.startswith(name)
    assert cause in message


def failed_gates(result):
    return re.findall(r"FAIL  ([^:]+)", result.stdout)


def test_a_release_ignores_the_baseline_and_rules_that_are_off(book, write, run):
    book(f"# Rules\n\n{SENTENCE}\n\nSee page XX.\n")
    write({"hollowlint.toml": '[rules]\nplaceholder = "off"'})
    assert run("check", "--write-baseline").exit_code == 0
    result = run("check", "--release", "--fail-on", "error")
    assert result.exit_code == 1
    assert failed_gates(result) == ["No superseded rule in use", 'No "page XX" or TODO', "No baseline debt"]
    assert run("check", "--release", "--ignore", "stale-term").exit_code == 2


def test_a_release_lists_what_the_editor_must_read(write, run):
    write({"deviations.md": "- **Ghosts.** Ghosts are subtler than before.\n", "01.md": "# Ghosts\n"})
    result = run("check", "--release")
    assert (result.exit_code, failed_gates(result)) == (0, [])
    assert "deviations.md:1:5: Ghosts (needs a reader)" in result.stdout
