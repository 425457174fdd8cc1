"""What Word's styles and automatic numbers mean for a paragraph or a run."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from docx.document import Document as WordFile
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from hollowlint.model.document import Style
from hollowlint.readers.word_xml import VALUE, Element, descend, is_on, related_part, setting, whole_number

_HEADING = re.compile(r"heading ([1-9])|title")
_LIST_STYLE = re.compile(r"list (bullet|number)(?: ([2-9]))?")
_QUOTE = re.compile(r"quot|block text|sidebar|callout|read.?aloud|boxed")
_CODE = re.compile(r"\bcode\b|preformatted|verbatim|source text")
_SWITCHES = {
    qn("w:b"): Style.STRONG,
    qn("w:i"): Style.EMPHASIS,
    qn("w:strike"): Style.STRIKE,
    qn("w:dstrike"): Style.STRIKE,
}
_RUN_PROPERTIES, _RUN_STYLE, _ALIGNMENT = qn("w:rPr"), qn("w:rStyle"), qn("w:vertAlign")
_HIDDEN = qn("w:vanish")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_LEVELS = 9
_DEFAULT_SIZE = 20


class Number(NamedTuple):
    depth: int
    ordered: bool
    label: str = ""  # as Word shows it, such as "Chapter 3"
    restarts: bool = False


class Role(NamedTuple):
    heading: int = 0
    number: Number | None = None
    box: str = ""  # the name of a style for quotations or sidebars
    code: bool = False
    contents: bool = False
    drop_cap: bool = False


class Look(NamedTuple):
    styles: tuple[Style, ...] = ()
    raised: bool = False


class Styles:
    def __init__(self, file: WordFile) -> None:
        styles = list(related_part(file, RELATIONSHIP_TYPE.STYLES))
        self._styles = {style.get(qn("w:styleId")): style for style in styles}
        defaults = (style for style in styles if style.get(qn("w:default")) in ("1", "true", "on"))
        self._defaults = {style.get(qn("w:type")): style.get(qn("w:styleId")) for style in defaults}
        sizes = (setting(each, "rPrDefault", "rPr", "sz") for each in styles if each.tag == qn("w:docDefaults"))
        self._size = whole_number(next(sizes, None), _DEFAULT_SIZE)
        self._hiding = {key for key in self._styles if self._style_hides(key)}
        numbering = list(related_part(file, RELATIONSHIP_TYPE.NUMBERING))
        self._series = {each.get(qn("w:numId")): each for each in numbering if each.tag == qn("w:num")}
        self._schemes = {each.get(qn("w:abstractNumId")): each for each in numbering if each.tag == qn("w:abstractNum")}
        self._by_list_style = {setting(each, "styleLink"): each for each in self._schemes.values()}
        self._counters: dict[Element, list[int | None]] = {}
        self._used: set[tuple[str, int]] = set()
        self._chains: dict[str | None, list[tuple[str, Element]]] = {}

    def hides(self, properties: Element | None, paragraph: Element) -> bool:
        """Whether a run, or a paragraph's mark, with these properties is hidden text."""
        direct = None if properties is None else next(properties.iterchildren(_HIDDEN), None)
        if direct is not None or not self._hiding:
            return is_on(direct)
        table = next(paragraph.iterancestors(qn("w:tbl")), None)
        in_use = [
            setting(properties, "rStyle"),
            setting(paragraph, "pPr", "pStyle") or self._defaults.get("paragraph"),
            setting(table, "tblPr", "tblStyle"),
        ]
        return any(key and key in self._hiding for key in in_use)

    def _style_hides(self, style_id: str | None) -> bool:
        switches = (descend(style, "rPr", "vanish") for _, style in self._ancestors(style_id))
        return is_on(next((switch for switch in switches if switch is not None), None))

    def role_of(self, paragraph: Element) -> Role:
        """Call it once for each paragraph that is shown, in order, since it counts the automatic numbers."""
        chain = self._chain(setting(paragraph, "pPr", "pStyle"))
        names = [name for name, _ in chain]
        holders = [paragraph, *(style for _, style in chain)]

        def inherited(*path: str) -> str | None:
            return next((found for holder in holders if (found := setting(holder, "pPr", *path)) is not None), None)

        if any(name.startswith(("toc ", "contents ")) for name in names):
            return Role(contents=True)
        frames = (descend(holder, "pPr", "framePr") for holder in holders)
        if any(frame is not None and frame.get(qn("w:dropCap"), "none") != "none" for frame in frames):
            return Role(drop_cap=True)
        number = self._count(inherited("numPr", "numId") or "", whole_number(inherited("numPr", "ilvl"), 0))
        if names and (listed := _LIST_STYLE.fullmatch(names[0])):
            number = number or Number(1, listed[1] == "number")
            number = number._replace(depth=max(number.depth, int(listed[2] or 1)))
        return Role(
            heading=self.heading_level(paragraph),
            number=number,
            box=next((name for name in names if _QUOTE.search(name)), ""),
            code=any(map(_CODE.search, names)),
        )

    def heading_level(self, paragraph: Element) -> int:
        """0 if neither its style nor its outline level makes it a heading."""
        chain = self._chain(setting(paragraph, "pPr", "pStyle"))
        levels = (setting(holder, "pPr", "outlineLvl") for holder in (paragraph, *(style for _, style in chain)))
        if (outline := whole_number(next(filter(None, levels), None), _LEVELS)) < _LEVELS:
            return outline + 1
        names = [name for name, _ in chain]
        named = (int(found[1] or 1) for name in names if (found := _HEADING.fullmatch(name)))
        return 0 if "subtitle" in names else next(named, 0)

    def size_of(self, run: Element, paragraph: Element) -> int:
        """In half points."""
        named = setting(run, "rPr", "rStyle"), setting(paragraph, "pPr", "pStyle") or self._defaults.get("paragraph")
        holders = (run, *(style for key in named for _, style in self._chain(key)))
        return whole_number(next(filter(None, (setting(each, "rPr", "sz") for each in holders)), None), self._size)

    def look_of(self, run: Element) -> Look:
        properties = run[0]
        if properties.tag != _RUN_PROPERTIES:
            return Look()
        named = next(properties.iterchildren(_RUN_STYLE), None)
        chain = self._chain(named.get(VALUE)) if named is not None else []
        switches = {Style.CODE: any(_CODE.search(name) for name, _ in chain)}
        raised = False
        for layer in (*(style.find(_RUN_PROPERTIES) for _, style in reversed(chain)), properties):
            for child in () if layer is None else layer:
                if child.tag in _SWITCHES:
                    switches[_SWITCHES[child.tag]] = is_on(child)
                elif child.tag == _ALIGNMENT:
                    raised = child.get(VALUE) == "superscript"
        return Look(tuple(style for style, on in switches.items() if on), raised)

    def _chain(self, style_id: str | None) -> list[tuple[str, Element]]:
        """A style and those it is based on, each with its name in lower case."""
        if style_id not in self._chains:
            self._chains[style_id] = list(self._ancestors(style_id))
        return self._chains[style_id]

    def _ancestors(self, style_id: str | None) -> Iterator[tuple[str, Element]]:
        seen = set()
        while style_id and style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            style = self._styles[style_id]
            yield (setting(style, "name") or style_id).lower(), style
            style_id = setting(style, "basedOn")

    def _count(self, series: str, level: int) -> Number | None:
        own = self._level(series, level) if level < _LEVELS else None
        pattern, form = setting(own, "lvlText") or "", setting(own, "numFmt")
        if own is None or form == "none" or (pattern and not pattern.strip()):  # a blank bullet continues an item
            return None
        if form == "bullet":
            return Number(level + 1, ordered=False)
        # Series that share a scheme share its count. One may restart it, the first time that it is used.
        counters = self._counters.setdefault(self._scheme(series), [None] * _LEVELS)
        last = None if (series, level) not in self._used and self._restart(series, level) else counters[level]
        self._used.add((series, level))
        counters[level:] = [self._first(series, level) if last is None else last + 1] + [None] * (_LEVELS - level - 1)

        def shown(place: re.Match[str]) -> str:
            index = int(place[1]) - 1
            count = counters[index]
            count = self._first(series, index) if count is None else count
            return _formatted(count, setting(self._level(series, index), "numFmt") or "")

        return Number(level + 1, ordered=True, label=re.sub(r"%([1-9])", shown, pattern), restarts=last is None)

    def _scheme(self, series: str) -> Element | None:
        """A scheme that only names a list style stands for the one that defines it."""
        scheme = self._schemes.get(setting(self._series.get(series), "abstractNumId") or "")
        style = setting(scheme, "numStyleLink")
        return self._by_list_style.get(style) if style else scheme

    def _level(self, series: str, level: int) -> Element | None:
        own = descend(self._override(series, level), "lvl")
        return _at_level(self._scheme(series), "w:lvl", level) if own is None else own

    def _override(self, series: str, level: int) -> Element | None:
        return _at_level(self._series.get(series), "w:lvlOverride", level)

    def _restart(self, series: str, level: int) -> str | None:
        return setting(self._override(series, level), "startOverride")

    def _first(self, series: str, level: int) -> int:
        return whole_number(self._restart(series, level) or setting(self._level(series, level), "start"), 1)


def _at_level(parent: Element | None, tag: str, level: int) -> Element | None:
    return None if parent is None else parent.find(f"{qn(tag)}[@{qn('w:ilvl')}='{level}']")


def _formatted(count: int, form: str) -> str:
    if form.endswith("Letter"):
        text = ascii_lowercase[(count - 1) % 26]
    elif form.endswith("Roman") and count < 100:
        text = _ROMAN[count // 10].translate(str.maketrans("ivx", "xlc")) + _ROMAN[count % 10]
    else:
        text = f"{count:02}" if form == "decimalZero" else str(count)
    return text.upper() if form.startswith("upper") else text
