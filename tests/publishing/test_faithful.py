"""A sheet says what the book says: no other number, and no rule without its exception."""

from io import BytesIO
from pathlib import Path

import docx
import pytest

FALLING = "# 1. Core Rules\n\n## Falling\n\n{}\n\n## Swimming\n\nA swimmer moves 2 yards.\n\n{}\n"
RULE = "A fall deals 1d6 damage."


@pytest.fixture
def falling(write, built):
    """The quick reference's section on falling, with its subsections."""

    def section(text, ending=""):
        write({"01.md": FALLING.format(text, ending)})
        return built().partition("## Falling")[2].partition("## Swimming")[0]

    return section


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("A fall deals ~~9~~ 4 damage.", "A fall deals 4 damage."),
        ("| Drop | Damage |\n|---|---|\n| Roof | ~~8~~ 10 |", "| Roof | 10 |"),
        ("| Drop | Damage |\n|---|---|\n| Roof | 1<br>2 on ice |", "| Roof | 1<br>2 on ice |"),
        ("A splint costs 2d6*10 coins or 3d6*10 gems.", r"2d6\*10 coins or 3d6\*10 gems"),
        ("4. Lose 2 teeth.\n5. Lose 3 teeth.", "4. Lose 2 teeth.\n5. Lose 3 teeth."),
        ('<ol start="7"><li>Lose 2 teeth.</li></ol>', "7. Lose 2 teeth."),
        (
            "<table><tr><th>Drop</th><th>Damage</th></tr>"
            '<tr><td>Roof</td><td rowspan="2">6</td></tr><tr><td>Mast</td></tr></table>',
            "| Mast | 6 |",
        ),
        (f"{RULE}\n\n### Exceptions\n\nGhosts float.", "Ghosts float."),
        (f"Cats ignore this.\n\n{RULE}", "Cats ignore this."),
        (f"{RULE}\n\n> [!note]\n> On water it is 1d4 instead.", "On water it is 1d4 instead."),
    ],
)
def test_it_is_printed_as_the_book_means_it(text, printed, falling):
    assert printed in falling(text)


@pytest.mark.parametrize(
    "text",
    [
        "~~It deals 9 more.~~",
        "> **Example.** Bo falls.\n>\n> Bo rolls only 9.",
        "> Bo falls off the roof. She rolls only 9.",
    ],
)
def test_what_is_no_rule_is_left_out(text, falling):
    assert "9" not in falling(f"{RULE}\n\n{text}")


def test_a_footnote_stands_under_the_heading_that_cites_it(falling):
    assert "Double it on ice." in falling(f"{RULE}[^ice]", "[^ice]: Double it on ice.")


def test_a_merged_word_cell_is_printed_in_each_row(write, built):
    file = docx.Document()
    file.add_heading("Falling")
    table = file.add_table(3, 2)
    for place, text in {(0, 0): "Drop", (0, 1): "Damage", (1, 0): "Roof", (2, 0): "Mast"}.items():
        table.cell(*place).text = text
    table.cell(1, 1).merge(table.cell(2, 1)).text = "6"
    file.save(saved := BytesIO())
    write({"01.docx": saved.getvalue()})
    assert "| Roof | 6 |\n| Mast | 6 |" in built()


def test_a_cell_keeps_its_lines_in_word(write, run):
    write({"01.md": FALLING.format("| Drop | Damage |\n|---|---|\n| Roof | 1<br>2 |", "")})
    run("build", "--format", "docx")
    assert docx.Document("reports/quick-reference.docx").tables[0].cell(1, 1).text == "1\n2"
    assert "<w:br/>" in docx.Document("reports/quick-reference.docx").element.xml


def test_a_digest_leaves_out_the_imprint(write, built):
    write({"01.md": FALLING.format(RULE, "## Our books\n\n| Book | ISBN |\n|---|---|\n| Tides | 1-234-5 |")})
    assert "Tides" not in built()


def test_a_renamed_term_keeps_its_rules_and_tables_under_the_new_name(ferry, edit, run, built):
    edit("deviations.md", "unless the boat is empty", "unless you pay the Toll")
    before = built().partition("## ")[2]
    assert run("rename", "Toll", "Levy", "--write").exit_code == 0
    assert built().partition("## ")[2] == before.replace("Tolls", "Levies").replace("Toll", "Levy")


@pytest.mark.parametrize(
    "exception",
    ["In fog it costs 7.", "Otters need no Breath.", "While towing, you pay double.", "Giants pay 6."],
)
def test_a_chapter_s_special_case_joins_the_table_s_rule(exception, ferry, edit, built):
    edit("01-boats.md", "A punt never", f"{exception} Oars creak. A punt never")
    assert f"- {exception} *(Ch. 1)*" in built()
    assert "creak" not in built()


def test_a_chapter_s_note_on_a_rename_is_not_a_rule(ferry, edit, built):
    edit(
        "01-boats.md",
        "Nerve is the skill",
        "In every rule, Nerve replaces Pluck. Only the name differs. Nerve is the skill",
    )
    assert "- Nerve is the skill" in built("sheets/boats")
    assert "Pluck" not in built("sheets/boats")


def test_the_fonts_folder_supplies_a_missing_character(ferry, edit, write, run):
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)
    if not font:
        pytest.skip("DejaVu Sans is not installed")
    edit("02-fares.md", "Miller", "Miller ⴰ")
    assert "U+2D30" in run("build", "--format", "pdf").stderr
    write({"type/dots.ttf": font.read_bytes(), "hollowlint.toml": '[build]\nfonts = "type"\n'})
    assert run("build", "--format", "pdf").stderr == ""
    assert b"DejaVuSans" in Path("reports/quick-reference.pdf").read_bytes()
