"""What goes on the sheets."""

from pathlib import Path

import pytest


def test_the_quick_reference_has_entries_home_tables_and_exceptions(ferry, built):
    page = built()
    for wanted in (
        "## Rowing\n\n*Ch. 1*",
        "Eels cannot be outrun unless the boat is empty.",
        "A punt never crosses at night. *(Ch. 1)*",
        "| Fog | Toll 8 |",
        "| Bishop | 47 | 5 |",
        "| 3–4 | Sunk |",
    ):
        assert wanted in page


def test_history_examples_and_old_names_stay_off_the_players_pages(ferry, built):
    pages = built() + built("sheets/boats") + built("sheets/fares")
    assert "Nerve check" in pages
    assert [word for word in ("9 Breath", "earlier draft", "77", "Pluck") if word in pages] == []


def test_a_chapters_sheet_gains_the_tables_exceptions(ferry, built):
    assert "Eels cannot be outrun" in built("sheets/boats")


def test_a_table_that_is_not_written_yet_is_a_gap(ferry, built):
    assert "Table missing" not in built()
    Path("02-fares.md").unlink()
    assert "> Table missing: Ch. 2 is not in the manuscript." in built()


def test_a_source_of_truth_is_printed_in_place_of_its_entry(ferry, edit, built):
    edit("deviations.md", "An earlier draft charged 9 Breath.", "Chapter 1 is the source of truth.")
    edit("01-boats.md", "costs 4 Breath", "costs 5 Breath")
    page = built()
    assert "5 Breath" in page
    assert "4 Breath" not in page


def test_a_blamed_value_gives_way_to_the_authority(ferry, edit, run):
    edit("01-boats.md", "costs 4 Breath", "costs 13 Breath")
    result = run("build", "--format", "md")
    sheet = Path("reports/sheets/boats.md").read_text(encoding="utf-8")
    assert "13 Breath" not in sheet
    assert "A crossing costs 4 Breath." in sheet
    assert "A punt never crosses at night." in sheet
    assert "01-boats.md:5" in result.stderr
    assert result.exit_code == 0


def test_a_waived_conflict_is_printed_as_written(ferry, edit, built):
    edit(
        "01-boats.md", "A crossing costs 4", "<!-- hollowlint:ignore value-conflict: upstream -->\nA crossing costs 13"
    )
    assert "13 Breath" in built("sheets/boats")


def test_an_old_name_is_printed_as_the_new(ferry, edit, built):
    edit("01-boats.md", "Make a Nerve check", "Make a Pluck check")
    assert "Make a Nerve check" in built("sheets/boats")


def test_the_glossary_the_writers_sheet_and_the_report(ferry, edit, built):
    edit("01-boats.md", "Make a Nerve check", "Make a Pluck check")
    assert "**Pluck** *see* Nerve" in built("glossary")
    assert "Nerve is the skill of keeping still." in built("glossary")
    assert "| Nerve | Pluck | Ch. 1 |" in built("sheets/say-this-not-that")
    assert "| Live | 01-boats.md:9 | Chapter 1: Boats › Nerve | Make a Pluck check when" in built("superseded")


def test_a_book_with_no_table_gets_a_digest(write, built):
    text = "# Dice\n\nWelcome, friend.\n\n## Guard\n\nGuard equals 10 + Agility.\n\n## Weather\n\nIt often rains.\n"
    write({"dice.md": text})
    page = built()
    assert "| Guard | 10 + Agility |" in page
    assert "rains" not in page


def test_a_formula_with_more_to_it_stays_a_sentence(write, built):
    write({"dice.md": "# Dice\n\n## Guard\n\nGuard equals 10 + Agility, but ghosts have none.\n"})
    assert "\nGuard equals 10 + Agility, but ghosts have none." in built()


def test_an_empty_header_does_not_promote_the_first_row(write, built):
    write({"shop.md": "# Shop\n\n## Tools\n\n| | |\n|---|---|\n| Rope | 5 |\n| Lamp | 9 |\n"})
    assert "|  |  |\n|---|:---:|\n| Rope | 5 |" in built()


def test_the_config_groups_sheets_and_adds_to_the_quick_reference(ferry, write, built):
    write(
        {"hollowlint.toml": '[build]\nquick-reference-entries = ["Nerve"]\n[build.sheets]\n"At Sea" = [1, "Tolls"]\n'}
    )
    assert "keeping still" in built()
    assert "4 Breath" in built("sheets/at-sea")
    assert "Bishop" in built("sheets/at-sea")
    assert not Path("reports/sheets/boats.md").exists()


@pytest.mark.parametrize(("member", "message"), [('"Tols"', 'did you mean "Tolls"'), ("8", "names chapter 8")])
def test_a_group_that_names_nothing_is_an_error(ferry, write, run, member, message):
    write({"hollowlint.toml": f"[build.sheets]\nSea = [{member}]\n"})
    result = run("build", "--format", "md")
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_special_case_survives_a_source_of_truth_and_stands_beside_its_rule(ferry, edit, built):
    special = "(With Long Oars this is 2 Breath.) Chapter 1 is the source of truth. Eels"
    edit("deviations.md", "Eels", special)
    edit("01-boats.md", "Breath. A punt", "Breath.\n\nA punt")
    page = built()
    assert "A crossing costs 4 Breath.\n\n(With Long Oars this is 2 Breath.)" in page
    assert "Eels cannot be outrun" in page


def test_a_promised_table_is_found_under_another_heading(ferry, edit, built):
    edit("02-fares.md", "## Tolls\n\n| Passenger", "## Price list\n\n| Toll")
    assert "**Price list**" in built()


def test_the_note_under_a_pulled_table_comes_with_it(ferry, edit, built):
    edit("02-fares.md", "| 47 | 5 |\n", "| 47 | 5 |\n\nHalve any fare above 40 in winter.\n")
    assert "| Bishop | 47 | 5 |\n\n- Halve any fare above 40 in winter." in built()


def test_a_rule_that_leans_on_the_base_book_is_kept(write, built):
    steps = "1. Roll 2d6.\n2. Read the total on the core book's Wreck chart.\n3. Lose 1 Cargo.\n"
    asides = "In the core book, a wreck costs 9 Cargo. Unlike the core book, rafts lose 2 Sails."
    write({"sea.md": f"# Sea\n\n## Wrecks\n\n{steps}\n{asides}\n"})
    page = built()
    assert steps in page
    assert "Rafts lose 2 Sails." in page
    assert "9 Cargo" not in page


def test_exceptions_in_plain_words_or_in_a_box_are_kept(write, built):
    text = "Bodies are soft.\n\nA blow deals 2 Harm.\n\nGhosts are immune.\n\n> Children never take Harm.\n"
    write({"harm.md": f"# Harm\n\n## Blows\n\n{text}\n> I never felt the Harm, said the widow.\n"})
    page = built()
    assert page.endswith("*Harm*\n\nA blow deals 2 Harm.\n\nGhosts are immune.\n\nChildren never take Harm.\n")
