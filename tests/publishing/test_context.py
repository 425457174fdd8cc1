"""What is printed apart from its place keeps what it needs to be read rightly."""

import pytest
from books import graph_of

from hollowlint.sheets.contents import Contents
from hollowlint.sheets.excerpts import excerpts_of

SIDE_BY_SIDE = """\
# Stores

## Wares

| Food | Bulk | Drink | Bulk |
|---|---|---|---|
| Oats | 2 | Cider | 7 |
| Figs | 3 | Mead | 8 |

In port a crew may buy **Oats** and **Cider**.

At sea it lives on **Oats** and **Cider**.
"""


@pytest.mark.parametrize(
    "paragraph",
    [
        "Some tables like their sailors homesick. If they brood, they lose 2 Heart.",
        "A pilot knows every reef. In addition, a pilot gains 2 Heart.",
        "If the wind turns foul, the sails come down. The boat loses 2 Speed.",
        "Oars are never shared between boats. A rower adds 2 Speed.",
        "Each side rolls 2d6 and the higher wins. On a tie, both drift apart.",
    ],
)
def test_a_rule_keeps_the_sentence_that_says_when_it_holds(paragraph):
    contents = Contents(graph_of(f"# Boats\n\n## Sailing\n\nThe sea is wide. {paragraph}\n", with_prose=True))
    assert [" ".join(each.texts) for each in excerpts_of(contents, contents.topics)] == [paragraph]


@pytest.mark.parametrize(
    ("written", "meaning"),
    [("–2 to row.", "–2 to row."), (".5 miles a day.", ".5 miles"), ("- Row at half.", "Row at")],
)
def test_the_glossary_keeps_a_sign_and_drops_a_dash(written, meaning, write, built):
    write({"01.md": f"# Boats\n\n**Seasick:** {written}\n"})
    assert f"**Seasick** {meaning}" in built("glossary")


def test_the_glossary_gives_a_row_its_own_half_and_its_heading(write, built):
    write({"01.md": SIDE_BY_SIDE})
    page = built("glossary")
    assert "**Oats** Food. Bulk: 2. *([Ch. 1 › Wares]" in page


def test_each_half_of_a_row_is_a_card(write, built):
    write({"01.md": SIDE_BY_SIDE, "hollowlint.toml": '[build]\ncards = ["Wares"]\n'})
    cards = [card.split() for card in built("cards/wares").split("\n## ")[1:]]
    assert [(card[0], *card[-2:]) for card in cards] == [
        (name, "**Bulk:**", bulk) for name, bulk in [("Oats", "2"), ("Cider", "7"), ("Figs", "3"), ("Mead", "8")]
    ]


def test_errata_name_the_half_that_changed(write, run):
    write({"old/01.md": SIDE_BY_SIDE, "new/01.md": SIDE_BY_SIDE.replace("| 8 |", "| 9 |")})
    changes = run("diff", "old", "new").stdout
    assert "Mead, Bulk" in changes
    assert "Figs" not in changes


@pytest.mark.parametrize(
    ("entry", "is_added"),
    [
        ("Only a net can hold an eel: hemp or wire.", False),
        ("Only a net can hold an eel: silk or gut.", True),
        ("It never sleeps, and it is never ruled by the Tide.", False),
        ("It never sleeps, and it is never ruled by the Moon.", True),
    ],
)
def test_an_entry_adds_only_what_the_chapter_does_not_say(entry, is_added, write, built):
    rules = "Only a net can hold an eel. It never sleeps, and it has nothing to do with the sea's Tide."
    write(
        {
            "deviations.md": f"# Changes\n\n## Eels\n\nAn eel has 3 Vigor. {entry}\n\n**Defined in:** Chapter 1.\n",
            "01.md": f"# Chapter 1: Foes\n\n## Eels\n\nAn eel has 3 Vigor. {rules}\n\nA net is of hemp or wire.\n",
        }
    )
    assert (entry in built("sheets/foes")) is is_added


def test_a_bonus_brings_what_its_heading_requires():
    text = "# Boats\n\n## Ramming\n\nA ramming boat must move 3 lengths.\n\nThe attack roll gains 2.\n"
    contents = Contents(graph_of(text, with_prose=True))
    requirement, bonus = excerpts_of(contents, contents.topics)
    assert requirement in bonus.with_needs()


@pytest.mark.parametrize(
    "rule",
    [
        "Hit: Oar damage plus 2d6, and if the roll is even, you may row away.",
        "When you make a ramming roll, you roll a d12 and add your ramming bonus.",
    ],
)
def test_a_formula_with_more_to_say_stays_a_sentence(rule, write, built):
    write({"01.md": f"# Boats\n\n## Ramming\n\n{rule}\n"})
    assert rule in built().replace("*", "")


def test_what_a_track_stands_for_is_not_its_steps(write, built):
    text = "A trip costs 2 Heart. The cargo track is a picture of wealth, rope, oil, bread, and sails."
    write({"01.md": f"# Boats\n\n## Gear\n\n{text}\n"})
    assert "☐" not in built()


def test_a_table_beside_a_track_gets_no_boxes(write, built):
    ranks = "## Trips\n\nTrips go from shortest to longest: Short, Long, Hard, Endless."
    marks = "| Short | Long | Hard | Endless |\n|---|---|---|---|\n| Mark 4 | Mark 3 | Mark 2 | Mark 1 |"
    write({"01.md": f"# Boats\n\n{ranks}\n\n## Marking the Track\n\n{marks}\n"})
    assert "☐" not in built()
