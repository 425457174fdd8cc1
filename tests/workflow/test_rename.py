import re
import tomllib
from pathlib import Path

import docx
import pytest

from hollowlint.model.errors import HollowlintError
from hollowlint.project.compiling.book import load_book
from hollowlint.project.editing import edits
from hollowlint.project.editing.renaming import plan_renaming, write_renaming

OPENING = "# Rules\n\nWhen hurt, spend 1 Spark or 1 Luck Token.\n\n"


def text_of(name):
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("Spark", "Ember", "Gain a Spark, or two Sparks.", "Gain an Ember, or two Embers."),
        ("Spark", "Ember", "A **Spark** roll heals 2.", "An **Ember** roll heals 2."),
        ("Spark", "Ember", "## SPARK\n\nMake a spark check.", "## EMBER\n\nMake an ember check."),
        ("spark", "bright ember", "Gain 2 Sparks.", "Gain 2 Bright Embers."),
        ("Spark", "Divine Spark", "Gain 2 Sparks.", "Gain 2 Divine Sparks."),
        ("Luck Token", "Fate Chip", "> Gain a Luck\n> Token now.", "> Gain a Fate\n> Chip now."),
        ("Luck Token", "Fate Chip", "Suffer 1 Luck-Token loss.", "Suffer 1 Fate-Chip loss."),
        ("Luck Token", "Omen", "Gain a Luck Token.", "Gain an Omen."),
    ],
)
def test_the_new_name_takes_the_old_one_s_form(write, run, old, new, before, after):
    write({"01.md": OPENING + before})
    assert run("rename", old, new, "--write").exit_code == 0
    assert text_of("01.md").split("\n\n", 2)[2] == after


@pytest.mark.parametrize(
    "text",
    [
        "The fire threw a spark of light.",
        "## Font of Spark\n\nVisit the Font of Spark.",
        "In earlier drafts, heroes began with 3 Spark.",
        "<!-- hollowlint:ignore stale-term: a quotation -->\nSpend 2 Spark.",
        "Gain a Luck *Token*.",
    ],
)
def test_what_is_not_a_sure_use_is_left_alone(write, run, text):
    write({"01.md": OPENING + text})
    assert run("rename", *(("Luck Token", "Omen") if "Luck" in text else ("Spark", "Ember")), "--write").exit_code == 0
    assert text_of("01.md") != OPENING + text
    assert text_of("01.md").endswith(f"\n\n{text}")


def test_a_preview_sets_the_kinds_of_use_apart_and_changes_nothing(write, run):
    text = OPENING + "Sparks flew from the forge.\n\nIn earlier drafts, heroes began with 3 Spark.\n"
    write({"01.md": text})
    groups = [group.splitlines() for group in run("rename", "Spark", "Ember").stdout.strip().split("\n\n")[1:]]
    assert [(title.split()[0], line.split()[0]) for title, line in groups] == [
        ("Sure", "01.md:3:20"),
        ("Doubtful", "01.md:5:1"),
        ("Deliberate", "01.md:7:40"),
    ]
    assert (text_of("01.md"), [file.name for file in Path().iterdir()]) == (text, ["01.md"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_encoding_and_line_ends_are_kept(write, run, encoding):
    text = "# Café\r\n\r\nSpend 1 Spark — or don’t.\r\n"
    write({"01.md": text.encode(encoding)})
    run("rename", "Spark", "Ember", "--write")
    assert Path("01.md").read_bytes() == text.replace("Spark", "Ember").encode(encoding)


@pytest.mark.parametrize(
    "config",
    [
        "# mine\r\ntitle = 'A'\r\n\r\n[rules]\r\nplaceholder = 'note'\r\n",
        "# mine\nfacts = 'Mana is retired.'\n",
        "# mine\nfacts = ['Mana is retired.']\n[aliases]\n",
    ],
)
def test_the_old_name_stays_caught(write, run, found, config):
    write({"01.md": OPENING, "hollowlint.toml": config.encode()})
    run("rename", "Spark", "Ember", "--write")
    written = text_of("hollowlint.toml")
    assert written.startswith("# mine")
    assert written.count("\r\n") == (written.count("\n") if "\r" in config else 0)
    assert len(tomllib.loads(written)["facts"]) == 1 + ("Mana" in config)
    assert found() == []
    write({"02.md": "# More\n\nRegain 2 Spark at dawn.\n"})
    assert [(finding["rule"], finding["fix"]["replacement"]) for finding in found()] == [("stale-term", "Ember")]


def test_a_second_rename_leads_both_old_names_to_the_newest(book, write, run, found):
    book("# Rules\n\nWhen afraid, roll Grit.\n")
    table = text_of("deviations.md")
    run("rename", "Grit", "Mettle", "--write")
    write({"02.md": "# More\n\nMake a Nerve check. Make a Grit check.\n"})
    assert [finding["fix"]["replacement"] for finding in found()] == ["Mettle", "Mettle"]
    assert text_of("deviations.md") == table


def test_a_rename_that_the_table_declares_is_not_recorded_again(book, run):
    book("# Rules\n\nWhen afraid, roll Nerve.\n")
    run("rename", "Nerve", "Grit", "--write")
    assert "roll Grit" in text_of("01.md")
    assert not Path("hollowlint.toml").exists()


def test_the_baseline_and_dismissals_follow_their_findings(write, run, found):
    write({"01.md": f"{OPENING}Spend 1 Spark as on page XX.\n\nRegain 1 Spark as on page XX.\n"})
    first, _ = found()
    run("dismiss", first["id"], "--reason", "Layout fills it in")
    run("check", "--write-baseline")
    assert "Warning" not in run("rename", "Spark", "Ember", "--write").stdout
    assert found() == []
    assert "Set aside: 1 in the baseline (--release lists them), 1 waived." in run("check").stdout


def test_a_collision_is_written_only_as_a_merge(write, run, refused):
    write({"01.md": OPENING})
    assert "Luck Token is already a term, at 01.md:3:31" in run("rename", "Spark", "Luck Token").stdout
    assert "--merge" in refused("rename", "Spark", "Luck Token", "--write")
    run("rename", "Spark", "Luck Token", "--write", "--merge")
    assert "Spark" not in text_of("01.md")


def test_a_finding_that_the_rename_would_bring_is_named(write, run):
    write({"01.md": OPENING + "Your maximum Spark is 5.\n", "02.md": "# Fire\n\nYour maximum Ember is 3.\n"})
    assert re.search(r"new finding: 0[12].md:.*value-conflict", run("rename", "Spark", "Ember").stdout)


def test_a_word_file_that_points_to_a_renamed_heading_is_listed(write, run):
    document = docx.Document()
    document.add_paragraph('For resting, see "Spark Recovery" in the rules.')
    document.save("02.docx")
    write({"01.md": OPENING + "## Spark Recovery\n\nRegain 1 Spark at dawn.\n"})
    assert "02.docx (“For resting" in run("rename", "Spark", "Ember").stdout.partition("by hand")[2]


def test_a_name_of_another_number_is_not_put_where_a_verb_would_disagree(write, run):
    write({"01.md": OPENING + "Your Sparks are spent first.\n\n**Sparks:** 3\n\nThen add 1 to your Sparks.\n"})
    run("rename", "Sparks", "Zeal", "--write")
    assert text_of("01.md").endswith("Your Sparks are spent first.\n\n**Zeal:** 3\n\nThen add 1 to your Zeal.\n")


def test_a_word_file_is_listed_and_not_changed(write, run):
    write({"01.md": OPENING})
    document = docx.Document()
    document.add_paragraph("Regain 2 Spark at dawn.")
    document.save("02.docx")
    before = Path("02.docx").read_bytes()
    by_hand = run("rename", "Spark", "Ember", "--write").stdout.partition("by hand")[2]
    assert "02.docx (“Regain 2 Spark at dawn.”)" in by_hand
    assert Path("02.docx").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Sprak", "Ember"), 'did you mean "Spark"?'),
        (("Spark", "sparks"), "are one term"),
        (("Spark", "**Ember**"), "cannot be a term"),
        (("Spark", ""), "cannot be a term"),
        (("Spark", "Nerve"), "Nerve is already superseded by Grit"),
        (("Nerve", "Ember"), "Nerve is already superseded by Grit"),
        (("Spark", "Ember", "01.md"), "covers the whole book"),
    ],
)
def test_a_bad_rename_changes_nothing(book, refused, arguments, message):
    book(OPENING)
    assert message in refused("rename", *arguments, "--write")


def test_one_file_that_cannot_hold_the_name_stops_all(write, refused):
    write({"01.md": OPENING, "02.md": "# Café\n\nSpend 1 Spark.\n".encode("windows-1252")})
    assert "cannot hold" in refused("rename", "Spark", "Żar", "--write")


def test_a_write_that_fails_half_way_is_undone(write, refused, monkeypatch):
    write({"01.md": OPENING, "02.md": OPENING, "hollowlint.toml": "# mine\n"})
    write_atomically = edits.write_atomically

    def failing(path, data):
        if path.name == "02.md":
            raise HollowlintError("02.md: cannot be written")
        write_atomically(path, data)

    monkeypatch.setattr(edits, "write_atomically", failing)
    assert refused("rename", "Spark", "Ember", "--write") == "02.md: cannot be written"


@pytest.mark.parametrize("name", ["01.md", "hollowlint.toml"])
def test_a_file_saved_in_the_meantime_stops_all(write, name):
    write({"01.md": OPENING, "02.md": OPENING})
    book = load_book()
    renaming = plan_renaming(book, "Spark", "Ember")
    write({name: "# saved\n"})
    with pytest.raises(HollowlintError, match="changed since it was read"):
        write_renaming(book, renaming)
    assert (text_of(name), text_of("02.md")) == ("# saved\n", OPENING)
