import pytest
from books import graph_of, rules_in

from hollowlint.model.examples import Profile
from hollowlint.model.sections import Purpose
from hollowlint.model.statements import Statement

SONG = "## {}\n\n**Reach:** 20 paces\n\n**Lasts:** One scene\n\nThe water stills.\n\n"
RENAME = "Nerve is renamed Grit."


def sections(*chapters, **book):
    return {section.name: section for section in graph_of(*chapters, **book).sections.sections}


def test_siblings_with_the_same_labels_are_records_with_fields():
    found = sections("# Magic\n\n## Casting\n\nSing.\n\n" + SONG.format("Lull") + SONG.format("Calm"))
    assert [name for name, section in found.items() if section.is_record] == ["Lull", "Calm"]
    assert [field[:2] for field in found["Calm"].fields] == [("Reach", "20 paces"), ("Lasts", "One scene")]


def test_records_may_be_files_of_their_own():
    found = sections(files={f"songs/{name}.md": SONG.format(name) for name in ("Lull", "Calm")})
    assert found["Lull"].is_record and found["Lull"].siblings == [found["Lull"], found["Calm"]]


def test_a_row_is_a_record_and_its_cells_are_fields():
    row = sections("| Boat | Hull | Crew |\n|---|---|---|\n| Skiff | 4 | 2 |\n| Barge | 9 | 5 |")["Barge"]
    assert row.is_record and [field[:2] for field in row.fields] == [("Hull", "9"), ("Crew", "5")]


@pytest.mark.parametrize("header", ["| Boat | Hull | Crew " * 2, "| | Hull | Crew " * 2, "| | | Crew " * 2])
def test_tables_side_by_side_keep_their_own_figures(header):
    graph = graph_of(f"{header}|\n{'|---' * 6}|\n| Skiff | 4 | 2 | Barge | 9 | 5 |\n")
    expected = [("skiff", ["4", "2"]), ("barge", ["9", "5"])]
    assert [(row.owner, [each.text for each in row.figures]) for row in graph.facts(Profile)] == expected
    crews = [(each.owner, each.text) for each in graph.facts(Statement) if each.measure_text == "Crew"]
    assert crews == [("skiff", "2"), ("barge", "5")]


def test_lists_side_by_side_have_no_rows():
    rows = "".join(
        f"| {left} | {right} |\n"
        for left, right in ["Ad Bo".split(), "Ce Di".split(), "Em Fa".split(), "Go Hu".split()]
    )
    assert "Ad" not in sections("| Low | High |\n|---|---|\n" + rows)


def test_the_speakers_of_a_dialogue_make_no_record():
    talk = "## {}\n\n**Ana:** I row.\n\n**Bo:** I bail.\n\n**Ana:** I rest.\n\n**Bo:** I sleep.\n\n"
    assert not sections(talk.format("Rowing") + talk.format("Bailing"))["Rowing"].is_record


def test_a_place_is_in_its_innermost_section():
    graph = graph_of(text := "# Gear\n\n**Rope.** Ten paces.\n\nCoil it.\n\n## Lamps\n\nThey burn.")
    names = [
        graph.sections.at(graph.sections.in_file("01.md")[0].span._replace(start=text.index(word))).name
        for word in ("Ten", "Coil", "They")
    ]
    assert names == ["Rope", "Gear", "Lamps"]


@pytest.mark.parametrize(
    ("title", "purpose"),
    [
        ("Playtest Feedback", Purpose.HISTORY),
        ("Converting a Map", Purpose.RULES),
        ("The Archive", Purpose.RULES),
        ("Optional Rule: Fog", Purpose.VARIANT),
        ("Rules in Brief", Purpose.SUMMARY),
    ],
)
def test_a_purpose_passes_to_sub_sections(title, purpose):
    assert sections(f"# Book\n\n## {title}\n\n### Tides\n\nText.")["Tides"].purpose is purpose


@pytest.mark.parametrize("path", ["archive/combat.md", "old-drafts/combat.md", "notes/playtest_feedback.md"])
def test_an_archived_draft_may_use_dead_names(path):
    assert rules_in("# Play\n\nRoll.", files={path: "# Combat\n\nMake a Nerve check."}, table=RENAME) == []


def test_a_book_that_is_all_in_one_folder_is_no_archive():
    assert rules_in(files={"archive/combat.md": "# Combat\n\nMake a Nerve check."}, table=RENAME) == ["stale-term"]


def test_a_variant_may_not_use_dead_names():
    assert rules_in("# Optional Rules\n\nMake a Nerve check.", table=RENAME) == ["stale-term"]


def test_a_table_s_caption_is_no_record():
    found = sections("**Table 2: Boats**\n\n| Boat | Hull |\n|---|---|\n| Skiff | 4 |\n| Barge | 9 |")
    assert [name for name, section in found.items() if section.is_record] == ["Skiff", "Barge"]
