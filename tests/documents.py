"""Documents for tests of the readers, and short views of them."""

import io
from textwrap import dedent

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from hollowlint.readers.formats import read_document

NAMESPACES = nsdecls("w", "m", "r") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def read(text, path="a.md"):
    return read_document(path, dedent(text).encode())


def texts(document):
    return [block.text for block in document.blocks]


def kinds(document):
    return [(block.kind, block.text) for block in document.blocks]


def rows(document, number=0):
    return [[document.blocks[cell].text for cell in row] for row in document.tables[number].rows]


def marked(block):
    return [(mark.style, block.text[mark.start : mark.end]) for mark in block.marks]


def source_of(document, span):
    return document.source.text[span.start : span.end]


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, style=None, properties=""):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def word_file(*body, styles="", numbering="", footnotes=""):
    """A Word file from pieces of its XML."""
    file = docx.Document()
    file.element.body[:0] = list(parse_xml(f"<w:body {NAMESPACES}>{''.join(body)}</w:body>"))
    for parent, xml in [(file.styles.element, styles), (file.part.numbering_part.element, numbering)]:
        parent.extend(list(parse_xml(f"<w:body {NAMESPACES}>{xml}</w:body>")))
    if footnotes:
        blob = f"<w:footnotes {NAMESPACES}>{footnotes}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, blob, file.part.package)
        file.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    saved = io.BytesIO()
    file.save(saved)
    return saved.getvalue()


def text_box(content):
    box = f"<w:txbxContent>{paragraph(content)}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"
