"""Opening a Word file, and the small questions that are asked of its XML."""

import io
import posixpath
import zipfile
from typing import Any
from xml.etree import ElementTree

import docx
from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

Element = Any  # lxml ships no types

VALUE, ID, AUTHOR = qn("w:val"), qn("w:id"), qn("w:author")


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
    return parse_xml(part.blob) if (part := part_for(file, relationship)) else ()


def part_for(file: WordFile, relationship: str) -> Part | None:
    related = (each for each in file.part.rels.values() if each.reltype == relationship and not each.is_external)
    return next((each.target_part for each in related), None)


def protection_of(file: WordFile) -> str:
    """What its author lets others do: "readOnly", "forms", "comments" or "trackedChanges". Empty for anything."""
    settings = {each.tag: each for each in related_part(file, RELATIONSHIP_TYPE.SETTINGS)}
    lock, limit = settings.get(qn("w:writeProtection")), settings.get(qn("w:documentProtection"))
    if lock is not None and (lock.get(qn("w:hash")) or lock.get(qn("w:hashValue"))):  # a password to modify
        return "readOnly"
    if limit is None or limit.get(qn("w:enforcement")) not in ("1", "true", "on"):
        return ""
    return str(limit.get(qn("w:edit"), "none")).removeprefix("none")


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
