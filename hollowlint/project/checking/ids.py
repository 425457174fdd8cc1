"""Ids that follow a finding when its text moves or is rewrapped, and change when either side is reworded."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from hollowlint.model.findings import Finding
from hollowlint.model.outline import NO_OUTLINE
from hollowlint.model.source import Span
from hollowlint.output.report import Texts

_SENTENCE_END = re.compile(r"[.!?][*_\"'”’)\]]*\s")
_WORD = re.compile(r"<!--[^<>]*-->|&\w+;|([^\W_]+)")
_REACH = 600  # characters either side, so that a huge paragraph costs no more than a long one
_FEWEST_WORDS = 7  # a stat line or a table row says too little to be told from its like under other headings


def identified(findings: Iterable[Finding], texts: Texts) -> list[Finding]:
    """Findings that are alike word for word take -2, -3 and so on, in reading order."""
    wording = cache(lambda span: _wording(span, texts))
    seen: Counter[str] = Counter()
    result = []
    for finding in findings:
        sides = [wording(finding.span), *(wording(authority.span) for authority in finding.related[:1])]
        digest = hashlib.sha256("\n".join([finding.rule, *sides]).encode(errors="replace")).hexdigest()[:8]
        seen[digest] += 1
        result.append(replace(finding, id=digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"))
    return result


def shared_id(finding_id: str) -> str:
    """What findings that are alike word for word have in common."""
    return finding_id.partition("-")[0]


def sentence_around(span: Span, texts: Texts) -> Span:
    """The sentence that a span starts in, and as much more as the span covers."""
    text = texts.sources[span.path].text
    first, last = texts.outlines.get(span.path, NO_OUTLINE).block_at(span.start)
    first, last = max(first, span.start - _REACH), min(max(last, span.end), span.start + _REACH)
    start = max((stop.end() for stop in _SENTENCE_END.finditer(text, first, span.start)), default=first)
    stop = _SENTENCE_END.search(text, max(span.start, span.end - 1), last)
    return Span(span.path, start, stop.start() + 1 if stop else last)


def _wording(span: Span, texts: Texts) -> str:
    text, sentence = texts.sources[span.path].text, sentence_around(span, texts)
    parts = [_words(text[sentence.start : span.start]), _words(text[span.start : sentence.end])]
    if sum(map(len, parts)) < _FEWEST_WORDS:
        parts += map(_words, texts.outlines.get(span.path, NO_OUTLINE).headings_at(span.start)[-1:])
    return "|".join(map(" ".join, parts))


def _words(text: str) -> list[str]:
    return list(filter(None, _WORD.findall(unicodedata.normalize("NFC", text).casefold())))
