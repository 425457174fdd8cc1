"""A changed value is traced to its restatements, and not to other things that share its old figure."""

import pytest
from two_drafts import compared, findings_since, left_behind

ARMS = """\
# Arms

| Weapon | Damage | Price |
|---|---|---|
| Pike | 1d8 | 12 |
| Mace | 1d8 | 12 |
| Sling | 1d4 | 2 |

# Guards

Each guard carries a Pike (d8) and a Mace (d8).

# Traps

A falling log deals 1d8 damage.
"""
FOES = """\
# Foes

## Ghoul

Health 12, Guard 3, Speed 6

**Bite.** It deals 2d6 damage.

## Wight

Health 12, Guard 3, Speed 6

**Bite.** It deals 2d6 damage.

## Hag

Health 9, Guard 12, Speed 6

**Bite.** It deals 2d6 damage.

# Example of play

The Ghoul has Health 12, so it survives the blow.
"""
SPELLS = "# Spells\n\n" + "".join(
    f"## {name}\n\n**Range:** 60 feet\n\n**Duration:** 1 hour\n\nThe target takes 3d6 damage.\n\n"
    for name in ("Blight", "Cinder", "Frost", "Gale")
)


def test_a_cell_is_traced_to_the_places_that_name_its_row():
    assert left_behind(ARMS, "Pike | 1d8", "Pike | 1d10") == ["Each guard carries a Pike ([d8]) and a Mace (d8)."]


def test_a_stat_is_traced_to_an_example_and_not_to_the_next_foe():
    assert left_behind(FOES, "Health 12", "Health 15") == ["The Ghoul has Health [12], so it survives the blow."]


@pytest.mark.parametrize(
    ("text", "was", "now"),
    [
        (FOES, "Speed 6", "Speed 8"),
        (FOES, "2d6", "3d6"),
        (FOES, "has Health 12", "has Health 11"),
        (ARMS, "1d8 | 12", "1d8 | 15"),
        (SPELLS, "60 feet", "90 feet"),
        (SPELLS, "1 hour", "1 day"),
        (SPELLS, "3d6", "4d6"),
        ("# Light\n\nA lamp burns for 6 hours.\n\nA candle burns for 6 hours.\n", "6", "8"),
        ("# Lamps\n\nA lamp burns for 6 hours.\n\n# Candles\n\nA candle burns for 6 hours.\n", "6", "8"),
        ("# Age\n\n- A youth starts with 4 skills.\n- An elder starts with 4 skills.\n", "4", "3"),
        ("# Ships\n\nSee chapter 4 for sailing.\n\n# Ports\n\nSee chapter 4 for sailing.\n", "4", "5"),
        ("# Turns\n\nYou get 3 actions.\n\n# Changelog\n\nYou now get 3 actions.\n", "3", "4"),
    ],
)
def test_what_rightly_keeps_the_old_figure_is_left_alone(text, was, now):
    assert left_behind(text, was, now) == []


@pytest.mark.parametrize(
    ("rule", "was", "now", "restated", "suggested"),
    [
        ("You get 3 actions on your turn.", "3", "4", "Three actions are yours on each turn.", "Four"),
        ("A warhorse costs 1200 marks.", "1200", "1500", "Save 1,200 marks for a warhorse.", "1,500"),
        ("Darkness gives a -2 penalty.", "-2", "-3", "In darkness, take the usual −2 penalty.", "−3"),
        ("Your Load is Might + 4.", "4", "6", "Write down your Load (4 + Might).", "6"),
        ("Falling deals 1d6 damage per storey.", "1d6", "1d8", "Falling one storey deals d6 damage.", "d8"),
        ("Guard = 10 + Agility.", "Agility", "Wits", "Work out your Guard (10 + Agility).", "Wits"),
        ("Guard = 10 + Agility.", "Agility", "Agility + Size", "Work out your Guard (10 + Agility).", None),
        ("A short rest takes 1 hour.", "1 hour", "10 minutes", "After a short rest of one hour, move on.", None),
        ("You may rally once per day.", "day", "scene", "Remember that you rally once per day.", "scene"),
    ],
)
def test_a_value_is_found_in_any_spelling_and_suggested_in_that_one(rule, was, now, restated, suggested):
    old = f"# Rules\n\n{rule}\n\n# Advice\n\n{restated}\n"
    (finding,) = findings_since(old, old.replace(was, now, 1))
    assert finding.rule == "left-behind"
    assert (finding.fix.replacement if finding.fix else None) == suggested
    assert not (finding.fix and finding.fix.safe)


def test_a_value_that_changes_in_a_reworded_and_moved_sentence_is_traced():
    advice = "# Advice\n\nEven when surprised, you get three actions on your turn.\n"
    old = {"1.md": "# Basics\n\n## Turns\n\nOn your turn you get 3 actions.\n", "2.md": advice}
    new = {"0.md": "# Turns\n\nYou get 4 actions on each turn.\n", "1.md": "# Basics\n", "2.md": advice}
    assert [finding.span.path for finding in findings_since(old, new)] == ["2.md"]


@pytest.mark.parametrize(
    "now",
    [
        "You get three actions and one reaction. A round lasts 60 seconds.",
        "You get 1 reaction and 3 actions. A round lasts 60 seconds.",
        "You get 3 actions. You also get 1 reaction. A round lasts 60 seconds.",
        "You get **3 actions**\nand 1 reaction.\n\nA round lasts 1 minute.",
    ],
)
def test_rewording_changes_no_value(now):
    revision, _ = compared(
        "# Turns\n\nYou get 3 actions and 1 reaction. A round lasts 60 seconds.\n", f"# Turns\n\n{now}\n"
    )
    assert [change for change in revision.changes if change.sort == "value"] == []


def test_mending_one_place_leaves_the_others_reported():
    old = "# Ambush\n\nYou still get 3 actions.\n\n# Turns\n\nYou get 3 actions.\n\n# Mud\n\nYou keep 3 actions.\n"
    changed = old.replace("You get 3", "You get 4")
    assert len(findings_since(old, changed)) == 2
    assert len(findings_since(old, changed.replace("still get 3", "still get 4"))) == 1
    assert findings_since(old, old.replace("3", "4"), notes=True) == []


def test_a_reviewer_is_given_each_changed_passage_with_what_may_be_stale():
    old = "# Turns\n\nYou get 3 actions.\n\n# Ambush\n\nYou still get three actions.\n"
    new = old.replace("3", "4") + "\nWolves howl.\n"
    passages = [[new[start:end] for _, start, end in (at, *stale)] for at, stale in compared(old, new)[0].to_read()]
    assert passages == [["You get 4 actions.", "You still get three actions."], ["Wolves howl."]]
