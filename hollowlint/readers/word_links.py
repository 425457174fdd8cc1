"""The links in a Word paragraph. One is stored either as an element or as a field, which LibreOffice prefers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from docx.oxml.ns import qn

from hollowlint.readers.word_text import PARAGRAPH, Piece
from hollowlint.readers.word_xml import Element

_LINK, _SIMPLE_FIELD, _FIELD_MARK, _INSTRUCTION = map(qn, ["w:hyperlink", "w:fldSimple", "w:fldChar", "w:instrText"])
_HYPERLINK = re.compile(r'\s*HYPERLINK\b\s*(?:"([^"]*)")?(?:.*?\\l\s*"([^"]*)")?', re.IGNORECASE)


@dataclass(eq=False)
class _Field:
    instruction: str = ""
    is_shown: bool = False  # its result has begun


def links_of(pieces: Sequence[Piece], addresses: Mapping[str, str]) -> Iterator[tuple[object, str] | None]:
    """For each piece, what makes it part of a link, and the target. That is empty where it cannot be told."""
    fields: list[_Field] = []
    for piece in pieces:
        tag = piece.element.tag
        if tag == _FIELD_MARK:
            kind = piece.element.get(qn("w:fldCharType"))
            if kind == "begin":
                fields.append(_Field())
            elif fields and kind == "separate":
                fields[-1].is_shown = True
            else:
                del fields[-1:]
        elif tag == _INSTRUCTION and fields:
            fields[-1].instruction += piece.element.text or ""
        if fields and fields[-1].is_shown and (target := _field_target(fields[-1].instruction)) is not None:
            yield fields[-1], target
        else:
            yield _enclosing_link(piece.run, addresses)


def _enclosing_link(run: Element, addresses: Mapping[str, str]) -> tuple[object, str] | None:
    holder = run.getparent()
    if holder.tag != PARAGRAPH:  # a tracked change may stand between
        holder = next(run.iterancestors(_LINK, _SIMPLE_FIELD, PARAGRAPH))
    if holder.tag == _LINK:
        key = holder.get(qn("r:id"))
        return holder, "" if key and key not in addresses else _target(addresses.get(key), holder.get(qn("w:anchor")))
    target = _field_target(holder.get(qn("w:instr"), "")) if holder.tag == _SIMPLE_FIELD else None
    return None if target is None else (holder, target)


def _field_target(instruction: str) -> str | None:
    found = _HYPERLINK.match(instruction[:4000])
    return _target(*found.groups()) if found else None


def _target(address: str | None, anchor: str | None) -> str:
    return (address or "") + (f"#{anchor}" if anchor and anchor != "_top" else "")
