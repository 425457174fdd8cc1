"""Words around a sum that must neither hide a slip nor make one."""

import pytest
from arithmetic.slips import assert_caught, assert_silent

RULES = "# Rules\n\nYour Guard is 10 + Agility. Train your Agility.\n\nYour fear limit is your nerve + 4."


@pytest.mark.parametrize(
    "case",
    [
        "Ines rolls 6 and 2 and adds her Wits of 3, for a total of {11|12}, and hides among the reeds.",
        "She buys a hat for 12 marks and a fan for 3, leaving {25|31} of her 40 marks.",
        "Ines has 30 marks. She spends 8 on bread and 2 on ale, leaving {20|24} marks.",
    ],
)
def test_a_wrong_total_is_caught(case):
    assert_caught(case, "wrong-total")


@pytest.mark.parametrize(
    "text",
    [
        "She gains 3, but can hold only 6, so she has 6.",
        "Ines has 5 Luck. She gains 3, but can hold only 6, so she has 6.",
        "Ines has 5 Luck and gains 3, but cannot keep more than 7, leaving her with 7.",
        "Two blows deal 3 damage to her 14 Vigour, leaving her with 8.",
        "She buys a hat for 12 marks and pawns a fan for 3, leaving 31 of her 40 marks.",
        "Ines has 30 marks. She spends 8 and earns 2, leaving 24 marks.",
        "She finds 6 marks and adds 2, making 4 between the two sisters.",
    ],
)
def test_a_right_total_is_silent(text):
    assert_silent(text)


@pytest.mark.parametrize(
    "case",
    [
        "With Agility 3, Ines has Guard {13|14} and Damage 2d6.",
        "## Ines\n\n- brawn 2, nerve 3\n- luck 1, fear limit 7\n\n"
        "## Odo\n\n- brawn 1, nerve 2\n- luck 2, fear limit {6|5}",
    ],
)
def test_listed_stats_are_held_to_their_formula(case):
    assert_caught(case, "misapplied-formula", RULES)


def test_a_thing_that_gives_its_own_number_is_not_looked_up():
    prices = "| Holding | Cost |\n|---|---|\n| Ferry | 2 |\n| Forge | 9 |"
    case = "Ines earns 9 marks. Her Ferry brings 4 more, for a total of {13|15} marks."
    assert_caught(case, "wrong-total", prices)


@pytest.mark.parametrize("aside", ["you will recall", "as always", "of course"])
def test_a_formula_is_read_across_a_reminder(aside):
    assert_caught(f"Your Guard, {aside}, is {{10 + Agility|8 + Agility}}.", "formula-conflict", RULES)
