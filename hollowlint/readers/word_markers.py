"""The paragraphs that mark a generated region of a Word file."""

import re
from itertools import takewhile

from docx.oxml.ns import qn

from hollowlint.readers.word_text import RUN, TEXT, WordText, find
from hollowlint.readers.word_xml import Element

_MARKER = re.compile(r"hollowlint:(?:begin|end)\b.{0,40}")
_HYPHEN = qn("w:noBreakHyphen")


def region_markers(word_text: WordText) -> dict[Element, str]:
    """The words of each, in lower case, since AutoCorrect gives a paragraph a capital."""
    markers = {}
    for element, (start, end, *_) in word_text.paragraphs.items():
        words = word_text.text[start:end] or typed_text(element)  # a writer may hide them, so that they do not print
        if ":" in words and _MARKER.fullmatch(words := " ".join(words.lower().split())):
            markers[element] = words
    return markers


def opens(marker: str) -> bool:
    return marker.startswith("hollowlint:begin")


def between(begin: Element, end: Element) -> list[Element]:
    """Nothing, unless the two stand side by side."""
    is_beside = begin.getparent() is end.getparent()
    return list(takewhile(lambda each: each is not end, begin.itersiblings())) if is_beside else []


def typed_text(paragraph: Element) -> str:
    """A paragraph's text, hidden or not."""
    children = (child for run in find(paragraph, RUN) for child in run.iterchildren(TEXT, _HYPHEN))
    return "".join("-" if child.tag == _HYPHEN else child.text or "" for child in children)
