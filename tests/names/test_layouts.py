"""One table in every layout gives the same entries, homes and changes."""

import docx
import openpyxl
import pytest
from books import findings_in, graph_of

from hollowlint.deviations.table import read_table
from hollowlint.model.deviations import Entry, Home, Part, Rename, Retirement
from hollowlint.model.errors import HollowlintError
from hollowlint.model.facts import Gap
from hollowlint.readers.formats import read_document

LAYOUTS = {
    "pasted.txt": """What Changes

Stamina

Vigour is renamed Stamina.

Defined in

Ch. 02, 10

Fortune

Fortune is removed.

Defined in

Chapter 3
""",
    "numbered.txt": """1. Stamina

Vigour is renamed Stamina.

See: Chapters 2 and 10


2. Fortune

Fortune is removed.

See: Chapter 3
""",
    "pipes.md": """# Changes

| Defined In | RULE | What changes |
|---|---|---|
| Chs. 2 and 10 | Stamina | Vigour is renamed Stamina. |
| III | Fortune | Fortune is removed. |
""",
    "sections.md": """# Changes

The table wins over any chapter.

## 1. Stamina

Vigour is renamed Stamina.

**Replaces:** Vigour
**See:** Chapters Two and Ten

## 2. Fortune

- **Change:** Fortune is removed.
- **Defined in:** Ch. 3
""",
    "grouped.md": """# Changes

## Attributes

### Stamina

Vigour is renamed Stamina (Ch. 2, 10).

### Fortune

Fortune is removed. See Chapter 3.
""",
    "bullets.md": """# Changes

- **Stamina.** Vigour is renamed Stamina.
  - Defined in: Ch. 2, 10
- **Fortune:** Fortune is removed. Defined in: Ch. 3.
""",
    "prose.md": """# Changes

**Stamina.** Vigour is renamed Stamina (Chapters 2 and 10).

**Fortune.** Fortune is removed (Chapter 3).
""",
    "sheet.csv": """Saltmarsh changes,,,,
,,,,
#,Topic,Old term,New term,Section
1,Stamina,Vigour,Stamina,"2.1, 10.4.2"
,,,,
2,Fortune,Fortune,,3
""",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts_agree(name):
    graph = graph_of(files={f"deviations-{name}": LAYOUTS[name]})
    assert [entry.title for entry in graph.facts(Entry)] == ["Stamina", "Fortune"]
    homes = [(home.evidence.entry, home.chapter) for home in graph.facts(Home)]
    assert homes == [("Stamina", 2), ("Stamina", 10), ("Fortune", 3)]
    assert [(rename.old, rename.new) for rename in graph.facts(Rename)] == [("Vigour", "Stamina")]
    assert [retired.name for retired in graph.facts(Retirement)] == ["Fortune"]
    assert not graph.facts(Gap)


GRID = [
    ["Rule", "Was", "Now", "Type"],
    ["Endurance", "Vigour", "Stamina", "Renamed"],
    ["Wounds", "Body Points (BP)", "Health (HL)", "Renamed"],
    ["Rerolls", "Fortune", "", "Removed"],
]


def as_markdown(file):
    lines = ["| " + " | ".join(row) + " |" for row in (GRID[0], ["-"] * len(GRID[0]), *GRID[1:])]
    file.write_text("\n".join(lines))


def as_word(file):
    document = docx.Document()
    table = document.add_table(0, len(GRID[0]))
    for row in GRID:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(file)


def as_workbook(file):
    workbook = openpyxl.Workbook()
    for row in GRID:
        workbook.active.append([text or None for text in row])
    workbook.save(file)


@pytest.mark.parametrize(("suffix", "save"), [("md", as_markdown), ("docx", as_word), ("xlsx", as_workbook)])
def test_file_formats_agree(tmp_path, suffix, save):
    save(file := tmp_path / f"deviations.{suffix}")
    facts = read_table([read_document(file.name, file.read_bytes())], []).facts
    renames = [(fact.old, fact.new) for fact in facts if isinstance(fact, Rename)]
    assert renames == [("Vigour", "Stamina"), ("Body Points", "Health"), ("BP", "HL")]
    assert [fact.name for fact in facts if isinstance(fact, Retirement)] == ["Fortune"]


def test_pointers_carry_their_book_and_role():
    table = """
        ## Oaths

        An oath binds for a year. Chapter 4 is the source of truth.

        **Applies to:** Magic Ch. 7-9

        **Defined in:** Canonical wording in Chapter 4; quick reference in Chapter 12.
    """
    homes = [(h.relation, h.chapter, h.role, h.source_of_truth) for h in graph_of(table=table).facts(Home)]
    assert homes == [
        *[("applies_to", chapter, None, False) for chapter in (7, 8, 9)],
        ("defined_in", 4, "canonical", True),
        ("defined_in", 12, "quick reference", False),
    ]


def test_a_table_inside_an_entry_is_part_of_it():
    table = (
        "# Changes\n\n## Prices\n\nGear costs more.\n\n| Item | Cost |\n|-|-|\n| Rope | 2 |\n\n## Rest\n\nRest is slow."
    )
    assert [entry.title for entry in graph_of(table=table).facts(Entry)] == ["Prices", "Rest"]


def test_labels_of_the_authors_own():
    names = [("Vigour", "Stamina"), ("Wit", "Cunning"), ("Fortune, a sixth stat", "none; rolls stand"), ("9", "7")]
    table = "".join(f"## Matter {n}\n\nFormerly: {old}\nHereafter: {new}\n\n" for n, (old, new) in enumerate(names))
    graph = graph_of(table=table)
    assert [rename.new for rename in graph.facts(Rename)] == ["Stamina", "Cunning"]
    assert [retired.name for retired in graph.facts(Retirement)] == ["Fortune"]


AMBIGUOUS = read_document("deviations.csv", b"Topic,Ironclad,Saltmarsh\nStats,Vigour,Stamina\n")


def test_ambiguous_columns_name_the_setting():
    (gap,) = [fact for fact in read_table([AMBIGUOUS], []).facts if isinstance(fact, Gap)]
    assert '"Ironclad" and "Saltmarsh"' in gap.reason
    assert "`columns`" in gap.reason


def test_the_columns_setting_settles_them():
    table = read_table([AMBIGUOUS], [], {"ironclad": "was", "Saltmarsh": "Now"})
    assert [fact.new for fact in table.facts if isinstance(fact, Rename)] == ["Stamina"]
    assert [block.part for block in table.blocks.values()] == [Part.TITLE, Part.WAS, Part.NOW]
    with pytest.raises(HollowlintError, match='"Ironclad" is "olden"'):
        read_table([AMBIGUOUS], [], {"Ironclad": "olden"})


def test_the_chapters_settle_them_too():
    graph = graph_of("# Stamina\n\nIt runs out.", files={"deviations.csv": AMBIGUOUS.source.text})
    assert [rename.new for rename in graph.facts(Rename)] == ["Stamina"]


def test_an_odd_entry_is_a_gap():
    graph = graph_of(table="| Rule | What changes | Defined in |\n|-|-|-|\n| Swimming | | Ch. 2 |")
    assert [gap.evidence.entry for gap in graph.facts(Gap)] == ["Swimming"]


def test_a_table_with_no_chapters_gives_one_note():
    findings = findings_in(files={"deviations.txt": LAYOUTS["pasted.txt"]}, notes=True)
    assert [(finding.rule, finding.severity) for finding in findings] == [("missing-home", "note")]
