"""Where a name is part of an address, which would lead nowhere if the name were changed."""

import re

from hollowlint.model.document import Document
from hollowlint.model.sentence import Sentence
from hollowlint.model.span_set import SpanSet

_LONGEST_ADDRESS = 300
_ADDRESS = re.compile(
    r"://|\w\\\w|:\\|^[(\"“]?(?:~|\.\.?)?/\w|\bwww\.|\w@\w+\.\w|\w\.(?:md|txt|docx|csv|xlsx|html?|pdf|png|jpe?g|gif|svg|webp|json|zip|com|org|net|io)\b"
)
_LABEL_AS_TARGET = re.compile(r"\[\[[^|]*\]\]|\[[^\[\]]*\](?:\[\])?")


def is_in_address(sentence: Sentence, start: int, end: int) -> bool:
    """A web or mail address, or a file's name or path."""
    text, left, right = sentence.block.text, sentence.tokens[start].start, sentence.tokens[end - 1].end
    before = text[max(left - _LONGEST_ADDRESS, 0) : left + 1].split()[-1]
    after = text[right - 1 : right + _LONGEST_ADDRESS].split()[0]
    return bool(_ADDRESS.search(before) or _ADDRESS.search(after))


def labels_as_targets(document: Document) -> SpanSet:
    """The links whose words also say where they lead: [[Vigour]], or [Vigour] with its address given elsewhere."""
    spans = (link.span for link in document.links)
    return SpanSet(span for span in spans if _LABEL_AS_TARGET.fullmatch(document.source.text, span.start, span.end))
