from arithmetic.slips import assert_caught, assert_silent, messages

COSTS = """
## Stats

You have 9 points to spend on Brawn, Wits and Nerve.

| Score | Cost |
|---|---|
| 1 | 1 |
| 2 | 3 |
| 3 | 5 |
"""
KNACKS = "## Iron Grip\n\n**Requires:** Brawn 3\n\n## Quick Study\n\n**Requires:** Wits 2 or Nerve 2"


def cast(*lines):
    return "\n\n".join(f"## {name}\n\n{line}" for name, line in zip(("Ada", "Bo", "Cy"), lines, strict=False))


def test_stats_are_priced_by_the_table_beside_the_budget():
    samples = cast("Brawn 2, Wits 2, Nerve 2", "Brawn 3, Wits 2, Nerve 1", "Brawn 3, Wits 2, Nerve 2")
    assert messages(f"{COSTS}\n# Heroes\n\n{samples}") == ["In points, 5 + 3 + 3 comes to 11, not 9."]


def test_creatures_that_were_never_bought_are_left_alone():
    assert_silent(COSTS, cast("Brawn 2, Wits 2, Nerve 2", "Brawn 3, Wits 1, Nerve 1", "Brawn 3, Wits 2, Nerve 2"))


def test_a_prerequisite_is_held_against_the_character_s_own_stat():
    first = "**Stats:** Brawn 3, Wits 1, Nerve 2\n\n**Knacks:** Iron Grip, Quick Study"
    second = "**Stats:** Brawn 1, Wits 2, Nerve 2\n\n**Knacks:** {Quick Study|Iron Grip}"
    assert_caught(cast(first, second), "unmet-prerequisite", KNACKS)


def test_prerequisites_that_no_one_meets_are_not_meant_for_them():
    assert_silent(KNACKS, cast(*["**Stats:** Brawn 1, Wits 2, Nerve 2\n\n**Knacks:** Iron Grip"] * 2))
