"""The files that `build` writes: their formats, their settings and the folder that holds them."""

import os
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import docx
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from pypdf import PdfReader

from hollowlint.model.pages import Line, Look, Page, Section, Slugs, Table, anchored, texts
from hollowlint.output.page_docx import as_docx
from hollowlint.output.page_html import Site
from hollowlint.output.page_markdown import as_markdown
from hollowlint.output.page_pdf import Typesetter
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling.book import load_book
from hollowlint.project.publishing.edition import edition_of

ROOT = Path(__file__).parents[2]
EVERY_FORMAT = ("build", "--format", "html,pdf,md,docx")


def text_of(file):
    """What a reader sees, without spacing."""
    if file.suffix == ".pdf":
        text = "".join(page.extract_text() for page in PdfReader(file).pages)
    elif file.suffix == ".docx":
        text = "".join(docx.Document(file).element.xpath("//w:t/text()"))
    else:
        markup = file.read_text(encoding="utf-8")
        html = markup if file.suffix == ".html" else MarkdownIt().enable(["table", "strikethrough"]).render(markup)
        text = BeautifulSoup(html, "html.parser").get_text()
    return squeezed(text)


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*.*") if file.is_file()
    }


def test_a_changed_number_changes_on_every_sheet(ferry, edit, run):
    run(*EVERY_FORMAT)
    showing = [
        file for file in Path("reports").rglob("[!.]*.*") if file.suffix != ".json" and "Bishop475" in text_of(file)
    ]
    assert {file.stem for file in showing} == {"quick-reference", "fares", "booklet"}
    assert len(showing) == 9
    edit("02-fares.md", "47", "58")
    run(*EVERY_FORMAT)
    assert all("Bishop585" in text_of(file) and "Bishop47" not in text_of(file) for file in showing)


def test_all_the_samples_text_reaches_its_pdfs(tmp_path):
    book = load_book(ROOT / "manuscript", with_prose=True)
    report = check_book(book)
    typesetter = Typesetter(Look())
    for page in edition_of(book, report.findings, report.texts).pages():
        (file := tmp_path / "page.pdf").write_bytes(typesetter.pdf(page))
        printed = text_of(file)
        assert [text for section in page.sections for text in texts(section) if squeezed(text) not in printed] == []


def test_the_committed_reports_are_current(tmp_path, run):
    """If this fails, run `make reports`."""
    run("build", str(ROOT / "manuscript"), "--out", str(tmp_path / "out"))
    fresh, committed = (
        {
            name: data.replace(b"\r\n", b"\n")
            for name, data in contents(folder).items()
            if re.search("html|md", name[-9:])
        }
        for folder in (tmp_path / "out", ROOT / "reports")
    )
    assert sorted(fresh) == sorted(committed)
    assert [name for name in fresh if fresh[name] != committed[name]] == []
    assert "stale-region" not in run("check", str(ROOT / "manuscript")).stdout


def test_the_same_book_gives_the_same_bytes(ferry):
    for seed in ("1", "2"):
        command = [sys.executable, "-m", "hollowlint", *EVERY_FORMAT, "--out", f"out-{seed}", "--no-cache"]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
    assert contents("out-1") == contents("out-2")


def test_markup_stays_text_in_every_format(tmp_path):
    awkward = [
        "<b>bold</b> &amp; </script>",
        '#emph[x] $y$ @z \\ "q"',
        "a | b *c* _d_ `e` [f](g) ~~h~~",
        "{{ 2 + 2 }}",
        "1. one",
        "- dash",
        "# hash",
    ]
    items = (*map(Line, awkward), Table(tuple((text, text) for text in awkward)))
    page = anchored(Page("page", awkward[0], (Section(awkward[1], items),)))
    files = {
        "html": Site(Look()).html(page).encode(),
        "md": as_markdown(page, Look()).encode(),
        "pdf": Typesetter(Look()).pdf(page),
        "docx": as_docx(page, Look()),
    }
    for suffix, data in files.items():
        (file := tmp_path / f"page.{suffix}").write_bytes(data)
        assert [text for text in awkward if text_of(file).count(squeezed(text)) < 3] == [], suffix


def test_titles_become_plain_distinct_file_names():
    slugs = Slugs("glossary")
    titles = ["../../Up", "Up", "CON", "Glossary", "魔法", "Café: Noir/Blanc"]
    assert [slugs.take(title) for title in titles] == [
        "up",
        "up-2",
        "con-2",
        "glossary-2",
        "untitled",
        "cafe-noir-blanc",
    ]


def test_the_glossarys_page_numbers_are_the_booklets(ferry, run):
    run("build", "--format", "pdf")
    booklet = PdfReader("reports/booklet.pdf")
    number = next(n for n, page in enumerate(booklet.pages, 1) if "Make a Nerve check" in page.extract_text())
    for file in ("glossary.pdf", "booklet.pdf"):
        assert re.search(rf"NerveNerveis[^•]*?Ch\.1p\.{number}", text_of(Path("reports", file)))
    assert "Boats" in [mark.title for mark in booklet.outline if not isinstance(mark, list)]
    assert booklet.pages[-1].annotations


def test_a_short_table_is_never_split():
    table = Table(tuple((f"Row{number}", "x") for number in range(12)))
    for filler in range(60, 110, 12):
        page = anchored(Page("page", "Long", (Section("Rule", (*[Line("Filler.")] * filler, table)),)))
        pages = [each.extract_text() for each in PdfReader(BytesIO(Typesetter(Look()).pdf(page))).pages]
        assert any("Row0" in text and "Row11" in text for text in pages)


def test_a_missing_glyph_is_named(ferry, edit, run):
    edit("02-fares.md", "Miller", "Miller é 龍")
    warning = run("build", "--format", "pdf").stderr
    assert "龍 (U+9F8D" in warning
    assert "é" not in warning


def test_word_files_use_only_named_styles(ferry, run):
    run("build", "--format", "docx")
    document = docx.Document("reports/quick-reference.docx")
    assert {"Sheet Title", "Rule Heading", "Rule Bullet"} <= {each.style.name for each in document.paragraphs}
    assert "Normal" not in {each.style.name for each in document.paragraphs}
    table = document.tables[0]
    assert [table.style.name, *(table.cell(row, 0).paragraphs[0].style.name for row in (0, 1))] == [
        "Rule Table",
        "Table Head",
        "Table Text",
    ]


def test_paper_accent_and_templates_are_settings(ferry, write, run):
    config = '[build]\npaper = "A4"\naccent = "#123456"\ntemplates = "look"\n'
    write({"hollowlint.toml": config, "look/style.css": "body { margin: 3em }"})
    run("build")
    html = Path("reports/quick-reference.html").read_text(encoding="utf-8")
    assert "#123456" in html
    assert "margin: 3em" in html
    assert round(PdfReader("reports/quick-reference.pdf").pages[0].mediabox.width) == 595


@pytest.mark.parametrize(("name", "text"), [("page.html", "{% if %}"), ("page.typ", "#nonsense()")])
def test_a_bad_template_is_named(ferry, write, run, name, text):
    write({"hollowlint.toml": '[build]\ntemplates = "look"\n', f"look/{name}": text})
    result = run("build")
    assert (result.exit_code, name in result.stderr) == (2, True)
    assert not Path("reports").exists()


def test_every_link_in_the_html_leads_to_a_built_file(ferry, run):
    run("build")
    for file in Path("reports").rglob("*.html"):
        page = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
        assert not page.select("[src], link")
        for link in page.select("a"):
            name, _, anchor = link["href"].partition("#")
            target = file.parent / name if name else file
            assert f'id="{anchor}"' in target.read_text(encoding="utf-8") if anchor else target.is_file()


def test_someone_elses_file_is_never_overwritten(ferry, write, run):
    write({"reports/glossary.md": "Mine."})
    result = run("build", "--format", "html,md")
    assert result.exit_code == 2
    assert "glossary.md: was not written by hollowlint" in result.stderr
    assert contents("reports") == {"glossary.md": b"Mine."}


def test_an_edited_page_is_never_overwritten(ferry, edit, run, built):
    built()
    edit("reports/quick-reference.md", "Rowing", "Sculling")
    assert "has been edited" in run("build", "--format", "md").stderr
    assert "Sculling" in Path("reports/quick-reference.md").read_text(encoding="utf-8")


def test_only_its_own_old_pages_are_removed(ferry, write, edit, built):
    built()
    write({"reports/sheets/notes.md": "Mine."})
    edit("reports/sheets/fares.md", "Bishop", "Abbot")
    edit("01-boats.md", ": Boats", ": Punts")
    edit("02-fares.md", ": Fares", ": Coins")
    built()
    assert {file.stem for file in Path("reports/sheets").iterdir()} >= {"notes", "fares", "punts", "coins"}
    assert not Path("reports/sheets/boats.md").exists()


def test_the_output_is_never_read_as_chapters(ferry, run):
    before = run("compile").stdout
    run("build", "--format", "md,docx", "--out", "handouts")
    assert run("compile").stdout == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--out", "."), "a folder of its own"),
        (("--out", "01-boats.md"), "not a folder"),
        (("--format", "htm"), "html"),
    ],
)
def test_a_bad_call_writes_nothing(ferry, run, arguments, message):
    before = contents(".")
    result = run("build", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert contents(".") == before


def test_an_enormous_sheet_is_kept_out_of_the_pdfs(write, run):
    write({"loot.md": "# Loot\n\n| Roll | Find |\n|---|---|\n" + f"| 1 | {'gold ' * 400} |\n" * 160})
    assert "Loot would take over 60 pages" in run("build", "--format", "pdf").stderr
    assert len(PdfReader("reports/sheets/loot.pdf").pages) == 1


def test_a_tall_cell_and_a_wide_table_are_not_clipped(tmp_path):
    tall = Table((("a", "b"), ("1", "word and more " * 300 + "Finis"), ("2", "x"), ("3", "y")))
    wide = Table((tuple(f"Column{number}" for number in range(40)), ("1",) * 40))
    page = anchored(Page("page", "Odd", (Section("Tall", (tall,)), Section("Wide", (wide,)))))
    places = {}

    def note(text, matrix, text_matrix, font, size):
        places.update(dict.fromkeys(text.split(), (matrix[4] + text_matrix[4], matrix[5] + text_matrix[5])))

    for printed in PdfReader(BytesIO(Typesetter(Look()).pdf(page))).pages:
        printed.extract_text(visitor_text=note)
    assert all(0 < places[word][0] < 612 and 40 < places[word][1] < 792 for word in ("Finis", "Column39"))
