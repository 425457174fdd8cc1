"""Plain text: a paragraph on each line, unless the lines were wrapped."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from hollowlint.model.document import Document
from hollowlint.model.source import Source
from hollowlint.readers.builder import Builder
from hollowlint.readers.text import Line, Text

_BULLET = re.compile(r"(?P<indent>[ \t]*+)(?:[•◦▪‣●○■]\s*|[-*–]\s+|(?P<number>\d{1,3}[.)])\s+)(?=\S)")
CHAPTER_LINE = re.compile(r"(?i:chapter|appendix|part) [\w-]+(?:\s*[:.–—-]\s.{0,60}[^.,;:]| [A-Z][^.,;:]{0,60})?")
_TITLE = re.compile(r"(?:\d+(?:\.\d+)+\.? )?[^\W\d_a-z][^:=]{0,58}[^.,;:!”\"]")
_RULE = re.compile(r"([-=_*~])\1{2,}")
_SENTENCE_END = (".", "!", "?", ":", ".”", '."', ".)")
_SHORTEST_WRAP = 40


def read_plain(source: Source) -> Document:
    builder = Builder(source.path)
    lines = [(found.start(), found[0]) for found in re.finditer(r"^.*", source.text, re.M)]
    paragraphs = list(_unwrapped(lines))
    titles = _titles(paragraphs)
    for columns, group in groupby(paragraphs, _column_count):
        run = list(group)
        if columns > 1 and len(run) > 1:
            builder.close_lists()
            builder.table([_cells(*paragraph[0]) for paragraph in run])
            continue
        for (start, words), *rest in run:
            if start in titles:
                builder.close_lists()
                builder.heading(Text.of((start, words)), titles[start])
            elif bullet := _BULLET.match(words):
                text = Text.of((start + bullet.end(), words[bullet.end() :]), *rest)
                builder.item_at(text, len(bullet["indent"]), bool(bullet["number"]), label=bullet["number"] or "")
            elif not _RULE.fullmatch(words.strip()):
                builder.close_lists()
                builder.paragraph(Text.of((start, words), *rest))
    return builder.document(source)


def _unwrapped(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A line that stops in mid-sentence before a lower-case word shows that, and how wide, the file was wrapped."""
    widths = sorted(
        len(above)
        for (_, above), (_, below) in pairwise(lines)
        if len(above) >= _SHORTEST_WRAP and below.lstrip()[:1].islower() and _may_continue(above, below)
    )
    width = widths[len(widths) // 2] if widths else None
    paragraph: list[Line] = []
    for start, words in lines:
        above = paragraph[-1][1] if paragraph else ""
        first_word = words.split(None, 1)[:1]
        was_full = width and first_word and width - 5 <= len(above) + len(first_word[0]) and len(above) < width + 25
        if paragraph and not (was_full and _may_continue(above, words)):
            yield paragraph
            paragraph = []
        if first_word:
            paragraph.append((start, words))
    if paragraph:
        yield paragraph


def _may_continue(above: str, below: str) -> bool:
    if _BULLET.match(below) or _RULE.match(below) or "\t" in above.strip():
        return False
    return not above.rstrip().endswith(_SENTENCE_END) or not below.lstrip()[:1].isupper()


def _titles(paragraphs: Sequence[Sequence[Line]]) -> dict[int, int]:
    """The level of each heading, by where it starts.

    A short line above prose is a heading, except in a form, whose short lines are labels and come again and again.
    """
    texts = [" ".join(words.strip() for _, words in paragraph) for paragraph in paragraphs]
    short = Counter(text for text in texts if len(text) < 30 and not _RULE.fullmatch(text))
    is_form = any(count > 1 for count in short.values())
    titles = {}
    for paragraph, (text, below) in zip(paragraphs, pairwise([*texts, ""]), strict=True):
        if len(paragraph) > 1 or len(text) > 80 or "\t" in text or _RULE.fullmatch(text):
            continue
        start, words = paragraph[0]
        if _RULE.fullmatch(below) and below[0] in "=-" and abs(len(below) - len(text)) < 4:
            titles[start] = 1 if below[0] == "=" else 2
        elif CHAPTER_LINE.fullmatch(text) and (not is_form or paragraph is paragraphs[0]):
            titles[start] = 1
        elif not is_form and _TITLE.fullmatch(text) and len(words.split()) <= 8 and len(below) > 80:
            titles[start] = 2
    return titles


def _column_count(paragraph: Sequence[Line]) -> int:
    words = paragraph[0][1]
    return 1 if len(paragraph) > 1 or _BULLET.match(words) else words.strip().count("\t") + 1


def _cells(start: int, words: str) -> list[Text]:
    return [Text.of((start + found.start(1), found[1])) for found in re.finditer(r"(?:^\s*|\t)([^\t]*)", words)]
