"""Sentences that spell out a table, and clauses that sheets leave out."""

import re
from collections import Counter

import pytest
from books import graph_of

from hollowlint.model.facts import Grid
from hollowlint.model.prose import Paragraph

TABLES = {
    "Oaths bind: Rank 1 (Page) = 2 Favor, Upkeep −1; Rank 2 (Knight) = 5 Favor or a horse, Upkeep −3.": (
        "Oaths bind:",
        [("Rank", "Favor", "Upkeep"), ("1 Page", "2 Favor", "−1"), ("2 Knight", "5 Favor or a horse", "−3")],
    ),
    "Grade 1 = 2 Favor, no vote; Grade 2 = a seat, 9 Favor, a veto.": (
        "",
        [("Grade", ""), ("1", "2 Favor, no vote"), ("2", "a seat, 9 Favor, a veto")],
    ),
    "Grade 1 = 2 Favor, 1 Debt; Grade 2 = 3 Debt, 4 Favor.": (
        "",
        [("Grade", ""), ("1", "2 Favor, 1 Debt"), ("2", "3 Debt, 4 Favor")],
    ),
    "Pick a stunt: Shove (push 2 paces; not giants); and Feint (act first).": (
        "Pick a stunt:",
        [("Shove", "push 2 paces; not giants"), ("Feint", "act first")],
    ),
    "Horses tire; the default Pace is 3, modified by the Swift (Pace 4) and Lame (Pace 2) traits.": (
        "Horses tire.",
        [("Traits", "Pace"), ("Default", "3"), ("Swift", "Pace 4"), ("Lame", "Pace 2")],
    ),
    "Rerolls cost 1 Luck for the first, 2 for the second, 4 for the third, and so on.": (
        "",
        [("Rerolls cost", "1st", "2nd", "3rd", "…"), ("Luck", "1", "2", "4", "and so on")],
    ),
    "The first reroll costs 1 Luck, and the price doubles (1, then 2, then 4) except at dawn.": (
        "The first reroll costs 1 Luck, and the price doubles except at dawn.",
        [("Reroll", "1st", "2nd", "3rd"), ("Luck", "1", "2", "4")],
    ),
    "Hymns cost little (Circle 1–3 = 5 / 10 / 20 Wax); curses cost 5 more per circle (10 / 15 / 25 Wax).": (
        "Hymns cost little; curses cost 5 more per circle.",
        [("Circle", "1", "2", "3"), ("Hymns (Wax)", "5", "10", "20"), ("Curses (Wax)", "10", "15", "25")],
    ),
    "Monks pay 5/10/20 gold for Ranks 1–3, unless they are in debt.": (
        "Monks pay 5/10/20 gold for Ranks 1–3, unless they are in debt.",
        [("Ranks", "1", "2", "3"), ("gold", "5", "10", "20")],
    ),
    "Locks come in three grades: Plain 6, Tricky 9 and Cursed 14.": (
        "Locks come in three grades:",
        [("Plain", "Tricky", "Cursed"), ("6", "9", "14")],
    ),
    "A crowd has a mood: Calm / Very Uneasy / Riot.": ("A crowd has a mood:", [("Calm", "Very Uneasy", "Riot")]),
}


def spelled(sentence):
    return [grid for grid in graph_of(f"# Rules\n\n{sentence}", with_prose=True).facts(Grid) if not grid.cells]


@pytest.mark.parametrize("sentence", TABLES)
def test_a_spelled_table_and_the_rest_of_its_sentence(sentence):
    (grid,) = spelled(sentence)
    assert (grid.before, list(grid.rows)) == TABLES[sentence]


@pytest.mark.parametrize("sentence", TABLES)
def test_no_number_is_lost(sentence):
    (grid,) = spelled(sentence)
    printed = " ".join([grid.before, grid.title, *(cell for row in grid.rows for cell in row)])
    assert not Counter(re.findall(r"\d+", sentence)) - Counter(re.findall(r"\d+", printed))


@pytest.mark.parametrize(
    "sentence",
    [
        "Rerolls cost 1 Luck for the first, 2 for the second, unless you are cursed.",
        "Rerolls cost 1 Luck for the first, 2 Blood for the second.",
        "At sea the default Pace is 3, modified by the Swift (4) and Lame (2) traits.",
        "The default Pace is 3, modified by the Swift (4) and Lame (2) traits, but never in snow.",
        "Pick a stunt: Shove (push) and Feint (act first), but only once a fight.",
        "Ranks are dear (Rank 1–4 = 5 / 10 / 20 gold).",
        "Ranks are dear (Rank 1–999999999 = 5 / 10 / 20 gold).",
        "The first reroll costs 2 Luck, and tolls rise (1, then 2, then 4).",
        "Choose a badge: Salt and Iron, Ash and Bone.",
        "Choose a badge: Salt, Iron or Ash.",
        "Rank 1 = 2 Favor; Circle 2 = 5 Favor.",
    ],
)
def test_a_sentence_that_is_not_wholly_understood_gives_no_table(sentence):
    assert spelled(sentence) == []


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Unlike the core rules, a rest heals 2.", "A rest heals 2."),
        ("A rest heals 2, down from 5.", "A rest heals 2."),
        ("A rest heals 2 (see the Camps deviation).", "A rest heals 2."),
        ("A rest heals 2 (see Chapter 4).", "A rest heals 2 (see Chapter 4)."),
        (
            "Water rises 2 paces, up from 5 paces below the deck.",
            "Water rises 2 paces, up from 5 paces below the deck.",
        ),
        ("Saltmarsh uses the core rest rule unchanged: a rest heals 2.", "Rest rule: a rest heals 2."),
        ("A rest heals 2. An earlier draft made it 5.", "A rest heals 2."),
        ("A rest heals 2. This replaces the core table.", "A rest heals 2."),
        ("A rest of 8 hours replaces the core rest.", "A rest of 8 hours replaces the core rest."),
        ("This replaces the core rule only at sea.", "This replaces the core rule only at sea."),
        ("Luck Points are removed, though a cook may grant a reroll.", "A cook may grant a reroll."),
    ],
)
def test_what_a_sheet_prints_of_an_entry(written, printed):
    table = (
        f"# Changes\n\n## Rests\n\n{written}\n\n**Defined in:** Ch. 1\n\n## Camps\n\nDig in.\n\n**Defined in:** Ch. 1\n"
    )
    paragraphs = graph_of(table=table, with_prose=True).facts(Paragraph)
    assert [paragraph.text for paragraph in paragraphs if paragraph.evidence.entry == "Rests"] == [printed]
