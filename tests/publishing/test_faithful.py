"""A sheet says what the book says: no other number, and no rule without its exception."""

from io import BytesIO
from pathlib import Path

import docx
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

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
        ("A fall deals ~~2d6~~ + Weight, up to 9.", r"A fall deals \~\~2d6\~\~ + Weight"),
        ("| Drop | Damage |\n|---|---|\n| ~~Roof~~ | ~~8~~ |\n| Mast | 9 |", ":|\n| Mast | 9 |"),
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


def test_a_digest_leaves_out_the_terms_of_a_licence(write, built):
    write({"01.md": FALLING.format(RULE, "## Licensing\n\n### Logo\n\nYou must print it 2 inches wide.")})
    assert "inches" not in built()


def test_a_renamed_term_keeps_its_rules_and_tables_under_the_new_name(ferry, edit, run, built):
    edit("deviations.md", "unless the boat is empty", "unless you pay the Toll")
    edit("02-fares.md", "## Tolls\n", "## Tolls\n\nA mule adds 1 Toll.\n")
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
    assert "\nNerve is the skill" in built("sheets/boats")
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


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (f"{RULE} For instance, a roof deals 2d6. No fall deals more than 8d6.", "2d6. No fall deals more than 8d6."),
        (f"{RULE} For example, Bo drops. She groans. Water cancels the damage.", "Water cancels the damage."),
        (f"{RULE}\n\nExample: a roof deals 2d6. Birds are exempt.", "a roof deals 2d6. Birds are exempt."),
        (f"{RULE} For example, a cliff would deal 20d6, but she stops at the limit of 9d6.", "limit of 9d6"),
        (f"{RULE}\n\n*Onto hay, roll 2 dice and use the lower.*", "use the lower"),
        (f"{RULE}\n\n*A character may grab a ledge if she has a hand free.*", "grab a ledge"),
        (f"{RULE}\n\n> Armor adds 1 damage.", "Armor adds 1 damage."),
        (f"{RULE}\n\n<details><summary>Errata</summary>\n\nA fall cannot kill.\n\n</details>", "A fall cannot kill."),
        ("A fall leaves 2 bruises. They do not appear until dawn.", "2 bruises. They do not appear until dawn."),
        (f"{RULE}†\n\n*† This supersedes the toll for tripping.*", "the toll for tripping"),
        (f"{RULE}\n\n### Maximum\n\nNobody takes more than a tower would deal.", "than a tower"),
        (f"{RULE}\n\n## Special cases\n\nGhosts float.", "Ghosts float."),
        ("A faller lands flat.\n\nIf he has 2 wings, he lands upright.", "A faller lands flat."),
    ],
)
def test_a_rule_is_never_parted_from_what_bends_it(text, printed, falling):
    assert printed in falling(text)


@pytest.mark.parametrize(
    "text",
    [
        "For example, Bo drops 9 yards. She takes 9 damage.",
        "*Bo drops 9 yards.*",
        "For example:\n\n- A *roof* deals 9. It cannot kill.",
        "*The wind howls, ninefold.*",
    ],
)
def test_a_plain_example_or_a_line_of_colour_is_left_out(text, falling):
    assert falling(f"{RULE}\n\n{text}").strip().endswith(RULE)


@pytest.mark.parametrize(
    "exception",
    [
        "Eels cannot be outrun unless the boat is new.",
        "Pike cannot be outrun unless the boat is empty.",
        "A crossing costs at most 8 Breath.",
        "It costs 2 more by night.",
    ],
)
def test_an_exception_that_differs_in_one_point_is_no_repeat(exception, ferry, edit, built):
    edit("01-boats.md", "A punt never", f"{exception} A punt never")
    assert exception in built()


def test_a_table_with_the_same_figures_in_other_rows_does_not_replace_the_declared_ones(ferry, edit, built):
    rows = "| Omen | Toll |\n|---|---|\n| Default | 6 |\n| Fog | 2 |\n| Festival | 8 |\n"
    Path("02-fares.md").write_text(f"# Chapter 2: Fares\n\n## Tolls\n\n{rows}", encoding="utf-8")
    assert "| Fog | Toll 8 |" in built()


def test_the_paragraphs_around_a_list_are_no_options_in_any_format(write, run):
    before, after = "A fall costs 1 of these.", "Then you lose 2 turns."
    write({"01.md": FALLING.format(f"{before}\n\n- A tooth\n- A boot\n\n{after}", "")})
    run("build", "--format", "md,html,docx,pdf")
    page = Path("reports/quick-reference")
    assert f"\n{before}\n\n- A tooth\n- A boot\n\n{after}\n" in page.with_suffix(".md").read_text(encoding="utf-8")
    assert f"</ul>\n<p>{after}</p>" in page.with_suffix(".html").read_text(encoding="utf-8")
    styles = {each.text: each.style.name for each in docx.Document(page.with_suffix(".docx")).paragraphs}
    assert [styles[text] for text in (before, "A boot", after)] == ["Rule Text", "Rule Bullet", "Rule Text"]
    printed = "".join(PdfReader(page.with_suffix(".pdf")).pages[0].extract_text().split())
    assert printed.partition("Swimming")[0].count("•") == 2


def test_markdown_neither_renumbers_steps_nor_takes_one_for_code(falling):
    text = "1. Roll 1 die.\n2. ~~Scream.~~\n3. Land.\n\n   Then choose:\n\n   - Lose 2 teeth."
    shown = MarkdownIt().render(falling(text))
    assert '<ol start="3">\n<li>Land.' in shown
    assert "<li>Lose 2 teeth." in shown
