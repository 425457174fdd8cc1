"""Copies that go out to co-writers and come back."""

from pathlib import Path

import docx
import pytest
from documents import paragraph, word_file
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import qn

TABLE = "| Was | Now |\n|-|-|\n| Punt | Barge |\n| Raft | Skiff |\n"


@pytest.fixture
def sent(write, run):
    write({"01.docx": word_file(paragraph("Hire a Punt."), paragraph("Sell a Raft.")), "deviations.md": TABLE})
    run("check", "--comments", "out")
    return docx.Document("out/01.docx")


def commented_again(returned, run, name="01.docx"):
    Path("01.docx").unlink()
    returned.save(name)
    run("check", "--comments", "again")
    file = docx.Document(f"again/{name}")
    assert len(list(file.element.body.iter(qn("w:commentReference")))) == len(file.comments)
    return [comment.text for comment in file.comments]


def test_an_edited_copy_is_kept(sent, refused):
    sent.add_paragraph("A new rule.")
    sent.save("out/01.docx")
    edited = Path("out/01.docx").read_bytes()
    assert "out/01.docx: may hold someone's edits" in refused("check", "--comments", "out")
    assert Path("out/01.docx").read_bytes() == edited


def test_an_untouched_copy_is_replaced(sent, write, run):
    write({"01.docx": word_file(paragraph("Hire a Punt."))})
    run("check", "--comments", "out")
    assert (len(sent.comments), len(docx.Document("out/01.docx").comments)) == (2, 1)


@pytest.mark.parametrize("author", ["hollowlint", "Author"])
def test_a_returned_copy_has_each_finding_once(sent, run, author):
    for comment in sent.comments:
        comment.author = author
    sent.add_comment(sent.paragraphs[0].runs[0], "Too dear?", author="Editor")
    comments = commented_again(sent, run, "01-edited.docx")
    assert (len(comments), comments[0]) == (3, "Too dear?")


def test_a_mended_finding_loses_its_comment(sent, run):
    next(each for each in sent.paragraphs[0].runs if each.text == "Punt").text = "Barge"
    (comment,) = commented_again(sent, run)
    assert "Raft" in comment


def test_comments_that_were_answered_or_added_to_stay(sent, run):
    first, second = sent.comments
    first.add_paragraph("I like the old name.")
    second.paragraphs[-1]._p.set(qn("w14:paraId"), "0000000A")
    second.author = second.initials = "Author"
    space = "http://schemas.microsoft.com/office/word/2012/wordml"
    xml = f'<t:commentsEx xmlns:t="{space}"><t:commentEx t:paraId="0000000B" t:paraIdParent="0000000A"/></t:commentsEx>'
    threads = Part(PackURI("/word/commentsExtended.xml"), "application/xml", xml.encode(), sent.part.package)
    sent.part.relate_to(threads, "http://schemas.microsoft.com/office/2011/relationships/commentsExtended")
    assert commented_again(sent, run) == [first.text, second.text]
    assert [comment.author for comment in docx.Document("again/01.docx").comments] == ["hollowlint", "Author"]


def test_a_copy_names_no_style_that_it_lacks(sent):
    roots = [sent.element, *(comment._element for comment in sent.comments)]
    used = {each.get(qn("w:val")) for root in roots for each in root.iter(qn("w:rStyle"), qn("w:pStyle"))}
    assert used <= {style.style_id for style in sent.styles}
