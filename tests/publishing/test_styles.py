"""Bold, italics and dice pictures, the glossary's sentences and the sign-off sheet."""

from pathlib import Path

import docx
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
RULE = "# Dice\n\n## Spends\n\n{}\n"


def test_bold_and_italics_are_kept_in_every_format(write, run):
    write({"dice.md": RULE.format("You may spend **2 Grit** on *any* roll.\n\n| Use | Cost |\n|-|-|\n| Aid | *3* |")})
    for _ in ("fresh", "from the cache"):
        assert run("build", "--format", "md,html,docx").exit_code == 0
        assert "spend **2 Grit** on *any* roll." in Path("reports/quick-reference.md").read_text(encoding="utf-8")
    html = Path("reports/quick-reference.html").read_text(encoding="utf-8")
    assert "spend <b>2 Grit</b> on <i>any</i> roll." in html
    assert "<i>3</i></td>" in html
    runs = [each for block in docx.Document("reports/quick-reference.docx").paragraphs for each in block.runs]
    assert [(each.text, each.style.name) for each in runs if each.style.name in ("Rule Bold", "Rule Italic")] == [
        ("2 Grit", "Rule Bold"),
        ("any", "Rule Italic"),
    ]


@pytest.mark.parametrize("text", ["<b>(2)</b>x", "<b>a</b><i>b</i> 2", "<b>a <i>2</i></b>", "<i>2 \\* 3</i>"])
def test_markdown_shows_no_stray_stars(text, write, built):
    write({"dice.md": RULE.format(f"You must roll {text} dice.")})
    assert MarkdownIt().render(built()).count("*") == text.count("*")


def test_a_dice_picture_stays_in_its_sentence_and_its_cell(write, run):
    text = "Spend 2 ![star](s.svg) to aim.\n\n![A duel](duel.png)\n\n"
    text += "| Task | Dice |\n|-|-|\n| Hard | ![](s.svg)![](s.svg) |"
    write({"dice.md": RULE.format(text), "s.svg": STAR})
    assert "picture" not in run("build").stderr
    page = Path("reports/quick-reference.md").read_text(encoding="utf-8")
    assert r"Spend 2 \[star\] to aim." in page
    assert r"| Hard | \[s\]\[s\] |" in page
    assert "duel" not in page
    assert Path("reports/quick-reference.html").read_text(encoding="utf-8").count('src="data:image/svg+xml') == 3
    assert "[star]" not in PdfReader("reports/quick-reference.pdf").pages[0].extract_text()


@pytest.mark.parametrize(("files", "reason"), [({}, "no such file"), ({"s.png": "not a picture"}, "damaged")])
def test_a_picture_that_cannot_be_shown_is_named(files, reason, write, run):
    write({"dice.md": RULE.format("Spend 2 ![star](s.png) to aim."), **files})
    result = run("build", "--format", "pdf")
    assert result.exit_code == 0
    assert "The picture s.png is left out" in result.stderr
    assert reason in result.stderr
    assert "Spend 2 [star] to aim." in PdfReader("reports/quick-reference.pdf").pages[0].extract_text()


def test_the_glossary_has_no_field_label_or_stray_heading(write, built):
    charms = "".join(f"## {name}\n\n**Reach:** 3 yards.\n\n**Price:** 2 Grit.\n\n" for name in ("Gust", "Spark"))
    uses = "## Long Voyages\n\nYou lose 1 Grit for each week that you spend on long voyages.\n\nSee Long Voyages.\n"
    write({"a.md": f"# Rules\n\n## Grit\n\nGrit is a measure of nerve.\n\n{uses}", "b.md": f"# Charms\n\n{charms}"})
    page = built("glossary")
    assert "**Grit** Grit is a measure of nerve." in page
    assert [name for name in ("Reach", "Price", "Long Voyages") if f"**{name}" in page] == []


def test_the_report_opens_with_the_verdict_and_the_files(ferry, edit, write, run, built):
    assert run("build", "--format", "md", "--update").exit_code == 0
    page = built("superseded")
    assert page.index("**Ready for layout.**") < page.index("**Read (4):** 01-boats.md") < page.index("## Dead rules")
    write({"hollowlint.toml": '[rules]\nstale-term = "off"\n', "04-storms.pdf": "%PDF"})
    edit("01-boats.md", "Make a Nerve check", "Make a Pluck check")
    page = built("superseded")
    assert "**Not ready for layout.**" in page
    assert "| No superseded rule in use | FAIL: 1 finding |" in page
    assert "**Not read:**\n\n- 04-storms.pdf" in page


def test_use_instead_gives_the_rule_in_force(ferry, edit, built):
    edit("deviations.md", "An earlier draft charged 9 Breath.", "The Oar Tax is retired.")
    assert "Oar Tax | A crossing costs 4 Breath. |" in built("superseded")
