"""`check --fix` and `rename` on Word files, which give tracked changes in copies."""

import re
from html import escape
from itertools import count, pairwise
from pathlib import Path

import docx
import pytest
from documents import paragraph, text_box, texts, word_file
from documents import run as words
from docx.oxml.ns import qn
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from redlines import accepted, changes, letters, parts, rejected, stories, with_setting

from hollowlint.readers.formats import read_document

TABLE = """\
| Rule | What changes |
|---|---|
| Grit | Grit replaces the skill Nerve. |
| Endurance | Endurance replaces the skill Stamina. |
| Inner Fire | Inner Fire replaces the skill Zeal. |
| Omen | Omen replaces the resource Luck Token. |
"""
SENTENCES = [
    "When afraid, roll Nerve.",
    "Make a Stamina check every 2 hours.",
    "A Zeal check ends the trance.",
    "Spend a Luck Token to reroll.",
    "Roll Nerve + Stamina to swim 10 yards.",
    "The tide is high & the moon is full.",
]
FIX = ("check", "--fix", "--comments", "out")
THEIRS = 'w:id="900" w:author="Ida" w:date="2030-01-01T00:00:00Z"'
LOOKS = [
    "",
    "",
    "<w:u w:val='single'/>",
    "<w:sz w:val='30'/>",
    f"<w:caps/><w:rPrChange {THEIRS}><w:rPr/></w:rPrChange>",
]
WRAPPERS = [
    *["{}"] * 4,
    f"<w:ins {THEIRS}>{{}}</w:ins>",
    f"<w:moveTo {THEIRS}>{{}}</w:moveTo>",
    f"{{}}<w:del {THEIRS}><w:r><w:delText>Nerve</w:delText></w:r></w:del>",
    "{}<w:proofErr w:type='spellEnd'/>",
    "{}<w:r><w:lastRenderedPageBreak/></w:r>",
    "{}<w:r><w:softHyphen/></w:r>",
    "<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>",
    "<w:smartTag w:element='place'>{}</w:smartTag>",
]


def read(data):
    return texts(read_document("a.docx", data))


def note(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


@st.composite
def cut_up(draw):
    """A sentence, the same as runs that are cut and dressed at will, and the kind of place that it stands in."""
    sentence = draw(st.sampled_from(SENTENCES))
    cuts = [0, *sorted(draw(st.sets(st.integers(1, len(sentence) - 1), max_size=7))), len(sentence)]
    runs = (words(escape(sentence[a:b]), draw(st.sampled_from(LOOKS))) for a, b in pairwise(cuts))
    xml = "".join(draw(st.sampled_from(WRAPPERS)).format(each) for each in runs)
    return sentence, xml, draw(st.sampled_from(["body", "cell", "note", "box"]))


def in_both_formats(items):
    markdown, body, notes = [], [], ""
    for number, (sentence, xml, place) in enumerate(items, 1):
        if place == "cell":
            markdown.append(f"| Tide | Rule |\n|-|-|\n| Low | {sentence} |")
            rows = ("".join(f"<w:tc>{paragraph(c)}</w:tc>" for c in row) for row in (("Tide", "Rule"), ("Low", xml)))
            body += [f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>", "<w:p/>"]
            continue
        markdown.append("> " * (place == "box") + sentence)
        body.append(paragraph({"body": xml, "note": note(number), "box": text_box(xml)}[place]))
        notes += f'<w:footnote w:id="{number}">{paragraph(xml)}</w:footnote>' * (place == "note")
    ids = count(1000)
    main, notes = (re.sub('"900"', lambda _: f'"{next(ids)}"', xml) for xml in ("".join(body), notes))
    return "\n\n".join(markdown), word_file(main, footnotes=notes)


@settings(max_examples=25, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(cut_up(), min_size=4, max_size=8))
def test_rejecting_gives_the_original_and_accepting_gives_the_markdown(write, run, items):
    markdown, original = in_both_formats(items)
    write({"md/deviations.md": TABLE, "md/01.md": markdown, "word/deviations.md": TABLE, "word/01.docx": original})
    run("check", "md", "--fix")
    assert run(*FIX, "word").exit_code < 2
    copy = Path("out/01.docx").read_bytes()
    assert Path("word/01.docx").read_bytes() == original
    assert letters(rejected(copy)) == letters(original)
    assert read(accepted(copy)) == texts(read_document("a.md", Path("md/01.md").read_bytes()))
    assert bool(changes(copy)) == (Path("md/01.md").read_text(encoding="utf-8") != markdown)

    tracked = [each for root in stories(copy) for each in root.iter() if each.get(qn("w:author"))]
    ids = [each.get(qn("w:id")) for each in tracked]
    assert None not in ids
    assert len(set(ids)) == len(ids)
    for each in tracked:  # Word takes no insertion inside another, and no live text inside a deletion
        assert each.tag != qn("w:ins") or each.getparent().tag not in (qn("w:ins"), qn("w:moveTo"))
        assert each.tag != qn("w:del") or next(each.iter(qn("w:t")), None) is None


@pytest.fixture
def fixed(write, run):
    def copy_of(*body, **parts):
        write({"deviations.md": TABLE, "01.docx": word_file(*body, **parts)})
        run(*FIX)
        return Path("out/01.docx").read_bytes()

    return copy_of


def test_a_word_cut_into_runs_is_one_change(fixed):
    cut = words("Roll Ne") + "<w:bookmarkStart w:id='1' w:name='a'/><w:bookmarkEnd w:id='1'/>" + words("rve now.")
    assert changes(fixed(paragraph(cut))) == ["-Ne", "-rve", "+Grit"]


def test_the_new_words_are_formatted_as_the_old_were(fixed):
    copy = fixed(paragraph(words("Make a ") + words("Z", "<w:b/><w:i/>") + words("eal", "<w:b/>") + words(" check.")))
    (inserted,) = stories(copy)[0].iter(qn("w:ins"))
    assert [(each.text, len(each.rPr)) for each in inserted] == [("an ", 0), ("I", 2), ("nner Fire", 1)]


def test_a_link_keeps_its_own_words(fixed):
    link = f'<w:hyperlink w:anchor="_top">{words("Stamina")}</w:hyperlink>'
    (link,) = stories(accepted(fixed(paragraph(words("Make a ") + link + words(" check.")))))[0].iter(qn("w:hyperlink"))
    assert link.text == "Endurance"


def test_both_copies_of_a_text_box_change(fixed):
    assert changes(fixed(paragraph(text_box("Roll Nerve at +2.")))) == ["-Nerve", "+Grit"] * 2


def test_a_locked_control_gets_only_a_comment(fixed):
    lock = "<w:sdtPr><w:lock w:val='contentLocked'/></w:sdtPr>"
    assert not changes(
        fixed(paragraph(f"<w:sdt>{lock}<w:sdtContent>{words('Roll Nerve now.')}</w:sdtContent></w:sdt>"))
    )
    assert "Suggested: Grit" in next(iter(docx.Document("out/01.docx").comments)).text


def test_a_symbol_is_stored_as_it_was(fixed):
    original = paragraph(words("Roll Nerve \uf0b4 2.", "<w:rFonts w:ascii='Symbol'/>"))
    assert letters(rejected(fixed(original))) == letters(word_file(original))


def test_each_comment_says_how_to_answer(fixed):
    fixed(paragraph("Roll Nerve now."), paragraph("The toll is 2 + 2 = 5 coins."))
    change, other = (comment.text for comment in docx.Document("out/01.docx").comments)
    assert "reject the change, then reply “intended”" in change
    assert "reply “intended”" in other
    assert "reject" not in other


def test_a_copy_whose_changes_are_pending_gets_no_more(fixed, write, run):
    copy = fixed(paragraph("Roll Nerve now."))
    write({"01.docx": copy})
    assert run(*FIX).exit_code == 0
    assert changes(Path("out/01.docx").read_bytes()) == ["-Nerve", "+Grit"]


def test_without_fix_nothing_is_tracked_and_without_comments_the_way_is_told(fixed, run):
    fixed(paragraph("Roll Nerve now."))
    run("check", "--comments", "out")
    assert not changes(Path("out/01.docx").read_bytes())
    for option in ("--fix", "--diff"):
        assert "--fix --comments DIR tracks 1 change" in run("check", option).stderr


@pytest.mark.parametrize(
    ("setting", "is_changed"),
    [
        ('<w:documentProtection w:edit="readOnly" w:enforcement="1"/>', False),
        ('<w:documentProtection w:edit="comments" w:enforcement="1"/>', False),
        ('<w:writeProtection w:hashValue="AAAA"/>', False),
        ('<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>', True),
        ('<w:documentProtection w:edit="readOnly" w:enforcement="0"/>', True),
    ],
)
def test_a_protected_file_is_named_and_its_words_are_left(write, run, setting, is_changed):
    write({"deviations.md": TABLE, "01.docx": with_setting(word_file(paragraph("Roll Nerve now.")), setting)})
    assert ("01.docx: its copy has no tracked changes" in run(*FIX).stderr) != is_changed
    copy = Path("out/01.docx").read_bytes()
    assert bool(changes(copy)) == is_changed
    assert b"Protection" in parts(copy)["word/settings.xml"]


@pytest.mark.parametrize("lock", ["~$01.docx", ".~lock.01.docx#"])
def test_a_file_that_is_open_is_named(fixed, write, run, refused, lock):
    fixed(paragraph("Roll Nerve now."))
    write({lock: "Ida"})
    assert "01.docx: this file is open in Word, so its copy has only what was last saved" in run(*FIX).stderr
    write({f"out/{lock}": "Ida"})
    assert refused(*FIX).startswith("out/01.docx: this file is open in Word")


def test_a_damaged_file_is_named_and_the_rest_are_copied(fixed, write, run):
    write({"02.docx": b"half a file"})
    assert "02.docx: damaged" in run(*FIX).stderr
    assert changes(fixed(paragraph("Roll Nerve now.")))
    assert not Path("out/02.docx").exists()


@pytest.mark.parametrize("options", [(), ("--write",)])
def test_a_rename_is_tracked_in_the_copies(write, run, options):
    opening = "When hurt, spend 1 Spark."
    original = word_file(paragraph(words("Regain a ") + words("Spark", "<w:b/>") + words(" at dawn.")))
    write({"01.md": f"# Rules\n\n{opening}\n", "02.docx": original})
    result = run("rename", "Spark", "Ember", "--comments", "out", *options)
    copy = Path("out/02.docx").read_bytes()
    assert (read(accepted(copy)), letters(rejected(copy))) == (["Regain an Ember at dawn."], letters(original))
    assert "by hand" not in result.stdout
    assert "superseded by Ember" in next(iter(docx.Document("out/02.docx").comments)).text
    assert Path("02.docx").read_bytes() == original
    assert (opening in Path("01.md").read_text(), Path("hollowlint.toml").exists()) == (not options, bool(options))


def test_a_rename_changes_nothing_unless_its_copies_can_be_written(write, refused):
    write({"book/01.md": "Spend 1 Spark.\n", "book/02.docx": word_file(paragraph("Regain 2 Spark at dawn."))})
    write({"out/02.docx": b"someone's"})
    assert "already exists" in refused("rename", "Spark", "Ember", "book", "--write", "--comments", "out")
