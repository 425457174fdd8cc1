"""Each figure of a table goes to its own row and label, however the table is laid out."""

import pytest
from books import graph_of, rules_in

from hollowlint.graph.views.plain_words import statement


def table(*rows):
    header, *body = (f"|{row}|" for row in rows)
    return "\n".join(["# Stores", "", header, "|---" * (header.count("|") - 1) + "|", *body, ""])


def values(text):
    said = filter(None, map(statement, graph_of(text).all_facts()))
    return [each.text for each in said if each.kind == "value"]


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        (
            ["Food|Bulk|Drink|Bulk", "Oats|2|Cider|7", "Figs|3|Mead|8"],
            ["Oats: Bulk 2", "Cider: Bulk 7", "Figs: Bulk 3", "Mead: Bulk 8"],
        ),
        (
            ["Food|Bulk||Beast|Speed", "Oats|2||Mule|7", "Figs|3||Pony|8"],
            ["Oats: Bulk 2", "Mule: Speed 7", "Figs: Bulk 3", "Pony: Speed 8"],
        ),
        (
            ["Boat|Distance|", "|Hourly|Daily", "Punt|2 miles|9 miles"],
            ["Punt, Hourly: 2 miles", "Punt, Daily: 9 miles"],
        ),
        (
            ["|Carries|", "Boat|Crew|Bulk", "Punt|2|9", "Barge|5|40"],
            ["Punt: Crew 2", "Punt: Bulk 9", "Barge: Crew 5", "Barge: Bulk 40"],
        ),
        (
            ["Blade|Harm|Reach", "Dirk|2|1", "Bow|Range|Harm", "Yew|60|3"],
            ["Dirk: Harm 2", "Dirk: Reach 1", "Yew: Range 60", "Yew: Harm 3"],
        ),
        (["|", "Rope|4 coins", "Lamp|9 coins"], ["Rope: 4 coins", "Lamp: 9 coins"]),
        (["|", "Ware|Bulk", "Rope|4", "Lamp|9"], ["Rope: Bulk 4", "Lamp: Bulk 9"]),
        (["Foe|1|2", "Imp|9|7"], ["Imp, column 1: 9", "Imp, column 2: 7"]),
        (["2|3-7|8+", "Sour|Wary|Glad"], []),
    ],
)
def test_a_figure_has_its_own_row_and_label(rows, right):
    assert values(table(*rows)) == right


def test_a_row_of_words_among_figures_is_no_header():
    assert "Mail: Guard 3" in values(table("Suit|Guard|Bulk", "Rags|None|Slight", "Mail|3|2"))


def test_an_html_table_with_no_header_cells_has_no_labels():
    rows = "".join(f"<tr><td>{name}</td><td>{n} coins</td></tr>" for name, n in [("Rope", 4), ("Lamp", 9)])
    assert values(f"# Stores\n\n<table>{rows}</table>\n") == ["Rope: 4 coins", "Lamp: 9 coins"]


def test_a_table_with_no_header_lists_its_first_row_too():
    said = map(statement, graph_of(table("|", "Rope|4 coins", "Lamp|9 coins", "Tent|20 coins")).all_facts())
    assert [each.text for each in said if each and each.kind == "list"] == ["Stores: Rope, Lamp, Tent"]


def test_an_inverted_title_is_not_the_row_named_by_its_last_word():
    wines = table("Wine|Cost", "Thin|2 GP", "Fine|10 GP", "Rare|30 GP")
    assert rules_in(f"{wines}\n## Boots, Fine (15 GP)\n\nThey shine.\n") == []
