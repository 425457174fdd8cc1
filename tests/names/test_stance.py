"""Which voice a sentence is in, and what it denies."""

import pytest
from books import reading_of

from hollowlint.clauses.reach import is_negated


def sentences(text, is_table=False):
    return reading_of(text, is_table).sentences


def voice_of(word, text, is_table=False):
    places = [(s, at) for s in sentences(text, is_table) for at, token in enumerate(s.tokens) if token.text == word]
    sentence, at = places[0]
    return sentence.evidence(at, at + 1).stance


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("A torch costs 9 coins.", "rule"),
        ("The die used to attack adds 9.", "rule"),
        ("See the core rules for the 9 conditions.", "rule"),
        ("A lesser version of the spell deals 9.", "rule"),
        ("# Saltmarsh, First Edition\n\nA torch costs 9 coins.", "rule"),
        ("An early draft charged 9 coins.", "history"),
        ("Torches were dearer in the first edition. They were 9 coins.", "history"),
        ("Torches cost 9 coins at first. That rule is gone.", "history"),
        ("It used to cost 9 coins.", "history"),
        ("In v0.3 a torch cost 9 coins.", "history"),
        ("A torch costs 2 coins, down from 9.", "history"),
        ("A torch costs 9 coins, down from 12.", "rule"),
        ("A torch costs 2 coins (it was 9).", "history"),
        ("## Changelog\n\nA torch costs 9 coins.", "history"),
        ("| Item | First edition | Now |\n|-|-|-|\n| Torch | 9 | 2 |", "history"),
        ("| Item | First edition | Now |\n|-|-|-|\n| Torch | 2 | 9 |", "rule"),
        ("In the core book a torch costs 9 coins.", "another book"),
        ("Most fantasy games charge 9 coins.", "another book"),
        ("Unlike the core game, a torch costs 9 coins.", "rule"),
        ("For instance, Mara pays 9 coins.", "example"),
        ("Suppose Mara has 2 torches. She pays 9 coins.", "example"),
        ("> **Example.** Mara shops.\n>\n> She pays 9 coins.", "example"),
    ],
)
def test_the_voice_of_a_number(text, stance):
    assert voice_of("9", text) == stance


def test_a_quotation_with_no_numbers_is_fiction():
    assert voice_of("torch", "> The torch guttered.") == "fiction"


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("A torch costs 9 coins; an earlier draft charged 2.", "rule"),
        ("A torch costs 2 coins; an earlier draft charged 9.", "history"),
        ("A season has 2 sessions, where the Ashcan had 9.", "history"),
        ("A torch costs 2 coins (the core book charges 9).", "another book"),
        ("A torch costs double the core game price, or 9 coins.", "rule"),
        ("Was: 9 coins.", "history"),
    ],
)
def test_the_deviation_table_is_read_clause_by_clause(text, stance):
    assert voice_of("9", text, is_table=True) == stance


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("Ghosts cannot walk, run or swim.", True),
        ("No ghost may swim.", True),
        ("Ghosts cannot walk, but they swim.", False),
        ("If you have no boat, swim.", False),
        ("No more than two may swim.", False),
        ("Those who cannot fly must swim.", False),
    ],
)
def test_negation_stays_in_its_clause(text, negated):
    (sentence,) = sentences(text)
    assert is_negated(sentence, len(sentence.tokens) - 2) is negated
