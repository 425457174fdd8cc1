from books import graph_of

from hollowlint.language.tokens import key_of

FOE = "## {}\n\n*Small beast*\n\n**{}.** It hurts.\n\n"


def symbols_of(*chapters, **book):
    return graph_of(*chapters, **book).symbols


def test_a_row_and_a_heading_of_one_name_are_one_symbol():
    symbols = symbols_of("| Gear | Price |\n|---|---|\n| Gaffs | 6 |\n| Net | 2 |", "# Tools\n\n## The Gaff\n\nA hook.")
    gaff = symbols.resolve("gaff")
    assert [home.form for home in gaff.homes] == ["row", "heading"]
    assert [kind.word for kind in gaff.kinds] == ["gear"]


def test_a_name_resolves_however_it_is_written():
    symbols = symbols_of("# Gear\n\n## Lamp, Hooded\n\nDim.\n\n## Oar / Pole\n\nLong.\n\n## Call of the Deep\n\nLoud.")
    names = [symbols.resolve(key_of(use)).name for use in ("hooded lamps", "a pole", "Call of Deep")]
    assert names == ["Lamp, Hooded", "Oar / Pole", "Call of the Deep"]


def test_abbreviations_and_old_names_resolve_to_the_present_one():
    symbols = symbols_of(
        "# Stats\n\n## Hull Points (HP)\n\nPlanks.\n\n## Grit\n\nGuts.", table="Nerve is renamed Grit."
    )
    assert symbols.resolve("hp") is symbols.resolve("hull point")
    assert symbols.resolve("hp").aliases == ["HP"]
    assert symbols.resolve("nerve").name == "Grit"


def test_what_a_record_defines_is_its_own():
    symbols = symbols_of(
        "# Rules\n\n## Sting\n\nAny bee may.", "# Foes\n\n" + FOE.format("Eel", "Sting") + FOE.format("Rat", "Gnaw")
    )
    eel = symbols.resolve("eel").homes[0]
    assert (symbols.resolve("sting", eel).id, symbols.resolve("sting").id) == ("eel/sting", "sting")
    assert symbols.resolve("gnaw").id == "rat/gnaw"


def test_a_kind_takes_its_word_from_above():
    symbols = symbols_of("# Song Descriptions\n\n## Tier 1\n\n### Lull\n\nSoft.\n\n### Calm\n\nStill.")
    [kind] = symbols.resolve("lull").kinds
    assert (kind.word, [member.name for member in kind.members]) == ("song", ["Lull", "Calm"])


def test_a_field_label_has_no_home():
    symbols = symbols_of("# Foes\n\n" + FOE.format("Eel", "Bite") + FOE.format("Rat", "Bite"))
    assert "bite" in symbols.labels and not symbols.resolve("bite").homes
