"""Opening a Word file, and the small questions that are asked of its XML."""

import io
import posixpath
import zipfile
from typing import Any
from xml.etree import ElementTree

import docx
from docx.document import Document as WordFile
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

Element = Any  # lxml ships no types

VALUE, ID = qn("w:val"), qn("w:id")


def open_word(data: bytes) -> WordFile:
    """Word opens a file that points to a part it lacks, such as a picture called NULL. python-docx does not."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = set(package.namelist())
        lists = (name for name in names if name.endswith(".rels"))
        mended = {name: xml for name in lists if (xml := _pointed_outside(name, package.read(name), names))}
        if not mended:
            return docx.Document(io.BytesIO(data))
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as whole:
            for name in names:
                whole.writestr(name, mended.get(name) or package.read(name))
    return docx.Document(copy)


def _pointed_outside(name: str, xml: bytes, parts: set[str]) -> bytes | None:
    """A list of relationships with its missing targets marked as external, if it has any."""
    folder = posixpath.dirname(posixpath.dirname(f"/{name}"))
    relationships = parse_xml(xml)
    missing = [
        each
        for each in relationships
        if each.get("TargetMode") != "External"
        and posixpath.normpath(posixpath.join(folder, each.get("Target", "")))[1:] not in parts
    ]
    for each in missing:
        each.set("TargetMode", "External")
    return bytes(ElementTree.tostring(relationships)) if missing else None


def related_part(file: WordFile, relationship: str) -> Element:
    """The part's root element, or nothing to iterate over if the file has no such part."""
    for related in file.part.rels.values():
        if related.reltype == relationship and not related.is_external:
            return parse_xml(related.target_part.blob)
    return ()


def descend(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else next(element.iterchildren(qn(f"w:{name}")), None)
    return element


def setting(element: Element | None, *path: str) -> str | None:
    found = descend(element, *path)
    return None if found is None else str(found.get(VALUE, ""))


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(VALUE) not in ("0", "false", "off")


def whole_number(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default
