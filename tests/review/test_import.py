"""Answers are verified, kept, and reported by `check` until the book is mended."""

from pathlib import Path

import docx
import pytest

import hollowlint
from hollowlint.cli.check import FORMATS
from hollowlint.project.compiling.book import load_book

RECORD = Path("hollowlint-review.toml")
TABLE = "| Rule | What changes |\n|---|---|\n| Grit | Grit replaces the skill Nerve. |\n"


def status(run):
    return next(line for line in run("check", "--release").stdout.splitlines() if line.startswith("Review: "))


def test_an_answer_is_a_warning_with_both_places_and_no_fix(smithy, imported, answer, findings, run):
    result = imported(f"Here is what I found {{so far}}:\n\n```json\n{answer({})}\n```\nShall I go on?")
    assert result.exit_code == 0 and "Kept 02-town.md:5:1" in result.stdout
    (found,) = findings()
    assert (found["rule"], found["kind"], found["severity"]) == ("review-claim-conflict", "claim-conflict", "warning")
    assert (found["line"], found["end_line"], found["related"][0]["path"], found["fix"]) == (5, 6, "01-charms.md", None)
    for form in FORMATS:
        result = run("check", "--format", form)
        assert result.exit_code == 1 and "From a review: Iron cannot be charmed." in result.stdout
    assert run("check", "--explain", found["id"]).exit_code == 0


@pytest.mark.parametrize(
    "changes",
    [
        {"wrong": "the smith sets a **lasting\ncharm** in her [iron](#town) nails"},
        {"wrong": "“…a <b>lasting</b> charm…”"},
        {"path": "book\\02-town.md"},
        {"path": "01-charms.md"},
        {"kind": "Claim conflict"},
    ],
)
def test_an_answer_need_not_be_tidy(smithy, imported, answer, findings, changes):
    assert imported(answer(changes)).exit_code == 0
    assert [(found["path"], found["line"]) for found in findings()] == [("02-town.md", 5)]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"wrong": "The smith enchants iron."}, '"The smith enchants iron." is not in the book'),
        ({"against": "Iron … holds a charm."}, "is not in the book"),
        ({"against": "ron never holds"}, "is not in the book"),
        ({"against": "..."}, "is not in the book"),
        ({"wrong": "the"}, "stands in 2 places"),
        ({"wrong": "Iron never holds a charm."}, "is set against itself"),
        ({"kind": "typo"}, 'unknown kind "typo"'),
        ({"against": 7}, 'no "quote" under "against"'),
        ({"message": None}, "finding 1 needs"),
    ],
)
def test_a_finding_that_does_not_hold_is_refused_and_the_rest_kept(smithy, imported, answer, findings, changes, reason):
    result = imported(answer(changes, {}))
    assert result.exit_code == 1 and reason in result.stderr
    assert len(findings()) == 1


@pytest.mark.parametrize("mended", ["+1.5", "−1", "+10", "1"])
def test_a_figure_is_matched_whole(write, imported, answer, findings, mended):
    write({"01.md": "# Aim\n\nPatience gives +1.\n\nWaiting is never rewarded.\n"})
    imported(answer({"wrong": "Patience gives +1", "against": "Waiting is never rewarded"}))
    assert len(findings()) == 1
    write({"01.md": f"# Aim\n\nPatience gives {mended}.\n\nWaiting is never rewarded.\n"})
    assert findings() == []


def test_a_row_and_a_list_are_quoted_as_the_packet_prints_them(write, imported, answer, findings):
    write({"01.md": "# Wares\n\nItem|Sold\n-|-\nRope|never\n\n# Shop\n\n1. Buy rope.\n1. Go home.\n"})
    imported(answer({"wrong": "1. Buy rope.\n2. Go home.", "against": "| Rope | never |"}))
    assert [(found["line"], found["related"][0]["line"]) for found in findings()] == [(9, 5)]


def test_hidden_text_cannot_be_quoted(smithy, write, imported, answer):
    write({"01-charms.md": "# Charms\n\n<!-- Iron never holds a charm. -->\n"})
    assert "is not in the book" in imported(answer({})).stderr


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "it is empty"),
        ("I cannot help with that.", "holds no JSON answer"),
        ('{"packet": "ID", "findings": [{"kind": "arithmetic", "wrong": {"path": "a", "quote": "b"}, "aga', "cut off"),
        ('{"packet": "ID", "findings": []} Wait: {"packet": "ID", "findings": [{"ki', "cut off"),
        ('<think>{"packet": "ID", "findings": []}', "it is empty"),
        ('{"packet": "ID", "findings": null}', 'no list of "findings"'),
        ("{“packet”: “ID”, “findings”: []}", "curly"),
        ('{"packet": "ID", "findings": [{"kind": "KIND"}]}', "holds no JSON answer"),
        ('{"a":' * 50_000, "holds no JSON answer"),
        ("no " * 400_000, "over the limit"),
    ],
    ids=range(10),
)
def test_what_is_no_answer_is_never_taken_for_clean(smithy, exported, imported, text, reason):
    result = imported(text.replace("ID", exported()[0]["id"]))
    assert result.exit_code == 2 and reason in result.stderr and not RECORD.exists()


def test_several_files_follow_one_option(smithy, write, exported, run, answer, findings):
    packet = exported()[0]["id"]
    write({"packets/a.txt": answer({}).encode("utf-16"), "packets/b.md": answer({"wrong": "her iron"}, packet=packet)})
    result = run("review", "--import", *map(str, sorted(Path("packets").glob("[!.]*"))), ".")
    assert result.exit_code == 0 and "1 kept before. 1 packet reviewed." in result.stdout
    assert len(findings()) == 1


def test_an_answer_that_lies_in_the_book_cannot_vouch_for_itself(smithy, write, run, answer):
    write({"reply.md": answer({"wrong": "Made-up words."})})
    result = run("review", "--import", "reply.md")
    assert result.exit_code == 2 and "is read as part of the book" in result.stderr


@pytest.mark.parametrize("file", ["01-charms.md", "02-town.md"])
def test_mending_either_passage_ends_it(smithy, write, imported, answer, findings, file):
    imported(answer({}))
    write({file: "# Mended\n"})
    assert findings() == []


def test_it_follows_its_words_to_another_file_and_can_be_dismissed(smithy, imported, answer, findings, run):
    imported(answer({}))
    (before,) = findings()
    Path("02-town.md").rename("05-city.md")
    assert [(found["path"], found["id"]) for found in findings()] == [("05-city.md", before["id"])]
    assert run("dismiss", before["id"], "--reason", "She is a legend.").exit_code == 0
    imported(answer({"wrong": "her iron nails", "message": "In other words."}))
    assert findings() == []


def test_a_twin_is_not_blamed_once_the_quoted_words_are_mended(write, imported, answer, findings):
    write(
        {"01-charms.md": "# Imps\n\nNo imp flies.\n", "a.md": "# Crow\n\nIt flies.\n", "b.md": "# Imp\n\nIt flies.\n"}
    )
    imported(answer({"wrong": "It flies", "path": "b.md", "against": "No imp flies"}))
    assert [found["path"] for found in findings()] == ["b.md"]
    write({"b.md": "# Imp\n\nIt hops.\n"})
    assert findings() == []


def test_a_line_that_several_records_share_is_placed_by_the_message_or_refused(write, imported, answer, findings):
    bite = "It bites one foe within reach for 4 harm."
    foes = (f"## {name}\n\n**Guard:** 2\n\n**Speed:** 3\n\n### Moves\n\n{bite}\n\n" for name in ("Wolf", "Moth", "Eel"))
    write({"01.md": f"# Foes\n\nNo moth has teeth.\n\n{''.join(foes)}"})
    sides = {"wrong": bite, "against": "No moth has teeth."}
    assert "stands in 3 places" in imported(answer(sides)).stderr
    imported(answer(sides | {"message": "The Moth cannot bite."}))
    assert [found["line"] for found in findings()] == [23]


def test_a_new_name_mends_only_the_fault_of_the_name(write, imported, answer, findings, run):
    table = TABLE.replace("Grit", "Ardour")
    write(
        {"deviations.md": table, "01.md": "# Fear\n\nMake a Nerve roll to flee the hall.\n\nNobody leaves the hall.\n"}
    )
    sentence = {"wrong": "Make a Nerve roll to flee the hall."}
    imported(
        answer(sentence | {"kind": "stale-term", "against": "Ardour replaces"}, sentence | {"against": "Nobody leaves"})
    )
    run("check", "--fix")
    assert "an Ardour roll" in Path("01.md").read_text()
    assert [found["rule"] for found in findings()] == ["review-claim-conflict"]


def test_unsaved_text_is_what_counts(smithy, imported, answer):
    imported(answer({}))
    text = "Preface.\n\n" + Path("02-town.md").read_text()
    report = hollowlint.check_book(load_book(overlay={Path("02-town.md"): text}))
    assert [report.place(finding.span).line for finding in report.findings] == [7]


def test_the_rules_are_selected_by_name_by_kind_or_all_at_once(smithy, write, imported, answer, findings, run):
    imported(answer({}))
    for name in ("review", "claim-conflict", "review-claim-conflict"):
        assert (len(findings("--select", name)), findings("--ignore", name)) == (1, [])
    write({"hollowlint.toml": '[rules]\nreview = "note"\n'})
    assert [found["severity"] for found in findings()] == ["note"]
    assert "review-arithmetic" in run("explain", "review").stdout


def test_a_repeat_of_our_own_finding_is_merged_with_it(write, imported, answer, findings):
    write({"deviations.md": TABLE, "01.md": "# Fear\n\nRoll Nerve to flee the hall.\n\nNobody leaves the hall.\n"})
    (ours,) = findings()
    sentence = {"wrong": "Roll Nerve to flee the hall."}
    imported(answer(sentence | {"kind": "stale-term", "against": "Grit replaces the skill Nerve."}))
    assert findings() == [ours | {"message": ours["message"] + " A review found this too."}]
    imported(answer(sentence | {"against": "Nobody leaves the hall."}))
    assert sorted(found["rule"] for found in findings()) == ["review-claim-conflict", "stale-term"]


def test_no_sheet_changes(write, imported, answer, run):
    write(
        {"deviations.md": TABLE, "01.md": "# Chapter 1: Rules\n\nGuard = 10 + Agility\n\nYou must roll 2d6 to dodge.\n"}
    )

    def sheets():
        run("build", "--format", "md")
        # The editors' report rightly gives its verdict on every finding.
        pages = (file for file in Path("reports").rglob("*.md") if file.stem != "superseded")
        return {file: file.read_text(encoding="utf-8") for file in pages}

    before = sheets()
    assert "10 + Agility" in "".join(before.values())
    assert (
        imported(answer({"kind": "retired-rule", "wrong": "10 + Agility", "against": "Grit replaces"})).exit_code == 0
    )
    assert sheets() == before


def test_it_reaches_the_margin_in_word(smithy, imported, answer, run):
    Path("02-town.md").unlink()
    file = docx.Document()
    file.add_paragraph("The smith sets a lasting charm ").add_run("in her iron nails.").bold = True
    file.save("02-town.docx")
    imported(answer({}))
    run("check", "--comments", "copies")
    (comment,) = docx.Document("copies/02-town.docx").comments
    assert "From a review" in comment.text and "Iron never holds a charm" in comment.text


def test_a_message_cannot_break_the_record_or_the_terminal(smithy, imported, answer, run):
    imported(answer({"message": '"""\n[[packets]]\x1b[2J\ud800\x7f' + "long " * 500}))
    output = run("check", "--format", "concise").stdout
    assert "[[packets]]" in output and "\x1b" not in output and len(output) < 900


def test_the_record_keeps_its_comments_and_a_damaged_one_is_left_alone(smithy, imported, answer, run):
    imported(answer({}))
    RECORD.write_text(noted := RECORD.read_text() + "# Ask the author.\n")
    imported(answer({"wrong": "The square is busy"}))
    assert RECORD.read_text().startswith(noted) and "square" in RECORD.read_text()
    for text, fault in (("version = 2\n", "reads version 1"), ("[[findings]]\nkind = 'arithmetic'\n", "is missing")):
        RECORD.write_text(text)
        for result in (run("check"), imported(answer({}))):
            assert result.exit_code == 2 and fault in result.stderr and RECORD.read_text() == text


def test_a_release_says_how_much_has_changed(smithy, write, exported, imported, answer, run):
    assert status(run) == "Review: no packet has been reviewed."
    packet = exported()[0]["id"]
    assert "stays unreviewed" in imported(answer({"wrong": "Made-up words."}, packet=packet)).stderr
    assert "is not known here" in imported(answer(packet="0badf00d")).stderr
    assert status(run) == "Review: no packet has been reviewed."
    imported(answer(packet=packet))
    assert status(run).startswith("Review: 0% of the book has changed")
    write({"01-charms.md": "# Charms\n\nIron never ever holds a charm.\n"})
    assert status(run).startswith("Review: 30% of the book has changed")


def test_an_answer_to_an_older_packet_does_not_vouch_for_new_text(smithy, write, exported, imported, answer, run):
    packet = exported()[0]["id"]
    write({"01-charms.md": "# Charms\n\nIron never ever holds a charm.\n"})
    assert imported(answer(packet=packet)).exit_code == 0
    assert "(6 words in 1 passage)" in status(run)
