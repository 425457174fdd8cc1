import io

import docx
from documents import kinds, marked, paragraph, rows, run, source_of, text_box, texts, word_file
from docx.oxml.ns import qn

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
