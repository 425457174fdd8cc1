import pytest

RULES = """\
# Chapter 1: Heroes

## Brawn

Brawn is how much you can lift. Your brawn impresses nobody.

Load equals Brawn + 4.

Pace equals 12 - Load.
"""
GEAR = """\
# Chapter 2: Gear

| Weapon | Damage |
|---|---|
| Pike | 5 |
| Sling | 2 |

A Pike needs Brawn 3. When afraid, roll Nerve.
"""


@pytest.fixture
def section(book, write, run):
    book(RULES)
    write({"02.md": GEAR})

    def lines(term, title):
        (found,) = [part for part in run("show", term).stdout.split("\n\n") if part.startswith(title)]
        return [" ".join(line.split()) for line in found.splitlines()]

    return lines


def test_the_definition_is_the_text_under_its_heading(section):
    assert section("brawn", "Defined")[1:] == [
        "01.md:3:4 Chapter 1: Heroes › Brawn",
        "Brawn is how much you can lift. Your brawn impresses nobody.",
    ]


def test_dependent_rules_are_followed_through_one_another(section):
    assert section("Brawn", "What depends")[1:3] == [
        "formula: Load = Brawn + 4 01.md:7",
        "formula, through Load: Pace = 12 - Load 01.md:9",
    ]


def test_uses_are_counted_by_chapter(section):
    assert section("Brawn", "Uses")[1:] == ["3 Ch. 1 Heroes 01.md:3, 5, 7", "1 Ch. 2 Gear 02.md:8"]


def test_a_row_gives_its_facts(section):
    assert "Pike: Damage 5 02.md:5" in section("pikes", "Facts")


def test_a_dead_name_says_what_it_became(section):
    assert section("Nerve", "Nerve") == ["Nerve (superseded by Grit)"]
    assert section("Nerve", "Uses")[1:] == ["1 Ch. 2 Gear 02.md:8"]


def test_a_misspelt_term_suggests_the_nearest(book, refused):
    book(RULES)
    assert refused("show", "Brwan") == 'the book has no term "Brwan"; did you mean "Brawn"?'
