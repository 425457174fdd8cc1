import pytest

from hollowlint.output.markup import without_markup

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


@pytest.fixture
def shown(write, run):
    def text(term, chapter):
        write({"01.md": chapter})
        return run("show", term).stdout

    return text


def test_a_row_is_explained_by_its_own_cells_and_no_tags(shown):
    header = "<th>Beast</th><th>Speed</th>" * 2
    cells = "<td><b>Mule</b></td><td>4</td><td><b>Pony</b></td><td>7</td>"
    text = shown("Pony", f"# Beasts\n\n<table><tr>{header}</tr><tr>{cells}</tr></table>\n")
    assert "\n  Speed: 7\n" in text
    assert "<" not in text
    assert "Mule" not in text


def test_a_formula_keeps_its_cap(shown):
    suits = "| Suit | Guard |\n|---|---|\n| Mail | 12 + Wits (max 2) |\n| Hide | 10 + Wits |\n"
    assert "Mail, Guard: 12 + Wits (max 2)" in shown("Wits", f"# Gear\n\n**Wits** is quickness.\n\n{suits}")


def test_a_figure_names_the_foe_that_has_it(shown):
    foes = "".join(f"## {name}\n\n{n} Vigor, {n + 1} Guard\n\n" for n, name in enumerate(["Imp", "Ogre", "Wolf"], 2))
    assert "Ogre › 3 Vigor, 4 Guard" in shown("Guard", f"# Foes\n\n**Guard** stops blows.\n\n{foes}")


def test_a_table_under_a_heading_is_not_its_explanation(shown):
    assert "|" not in shown("Rowers", "# Crew\n\n## Rowers\n\n| Rank | Pay |\n|---|---|\n| 1 | 4 |\n\nHire Rowers.\n")


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Oar._ _Hit:_ 2*3 or 2 * 3 in hit_die", "Oar. Hit: 2*3 or 2 * 3 in hit_die"),
        ("See [Boats](boats.md#a(b)) and [[Oars|the oars]] [sic]", "See Boats and the oars [sic]"),
        ("Row</b></td> <td>4 &amp; <name></td>", "Row |  4 & <name> "),
        (r"2\* of ______", "2* of ______"),
    ],
)
def test_quotations_lose_their_markup_and_nothing_else(written, plain):
    assert without_markup(written) == plain
