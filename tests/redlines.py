"""What a writer does to a Word file: accept or reject hollowlint's changes, and reply to its comments."""

import io
import zipfile
from copy import deepcopy

import docx
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

STORIES = ("word/document.xml", "word/footnotes.xml")
THREADS = "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"
_AUTHOR = qn("w:author")


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def packed(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        for name, content in files.items():
            package.writestr(name, content)
    return saved.getvalue()


def stories(data):
    return [parse_xml(content) for name, content in parts(data).items() if name in STORIES]


def _settled(data, keep, drop):
    files = parts(data)
    for name in files.keys() & STORIES:
        root = parse_xml(files[name])
        for change in [each for each in root.iter(qn(keep), qn(drop)) if each.get(_AUTHOR) == "hollowlint"]:
            for run in list(change) if change.tag == qn(keep) else ():
                for text in run.iterchildren(qn("w:delText")):
                    text.tag = qn("w:t")
                change.addprevious(run)
            change.getparent().remove(change)
        files[name] = serialize_part_xml(root)
    return packed(files)


def accepted(data):
    return _settled(data, keep="w:ins", drop="w:del")


def rejected(data):
    return _settled(data, keep="w:del", drop="w:ins")


def changes(data):
    """hollowlint's, such as "-Nerve" and "+Grit"."""
    signs = {qn("w:del"): "-", qn("w:ins"): "+"}
    return [
        signs[change.tag] + "".join(text.text for text in change.iter(qn("w:t"), qn("w:delText")))
        for root in stories(data)
        for change in root.iter(*signs)
        if change.get(_AUTHOR) == "hollowlint"
    ]


def letters(data):
    """Each character or object, with its formatting and all that it stands in. Blind to where runs are cut."""

    def described(element):
        return element.tag, sorted(item for item in element.items() if item[0] != qn("w:id"))

    found = []
    for run in (run for root in stories(data) for run in root.iter(qn("w:r"))):
        look = [described(each) for properties in run.findall(qn("w:rPr")) for each in properties.iter()]
        setting = (look, [described(each) for each in run.iterancestors()])
        for child in run:
            if child.tag in (qn("w:t"), qn("w:delText")):
                found += [(letter, child.tag, setting) for letter in child.text or ""]
            elif child.tag not in (qn("w:rPr"), qn("w:commentReference")):
                found.append(("", child.tag, setting))
    return found


def replied(data, replies, threaded=True):
    """Answers each comment that holds a key of `replies`: as Word does, or else only by standing after it."""
    file, links = docx.Document(io.BytesIO(data)), []
    for comment in list(file.comments):
        for text in (text for words, text in replies.items() if words in comment.text):
            reply = file.comments.add_comment(text, author="Ida")
            for each in (comment, reply):
                each.paragraphs[-1]._p.set(qn("w14:paraId"), f"{each.comment_id + 1:08X}")
            links.append(
                f'<t:commentEx t:paraId="{reply.comment_id + 1:08X}" t:paraIdParent="{comment.comment_id + 1:08X}"/>'
            )
            (run,) = file.element.xpath(f'//w:r[w:commentReference/@w:id="{comment.comment_id}"]')
            run.addnext(mark := deepcopy(run))
            mark[-1].set(qn("w:id"), str(reply.comment_id))
    if threaded:
        xml = f'<t:commentsEx xmlns:t="http://schemas.microsoft.com/office/word/2012/wordml">{"".join(links)}</t:commentsEx>'
        name = PackURI("/word/commentsExtended.xml")
        file.part.relate_to(Part(name, "application/xml", xml.encode(), file.part.package), THREADS)
    saved = io.BytesIO()
    file.save(saved)
    return saved.getvalue()


def with_setting(data, xml):
    files = parts(data)
    files["word/settings.xml"] = files["word/settings.xml"].replace(b"</w:settings>", f"{xml}</w:settings>".encode())
    return packed(files)
