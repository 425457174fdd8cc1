"""A page as a Word file. Everything carries a named style, for InDesign or Affinity to map on import."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.image.exceptions import UnrecognizedImageError
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.shared import Inches, Length, Mm, Pt, RGBColor

from hollowlint.model.pages import Item, Line, Look, Notice, Page, Table, Term
from hollowlint.model.styled import pieces
from hollowlint.output.page_layout import columns_of, typed_rows

_PAPER = {"letter": (Inches(8.5), Inches(11)), "a4": (Mm(210), Mm(297)), "a5": (Mm(148), Mm(210))}
_MARGIN = Inches(0.8)
_EPOCH = datetime(2000, 1, 1)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Name, the built-in style it is based on, size, and space before and after, in points.
_PARAGRAPH_STYLES = (
    ("Sheet Title", "Normal", 24, 0, 2),
    ("Sheet Subtitle", "Normal", 10, 0, 10),
    ("Rule Heading", "Heading 1", 13, 14, 3),
    ("Rule Subheading", "Heading 2", 11, 8, 2),
    ("Rule Text", "Normal", 10, 3, 3),
    ("Rule Bullet", "List Bullet", 10, 2, 2),
    ("Rule Bullet 2", "List Bullet 2", 10, 1, 1),
    ("Rule Bullet 3", "List Bullet 3", 10, 1, 1),
    ("Rule Step", "List", 10, 2, 2),
    ("Rule Step 2", "List 2", 10, 1, 1),
    ("Rule Notice", "Quote", 10, 3, 3),
    ("Table Caption", "Normal", 10, 6, 2),
    ("Table Head", "Normal", 9, 2, 2),
    ("Table Text", "Normal", 9, 2, 2),
    ("Table End", "Normal", 3, 0, 0),
    ("Glossary Entry", "Normal", 10, 2, 2),
)
_BULLETS = ("Rule Bullet", "Rule Bullet 2", "Rule Bullet 3")
_EMPHASES = {(True, False): "Rule Bold", (False, True): "Rule Italic", (True, True): "Rule Bold Italic"}
_ACCENTED = ("Sheet Title", "Rule Heading", "Rule Subheading")
_BOLD = (*_ACCENTED, "Table Caption", "Table Head")
_TABLE_STYLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="RuleTable">
<w:name w:val="Rule Table"/><w:basedOn w:val="TableNormal"/>
<w:tblPr><w:tblBorders><w:top w:val="single" w:sz="6"/><w:bottom w:val="single" w:sz="6"/>
<w:insideH w:val="single" w:sz="2" w:color="BBBBBB"/></w:tblBorders></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:val="clear" w:fill="E8E4E0"/></w:tcPr></w:tblStylePr></w:style>"""


def as_docx(page: Page, look: Look) -> bytes:
    document = _blank(look)
    document.core_properties.title = _NOT_XML.sub("", page.title)[:255]
    width = Length(_PAPER[look.paper][0] - 2 * _MARGIN).twips
    byline = " · ".join(filter(None, [look.book, page.subtitle, f"Draft {page.stamp}"]))
    blocks = [_paragraph("Sheet Title", page.title), _paragraph("Sheet Subtitle", byline)]
    for section in page.sections:
        blocks += [_paragraph("Rule Heading", section.title, pointer=section.pointer)] if section.title else []
        blocks += [_block(item, width) for item in section.items]
    # Written as XML, since python-docx searches the whole document for each paragraph that it adds.
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{''.join(blocks)}</w:body>"))
    if look.credit:
        document.sections[0].footer.paragraphs[0].text = _NOT_XML.sub("", look.credit)
    if logo := look.pictures.get(look.logo):
        with suppress(UnrecognizedImageError):  # Word takes no SVG or WebP this way
            document.sections[0].header.paragraphs[0].add_run().add_picture(io.BytesIO(logo.data), height=Mm(8))
    saved = io.BytesIO()
    document.save(saved)
    return _without_times(saved)


def _blank(look: Look) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.author = properties.comments = ""
    properties.created = properties.modified = _EPOCH
    section = document.sections[0]
    section.page_width, section.page_height = _PAPER[look.paper]
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = _MARGIN
    styles = document.styles
    for name, base, size, before, after in _PARAGRAPH_STYLES:
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles[base]
        style.font.size, style.font.bold = Pt(size), name in _BOLD
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        spacing.keep_with_next = name in (*_BOLD, "Table Text")
        if name in _ACCENTED:
            style.font.color.rgb = RGBColor.from_string(look.accent[1:])
    styles.add_style("Rule Lead", WD_STYLE_TYPE.CHARACTER).font.bold = True
    for (bold, italic), name in _EMPHASES.items():
        font = styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.bold, font.italic = bold or None, italic or None
    pointer = styles.add_style("Chapter Pointer", WD_STYLE_TYPE.CHARACTER).font
    pointer.size, pointer.italic, pointer.color.rgb = Pt(9), True, RGBColor(0x55, 0x55, 0x55)
    styles.element.append(parse_xml(_TABLE_STYLE))
    return document


def _block(item: Item, width: int) -> str:
    if isinstance(item, Table):
        return _table(item, width)
    if isinstance(item, Term):
        return _paragraph("Glossary Entry", f"see {item.see}" if item.see else item.text, item.name, item.pointer)
    if not isinstance(item, Line):
        return _paragraph("Rule Notice" if isinstance(item, Notice) else "Rule Subheading", item.text)
    if item.number:
        style = "Rule Step 2" if item.depth else "Rule Step"
        return _paragraph(style, item.text, f"{item.number}. {item.lead}".strip(), item.pointer)
    style = _BULLETS[min(item.depth, len(_BULLETS) - 1)] if item.bullet else "Rule Text"
    return _paragraph(style, item.text, item.lead, item.pointer)


def _paragraph(style: str, text: str, lead: str = "", pointer: str = "") -> str:
    runs = (
        _run(lead and f"{lead} ", "RuleLead") + _styled_runs(text) + _run(pointer and f"  {pointer}", "ChapterPointer")
    )
    return f'<w:p><w:pPr><w:pStyle w:val="{style.replace(" ", "")}"/></w:pPr>{runs}</w:p>'


def _styled_runs(text: str) -> str:
    return "".join(
        _run(each.text, _EMPHASES.get((each.bold, each.italic), "").replace(" ", "")) for each in pieces(text)
    )


def _run(text: str, style_id: str = "") -> str:
    style = style_id and f'<w:rPr><w:rStyle w:val="{style_id}"/></w:rPr>'
    lines = (f'<w:t xml:space="preserve">{escape(_NOT_XML.sub("", line))}</w:t>' for line in text.split("\n"))
    return text and f"<w:r>{style}{'<w:br/>'.join(lines)}</w:r>"


def _table(table: Table, width: int) -> str:
    caption = (
        _paragraph("Table Caption", table.caption, pointer=table.pointer) if table.caption or table.pointer else ""
    )
    shares = [column.share + column.least for column in columns_of(table)]
    grid = "".join(f'<w:gridCol w:w="{int(width * share / sum(shares))}"/>' for share in shares)
    rows = "".join(_row(cells, table.headed and number == 0) for number, cells in enumerate(typed_rows(table)))
    settings = (
        f'<w:tblStyle w:val="RuleTable"/><w:tblW w:w="{width}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
        f'<w:tblLook w:firstRow="{int(table.headed)}"/>'
    )
    # Word would join the table to a next one, were there no paragraph between them.
    return f"{caption}<w:tbl><w:tblPr>{settings}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>" + _paragraph(
        "Table End", ""
    )


def _row(cells: Sequence[str], heads: bool) -> str:
    body = "".join(f"<w:tc>{_paragraph('Table Head' if heads else 'Table Text', cell)}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heads}</w:trPr>{body}</w:tr>"


def _without_times(saved: io.BytesIO) -> bytes:
    """The same archive with fixed dates, so that the same page gives the same bytes."""
    result = io.BytesIO()
    with ZipFile(saved) as old, ZipFile(result, "w") as new:
        for name in old.namelist():
            new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED)
    return result.getvalue()
