"""Carries paragraphs and tables from one Word file into another, with the styles and bullets that they use."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import count

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from hollowlint.output.word_package import WordPackage
from hollowlint.readers.word_xml import VALUE, Element, descend, related_part, setting

_USES = tuple(map(qn, ["w:pStyle", "w:rStyle", "w:tblStyle", "w:basedOn"]))
_STYLE, _STYLE_ID, _SERIES, _SERIES_ID = map(qn, ["w:style", "w:styleId", "w:num", "w:numId"])
_SCHEME, _SCHEME_ID = qn("w:abstractNum"), qn("w:abstractNumId")
# These would tie a copy to something else in the file that it came from.
_TIES = tuple(map(qn, ["w:link", "w:next", "w:rsid", "w:nsid", "w:tmpl", "w:pStyle"]))


class Importer:
    """A style that the target has by name is used as it is, so a designer's changes to it last."""

    def __init__(self, source: WordFile, target: WordPackage) -> None:
        self._source, self._target = source, target
        self._styles = {each.get(_STYLE_ID): each for each in source.styles.element.iterchildren(_STYLE)}
        own = [each for each in related_part(target.file, RELATIONSHIP_TYPE.STYLES) if each.tag == _STYLE]
        self._ids = {_name(each): each.get(_STYLE_ID) for each in own}  # Word translates ids, and never names
        self._taken = {each.get(_STYLE_ID, "").lower() for each in own}

    def adopt(self, elements: Iterable[Element]) -> None:
        """Makes them name the target's styles."""
        for use in [use for element in elements for use in element.iter(*_USES)]:
            use.set(VALUE, self._id_of(self._styles[use.get(VALUE)]))

    def _id_of(self, style: Element) -> str:
        if (name := _name(style)) not in self._ids:
            keys = (f"{style.get(_STYLE_ID)}{number or ''}" for number in count())
            self._ids[name] = next(key for key in keys if key.lower() not in self._taken)
            self._taken.add(self._ids[name].lower())
            copy = _untied(style)
            copy.set(_STYLE_ID, self._ids[name])
            copy.attrib.pop(qn("w:default"), None)  # or it would restyle the target's own text
            if (series := descend(copy, "pPr", "numPr", "numId")) is not None:
                series.set(VALUE, self._bullets(series.get(VALUE)))
            self.adopt([copy])
            self._target.part("styles").append(copy)
        return str(self._ids[name])

    def _bullets(self, key: str) -> str:
        source, target = self._source.part.numbering_part.element, self._target.part("numbering")
        series = deepcopy(source.find(f"{_SERIES}[@{_SERIES_ID}='{key}']"))
        scheme = _untied(source.find(f"{_SCHEME}[@{_SCHEME_ID}='{setting(series, 'abstractNumId')}']"))
        _add_in_order(target, scheme, _SCHEME_ID, qn("w:numPicBullet"))
        series.find(_SCHEME_ID).set(VALUE, scheme.get(_SCHEME_ID))
        _add_in_order(target, series, _SERIES_ID, _SCHEME)
        return str(series.get(_SERIES_ID))


def _name(style: Element) -> str:
    return (setting(style, "name") or "").lower()


def _untied(element: Element) -> Element:
    copy = deepcopy(element)
    for tie in list(copy.iter(*_TIES)):
        tie.getparent().remove(tie)
    return copy


def _add_in_order(numbering: Element, element: Element, id_name: str, earlier_kind: str) -> None:
    """With a new id, after the last of its kind. Word wants every scheme before the first series."""
    taken = {each.get(id_name) for each in numbering.iterchildren(element.tag)}
    element.set(id_name, next(key for key in map(str, count(len(taken) + 1)) if key not in taken))
    before = list(numbering.iterchildren(element.tag, earlier_kind))
    numbering.insert(numbering.index(before[-1]) + 1 if before else 0, element)
