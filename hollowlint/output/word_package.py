"""Changes some parts of a Word file, and keeps every other as it was."""

import io
import posixpath
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import CT_Relationship, qn, serialize_part_xml
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from hollowlint.readers.word_xml import Element, open_word, part_for

_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = {"styles": RELATIONSHIP_TYPE.STYLES, "numbering": RELATIONSHIP_TYPE.NUMBERING}


class WordPackage:
    def __init__(self, data: bytes) -> None:
        self.file = open_word(data)
        self._archive = ZipFile(io.BytesIO(data))
        self._main = self.file.part.partname
        self._roots: dict[str, Element] = {self._main.membername: self.file.element}
        self._kinds: dict[str, Element] = {}

    def part(self, kind: str) -> Element:
        """The root of the "styles" or the "numbering", to be changed. A file that has none is given one."""
        if kind not in self._kinds:
            part = part_for(self.file, _RELATIONSHIPS[kind])
            self._kinds[kind] = self._root(part.partname.membername) if part else self._new_part(kind)
        return self._kinds[kind]

    def saved(self) -> bytes:
        result = io.BytesIO()
        with ZipFile(result, "w") as new:
            for name in dict.fromkeys([*self._archive.namelist(), *self._roots]):
                data = serialize_part_xml(self._roots[name]) if name in self._roots else self._archive.read(name)
                new.writestr(ZipInfo(name), data, ZIP_DEFLATED)
        return result.getvalue()

    def _root(self, name: str) -> Element:
        if name not in self._roots:
            is_there = name in self._archive.namelist()  # only the list of relationships can be missing
            self._roots[name] = parse_xml(self._archive.read(name) if is_there else self.file.part.rels.xml)
        return self._roots[name]

    def _new_part(self, kind: str) -> Element:
        names = (posixpath.join(self._main.baseURI, f"{kind}{number or ''}.xml") for number in count())
        name = next(name for name in names if name[1:] not in self._archive.namelist())
        content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        types = self._root(_TYPES)
        types.append(types.makeelement(qn("ct:Override"), PartName=name, ContentType=content_type))
        related = CT_Relationship.new(f"hollowlint-{kind}", _RELATIONSHIPS[kind], posixpath.basename(name))
        self._root(self._main.rels_uri.membername).append(related)
        self._roots[name[1:]] = parse_xml(f"<w:{kind} {nsdecls('w')}/>")
        return self._roots[name[1:]]
