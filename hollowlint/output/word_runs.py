"""Cuts a Word paragraph's runs, since a comment or a tracked change covers whole runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count, pairwise

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from hollowlint.readers.word_text import RUN_PROPERTIES, TEXT, Piece
from hollowlint.readers.word_xml import AUTHOR, ID, Element, descend


def split_runs(pieces: Sequence[Piece], edges: Sequence[int]) -> None:
    """Makes a run begin at each edge. The edges are in order, and the pieces are out of date afterwards."""
    for piece in reversed(pieces):  # from the end, so that a piece stays in the run it names
        inside = edges[bisect_right(edges, piece.start) : bisect_left(edges, piece.end)]
        if piece.element.tag == TEXT and inside:
            for part in _split_text(piece, inside):
                _begin_run_at(part)
        if piece.text and bisect_left(edges, piece.start) != bisect_right(edges, piece.start):
            _begin_run_at(piece.element)


def own_run(child: Element) -> Element:
    """Gives a child of a run a run to itself."""
    if (following := child.getnext()) is not None:
        _begin_run_at(following)
    _begin_run_at(child)
    return child.getparent()


def text_element(text: str) -> Element:
    return _holding(OxmlElement("w:t"), text)


def number_changes(roots: Sequence[Element]) -> None:
    """Gives an id of its own to each tracked change that was made or cut in two."""
    elements = [element for root in roots for element in root.iter("{*}*")]
    taken = {element.get(ID) for element in elements}
    free = (key for key in map(str, count(1)) if key not in taken)
    for element in elements:
        if element.get(AUTHOR) is not None and element.get(ID) is None:
            element.set(ID, next(free))


def _holding(element: Element, text: str) -> Element:
    element.text = text
    element.set(qn("xml:space"), "preserve")
    return element


def _split_text(piece: Piece, edges: Iterable[int]) -> list[Element]:
    """Returns the new elements, last first."""
    text = piece.element.text  # as it is stored, which in a symbol font is not as it is read
    first, *rest = pairwise([0, *(edge - piece.start for edge in edges), len(text)])
    _holding(piece.element, text[: first[1]])
    parts = [text_element(text[start:end]) for start, end in reversed(rest)]
    for part in parts:
        piece.element.addnext(part)
    return parts


def _begin_run_at(child: Element) -> None:
    run = child.getparent()
    properties = run.findall(RUN_PROPERTIES)
    if run.index(child) > len(properties):
        rest = OxmlElement("w:r")
        rest.extend([*map(deepcopy, properties), child, *child.itersiblings()])
        if (change := descend(rest, "rPr", "rPrChange")) is not None:
            change.attrib.pop(ID, None)
        run.addnext(rest)
