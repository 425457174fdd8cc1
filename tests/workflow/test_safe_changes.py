"""`--fix` and `rename` change a name only where it cannot be anything else, and keep the book together."""

import json
from pathlib import Path

import pytest

RENAMES = {"Will": "Mettle", "Rush": "Tempo", "Strike Zones": "Target Areas"}
TABLE = "".join(f"- {old} is renamed {new}.\n" for old, new in RENAMES.items())
OPENING = "# Rules\n\nSpend 1 Will. Spend 1 Rush. Mark two Strike Zones.\n\n"


def text_of(name="01.md"):
    return Path(name).read_text(encoding="utf-8")


@pytest.fixture(params=["fix", "rename"])
def changed(request, write, run):
    """Gives the text as it is after each way of renaming."""

    def change(text, **others):
        write({"01.md": OPENING + text} | {f"{name}.md": content for name, content in others.items()})
        if request.param == "fix":
            write({"deviations.md": TABLE})
            run("check", "--fix")
            assert run("check", "--fix").stderr.strip() == "Nothing can be fixed safely."
        for old, new in RENAMES.items() if request.param == "rename" else ():
            assert run("rename", old, new, "--write", "--merge").exit_code == 0
        opening, _, rest = text_of().partition("Areas.\n\n")
        assert opening == "# Rules\n\nSpend 1 Mettle. Spend 1 Tempo. Mark two Target "
        return rest

    return change


@pytest.fixture
def reported(run):
    def lines():
        findings = json.loads(run("check", "--format", "json").stdout)["findings"]
        return {each["line"]: each["severity"] for each in findings if each["rule"] == "stale-term"}

    return lines


def test_other_senses_of_a_word_are_left(changed):
    text = """\
## Who Will Lead Them?

Her brother, Will, minds the ferry.

Hand 3 coins to Will before you board.

Will rolls a 5 and grins. Did Will check the lock?

Next you will roll again, and they will mark the map.

Rent *Rush* (2013) before the session. They hum "Rush" all night.

Bombers that strike zones of unrest draw fire.

Save it in D:\\Tables\\Rush\\notes or /srv/Rush/notes, and type `roll(Rush + 2)`.

The crowd made a rush for the gate, with a fair level of will.

Rush 2 guards at once.

| d6 | Name |
|-|-|
| 1 | Will |

## Will

He keeps 3 goats.
"""
    assert changed(text) == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Will rolls a Will save.", "Will rolls a Mettle save."),
        ("Use your Wits or Will score.", "Use your Wits or Mettle score."),
        ("Make Will (Bluff) checks as usual.", "Make Mettle (Bluff) checks as usual."),
        ("Wits 2, Will 4, Rush 1", "Wits 2, Mettle 4, Tempo 1"),
        ("Take +1 to Will.", "Take +1 to Mettle."),
        ("| Foe | Rush |\n|-|-|\n| Rat | 3 |", "| Foe | Tempo |\n|-|-|\n| Rat | 3 |"),
        ("An ogre has 4 strike\nzones.", "An ogre has 4 target\nareas."),
        ("## Rush\n\nYour Rush sets the order.", "## Tempo\n\nYour Tempo sets the order."),
    ],
)
def test_the_term_is_changed(changed, before, after):
    assert changed(before) == after


def test_a_heading_takes_its_links_along(changed, found):
    links = (
        "[a](01.md#gaining-{0}) [b](01?id=gaining-{0}) [[01#Gaining {1}|c]] <a href='01.md#gaining-{0}'>d</a>\n\n"
        "[e][r] [Gaining {1}](01.md#gaining-{0}) [[01#Gaining {1}]] [f](01.md#Gaining%20{1}) [own](#gaining-rush)\n\n"
        "[r]: 01.md#gaining-{0}\n\n## Gaining-rush\n"
    )
    text = "## Gaining {1}\n\nRegain 2 {1} at dawn. See [above](#gaining-{0}).\n\nTo rest, see “Gaining {1}”.\n"
    assert changed(text.format("rush", "Rush"), more=links.format("rush", "Rush")) == text.format("tempo", "Tempo")
    assert text_of("more.md") == links.format("tempo", "Tempo")
    assert found() == []


def test_links_to_repeated_headings_keep_their_own(changed):
    text = "## Rush\n\nRoll 2 Rush.\n\n## Rush\n\nHe sells reeds.\n\n## Tempo\n\n[a](#rush) [b](#rush-1) [c](#tempo)\n"
    assert changed(text).endswith("## Rush\n\nHe sells reeds.\n\n## Tempo\n\n[a](#tempo) [b](#rush) [c](#tempo-1)\n")


def test_a_link_to_an_explicit_anchor_stays(changed):
    assert changed("## Rush {#rush}\n\nRoll 2 Rush. [a](#rush)") == "## Tempo {#rush}\n\nRoll 2 Tempo. [a](#rush)"


def test_a_grid_table_keeps_its_columns(changed):
    rule = "+-----------+--------+\n"
    table = f"{rule}| Cost      | Gain   |\n{rule}| {{}} | 1 Will |\n{rule}"
    assert changed(table.format("2 Rush   ")) == table.format("2 Tempo  ")


def test_what_a_fix_leaves_is_still_reported(write, run, reported):
    lines = ["A dash costs 2 rush."] * 7 + ["Count coin, rush, and wounds.", "Roll your Will to calm Will."]
    write({"deviations.md": TABLE, "01.md": "\n\n".join(lines)})
    before = reported()
    run("check", "--fix")
    assert text_of().count("tempo") == 7
    assert reported() == {line: before[line] for line in (15, 17)}
    assert run("check", "--release").exit_code == 1


def test_a_name_that_is_given_to_something_else(write, run, reported, found):
    text = "# Rules\n\nRoll **Sinew** to lift.\n\nSpend 2 **Force** on a charm.\n\nYou begin with 4 Aura.\n"
    write({"deviations.md": "- Force is renamed Sinew.\n- Aura is renamed Force.\n", "01.md": text})
    run("check", "--fix")
    assert (text_of(), reported()) == (text, {5: "note", 7: "warning"})
    assert found()[0]["message"] == "Aura is superseded by Force."


@pytest.mark.parametrize(
    ("table", "is_declared"),
    [
        ("| Rule | What changes |\n|-|-|\n| Tempo | ~~Rush is renamed Tempo.~~ |", False),
        ("| Rule | What changes |\n|-|-|\n| ~~Tempo~~ | Rush is renamed Tempo. |", False),
        ("| Old | New |\n|-|-|\n| ~~Rush~~ | ~~Tempo~~ |", False),
        ("- ~~Rush is removed.~~ We kept it after all.", False),
        ("| Old | New |\n|-|-|\n| ~~Rush~~ | Tempo |", True),
        ("- ~~Rush~~ → Tempo", True),
    ],
)
def test_what_is_struck_out_declares_nothing(write, found, table, is_declared):
    write({"deviations.md": table, "01.md": "# Rules\n\nSpend 1 Rush.\n"})
    assert bool(found()) is is_declared


@pytest.mark.parametrize("uses", [1, 30])
@pytest.mark.parametrize(
    "table",
    [
        "| Subject | Before | After |\n|-|-|-|\n| Moving | Rush | Tempo |",
        "| Rule | What changes | Replaces |\n|-|-|-|\n| Turns | Sides alternate. | Rush |",
        "- Rush is now Tempo.",
        "- Rush is removed.",
    ],
)
def test_more_uses_of_a_dead_name_never_pass_a_release(write, run, table, uses):
    write({"deviations.md": table, "01.md": "# Rules\n\n" + "Now roll your Rush.\n\n" * uses})
    assert run("check", "--release").exit_code == 1


def test_a_phrase_that_only_describes_another_noun_is_left(write, run):
    text = "# Woods\n\nMake a Bird Call check.\n\nEach scout carries a bird call whistle.\n"
    write({"deviations.md": "Bird Call is renamed Mimic Song.\n", "01.md": text})
    assert run("check", "--fix").exit_code == 0
    assert Path("01.md").read_text() == text.replace("Bird Call", "Mimic Song")
