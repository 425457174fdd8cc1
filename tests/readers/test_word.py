import io
import zipfile

import docx
import pytest
from documents import kinds, marked, paragraph, rows, run, source_of, text_box, texts, word_file
from docx.oxml.ns import qn

from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Span
from hollowlint.output.word_comments import commented_copy
from hollowlint.readers.formats import read_document

NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
FOOTNOTES = f'<w:footnote w:id="2">{paragraph("Pilots pay half.")}</w:footnote>'


def read(*body, **parts):
    return read_document("a.docx", word_file(*body, **parts))


def numbering(form, pattern, start=1):
    level = f'<w:start w:val="{start}"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{pattern}"/>'
    return (
        f'<w:abstractNum w:abstractNumId="90"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
        '<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>'
    )


NUMBERED = '<w:numPr><w:numId w:val="90"/></w:numPr>'


def table(*cells_by_row):
    return "<w:tbl>" + "".join(f"<w:tr>{''.join(cells)}</w:tr>" for cells in cells_by_row) + "</w:tbl>"


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{text if '<' in text else paragraph(text)}</w:tc>"


def test_headings_by_inherited_style_with_their_automatic_numbers():
    style = f'<w:style w:styleId="Big"><w:basedOn w:val="Heading1"/><w:pPr>{NUMBERED}</w:pPr></w:style>'
    body = [paragraph("Boats", "Big"), paragraph("Oars", "Heading2"), paragraph("Locks", "Big")]
    document = read(*body, styles=style, numbering=numbering("upperRoman", "Chapter %1:", 13))
    assert [(block.text, block.level) for block in document.blocks] == [
        ("Chapter XIII: Boats", 1),
        ("Oars", 2),
        ("Chapter XIV: Locks", 1),
    ]


def test_split_runs_are_one_word_and_the_line_is_the_paragraph():
    document = read(
        paragraph(""), paragraph(run("Ne", "<w:b/>") + run("rve ", "<w:b/>") + run("is 3", '<w:b w:val="0"/>'))
    )
    (block,) = document.blocks
    assert (block.text, marked(block)) == ("Nerve is 3", [("strong", "Nerve")])
    assert document.source.position(block.span(9).start) == (2, 10)


def test_tracked_changes_are_accepted():
    changed = run("Pay ") + "<w:del><w:r><w:delText>two</w:delText></w:r></w:del>" + f"<w:ins>{run('six')}</w:ins>"
    document = read(
        paragraph(changed + f"<w:moveFrom>{run(' moved')}</w:moveFrom>", properties="<w:rPr><w:del/></w:rPr>"),
        paragraph(run(" coins.") + run(" Secret.", "<w:vanish/>")),
        table(
            [cell("a"), cell("b")], ["<w:trPr><w:del/></w:trPr>", cell("gone"), cell("gone")], [cell("1"), cell("2")]
        ),
    )
    assert texts(document) == ["Pay six coins.", "a", "b", "1", "2"]


def test_controls_boxes_and_notes_are_read_once_and_in_place():
    controlled = paragraph(run("Tolls rise.") + NOTE + text_box("Mind the weir."))
    document = read(
        f"<w:sdt><w:sdtContent>{controlled}</w:sdtContent></w:sdt>",
        paragraph("Later", "Heading1"),
        footnotes=FOOTNOTES,
    )
    assert texts(document) == ["Tolls rise.", "Mind the weir.", "Pilots pay half.", "Later"]
    assert [block.quote >= 0 for block in document.blocks] == [False, True, False, False]


def test_lists_and_quotations():
    styled = [("Pole", "ListBullet"), ("Long", "ListBullet2"), ("Rope", "ListBullet"), ("Cast off", "ListNumber")]
    document = read(*(paragraph(*each) for each in styled), paragraph("Ahoy.", "Quote"), paragraph("• Tar"))
    assert [(each.items, each.ordered, each.parent) for each in document.lists] == [
        ((0, 2), False, -1),
        ((1,), False, 0),
        ((3,), True, -1),
        ((5,), False, -1),
    ]
    assert (document.blocks[4].quote, texts(document)[5]) == (0, "Tar")


def test_a_list_ends_where_its_count_restarts():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    series = f'<w:num w:numId="91"><w:abstractNumId w:val="90"/>{restart}</w:num>'
    items = [paragraph("Step", properties=NUMBERED.replace("90", key)) for key in ("90", "90", "91", "90")]
    document = read(*items, numbering=numbering("decimal", "%1.") + series)
    assert [each.items for each in document.lists] == [(0, 1), (2, 3)]


def test_a_list_may_start_at_the_second_level():
    assert [each.items for each in read(*[paragraph("Tar", "ListBullet2")] * 3).lists] == [(0, 1, 2)]


def test_merged_cells_and_numbered_rows():
    die = cell(paragraph("", properties=NUMBERED))
    document = read(
        table(
            [cell("Winds", '<w:gridSpan w:val="3"/>')],
            [cell("d2"), cell("Wind"), cell("Speed")],
            [die, cell("Calm", '<w:vMerge w:val="restart"/>'), cell("0")],
            [die, cell("", "<w:vMerge/>"), cell("1")],
        ),
        numbering=numbering("decimal", "%1."),
    )
    assert kinds(document)[0] == ("paragraph", "Winds")
    assert rows(document) == [["d2", "Wind", "Speed"], ["1", "Calm", "0"], ["2", "", "1"]]


def test_links_bookmarks_and_equations():
    content = f'<w:bookmarkStart w:name="weirs"/><w:hyperlink w:anchor="locks">{run("Locks")}</w:hyperlink><m:oMath/>'
    document = read(paragraph(content))
    assert [(source_of(document, link.span), link.target) for link in document.links] == [("Locks", "#locks")]
    assert (document.anchors, [why for _, why in document.unread]) == (("weirs",), ["an equation"])


def test_text_hidden_by_a_style_is_not_read():
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Plot"><w:basedOn w:val="Secret"/></w:style>'
        '<w:style w:styleId="Told"><w:basedOn w:val="Secret"/><w:rPr><w:vanish w:val="0"/></w:rPr></w:style>'
    )
    document = read(
        paragraph(run("Ambush.") + NOTE + text_box("Ambush.") + "<w:r><w:object/></w:r>", "Plot"),
        paragraph(run("Row.") + run(" Ambush.", '<w:rStyle w:val="Plot"/>')),
        paragraph(run("Ambush. ") + run("Sail.", '<w:vanish w:val="0"/>'), "Secret"),
        paragraph("Moor.", "Told"),
        table([cell("a"), cell("b")], ["<w:trPr><w:hidden/></w:trPr>", cell("Ambush"), cell("1")]),
        styles=styles,
        footnotes=FOOTNOTES,
    )
    assert (texts(document), document.unread) == (["Row.", "Sail.", "Moor.", "a", "b"], ())


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        (f"<w:del>{run('Rafts')}</w:del>", "<w:del/>"),
        (f"<w:moveFrom>{run('Rafts')}</w:moveFrom>", "<w:moveFrom/>"),
        (run("Rafts", "<w:vanish/>"), "<w:vanish/>"),
    ],
)
def test_a_heading_that_is_gone_takes_no_number(content, mark):
    gone = paragraph(content, "Heading1", f"{NUMBERED}<w:rPr>{mark}</w:rPr>")
    boats, locks = (paragraph(title, "Heading1", NUMBERED) for title in ("Boats", "Locks"))
    assert texts(read(boats, gone, locks, numbering=numbering("decimal", "%1."))) == ["1. Boats", "2. Locks"]


def test_numbers_from_a_list_style():
    defined = numbering("decimal", "Part %1").replace("<w:lvl ", '<w:styleLink w:val="Parts"/><w:lvl ')
    linked = (
        '<w:abstractNum w:abstractNumId="91"><w:numStyleLink w:val="Parts"/></w:abstractNum>'
        '<w:num w:numId="91"><w:abstractNumId w:val="91"/></w:num>'
    )
    body = [paragraph("Boats", "Heading1", NUMBERED.replace("90", key)) for key in ("91", "90")]
    assert texts(read(*body, numbering=defined + linked)) == ["Part 1 Boats", "Part 2 Boats"]


def test_large_lines_are_headings_where_no_style_is():
    prose = paragraph("Pole along the bank until the water turns brown.")
    contents = [paragraph(run(f"Chapter {number}: Boats", "<w:b/>")) for number in (1, 2, 1)]
    large = [paragraph(run(words, '<w:sz w:val="32"/>')) for words in ("Oars", "Mind the weir!")]
    body = [*contents, prose, *large, paragraph(run("Hull 4", "<w:b/>")), prose]
    assert [(block.text, block.level) for block in read(*body).blocks if block.level] == [
        ("Chapter 1: Boats", 1),
        ("Oars", 2),
    ]
    assert [block.text for block in read(paragraph("Locks", "Heading1"), *body).blocks if block.level] == ["Locks"]


def test_a_drop_cap_joins_its_word():
    cap = paragraph("T", properties='<w:framePr w:dropCap="margin"/>')
    assert texts(read(cap, paragraph("olls rise."))) == ["Tolls rise."]


@pytest.mark.parametrize(
    "arrow",
    [
        '<w:r><w:sym w:font="Wingdings" w:char="F0E8"/></w:r>',
        run("\uf0e0", '<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>'),
        run("à", '<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>'),
    ],
)
def test_autocorrected_arrows(arrow):
    assert texts(read(paragraph(run("Punt ") + arrow + run(" Skiff à deux")))) == ["Punt → Skiff à deux"]


def with_part_changed(data, name, old, new):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as package, zipfile.ZipFile(saved, "w") as changed:
        for each in package.namelist():
            changed.writestr(each, package.read(each).replace(old, new) if each == name else package.read(each))
    return saved.getvalue()


def test_a_missing_part_does_not_stop_reading_or_commenting():
    lost = b'<Relationship Id="lost" Type="urn:picture" Target="../NULL"/></Relationships>'
    data = with_part_changed(word_file(paragraph("Row.")), "word/_rels/document.xml.rels", b"</Relationships>", lost)
    assert texts(read_document("a.docx", data)) == ["Row."]
    assert commented_words(commented_copy(data, [(Span("a.docx", 0, 3), "x")])) == {"x": "Row"}


def test_strict_open_xml_is_refused_by_name():
    usual, strict = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
    with pytest.raises(HollowlintError, match="Strict Open XML"):
        read_document("a.docx", with_part_changed(word_file(), "_rels/.rels", usual, strict))


def commented_words(data):
    """Each comment's text, and the words between its two marks."""
    file = docx.Document(io.BytesIO(data))
    covered, opened = {}, set()
    for element in file.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            opened ^= {int(element.get(qn("w:id")))}
        for key in opened if element.tag == qn("w:t") else ():
            covered[key] = covered.get(key, "") + element.text
    return {comment.text: covered.get(comment.comment_id, "") for comment in file.comments}


def test_comments_cover_the_exact_words_and_change_no_text():
    data = word_file(paragraph(run("Grit helps. Test Gr", "<w:i/>") + run("it at once.") + NOTE), footnotes=FOOTNOTES)
    before = read_document("a.docx", data)
    notes = [
        (Span("a.docx", 17, 21), "a <b> & c"),
        (Span("a.docx", 12, 24), "wide"),
        (before.blocks[1].span(0, 6), "x"),
    ]
    copy = commented_copy(data, notes)
    assert commented_words(copy) == {"a <b> & c": "Grit", "wide": "Test Grit at", "“Pilots”: x": ""}
    after = read_document("a.docx", copy)
    assert after.blocks == before.blocks
    assert len(after.comments) == 3


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


@pytest.mark.parametrize(
    "link",
    [
        f'<w:hyperlink w:anchor="fares">{run("the ")}<w:ins w:author="Ida">{run("fares")}</w:ins></w:hyperlink>',
        f"""<w:fldSimple w:instr='HYPERLINK \\l "fares"'>{run("the fares")}</w:fldSimple>""",
        field_mark("begin")
        + '<w:r><w:instrText> HYPERLINK \\l </w:instrText></w:r><w:r><w:instrText>"fares"</w:instrText></w:r>'
        + (field_mark("separate") + run("the ") + run("fares") + field_mark("end")),
    ],
)
def test_a_link_is_read_however_it_is_stored(link):
    document = read(paragraph(run("See ") + link + run(" first.")))
    assert [(each.target, each.text, each.span[1:]) for each in document.links] == [("#fares", "the fares", (4, 13))]
    assert [mark[1:] for mark in document.blocks[0].marks] == [(4, 13)]
