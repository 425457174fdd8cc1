"""Headings in a Word file that uses no heading style: lines that were only made large, or bold chapter lines."""

from collections import Counter
from itertools import pairwise

from hollowlint.model.document import Style
from hollowlint.readers.plain import CHAPTER_LINE
from hollowlint.readers.word_markers import between, opens
from hollowlint.readers.word_text import PARAGRAPH, TABLE, WordText, find
from hollowlint.readers.word_xml import Element

_LONGEST = 80
_LARGER_BY = 4  # in half points, as Word counts sizes
_DEEPEST = 6


def unstyled_headings(word_text: WordText, markers: dict[Element, str]) -> dict[Element, int]:
    """The level of each: chapter lines first, and then by size. A generated region's styles are not the writer's."""
    styles = word_text.styles
    generated = {each for begin, end in pairwise(markers) if opens(markers[begin]) for each in between(begin, end)}
    blocks = (each for each in find(word_text.body, PARAGRAPH, TABLE) if each not in generated and each not in markers)
    body = [each for each in blocks if each.tag == PARAGRAPH]
    if any(map(styles.heading_level, body)):
        return {}
    characters: Counter[int] = Counter()
    lines = []
    for element in body:
        start, end, pieces, *_ = word_text.paragraphs[element]
        if shown := [piece for piece in pieces if piece.text.strip()]:
            size = min(styles.size_of(piece.run, element) for piece in shown)
            characters[size] += end - start
            words = word_text.text[start:end].strip()
            lines.append((element, shown, words, size, len(words) <= _LONGEST and bool(CHAPTER_LINE.fullmatch(words))))
    usual = max(characters, key=characters.__getitem__, default=0)
    ranks = {}
    # Chapter lines in a row are a table of contents.
    for (element, shown, words, size, is_chapter), (*_, chapter_follows) in pairwise(lines):
        if len(words) > _LONGEST or words[-1] in ".,;:!”" or (is_chapter and chapter_follows):
            continue
        if size >= usual + _LARGER_BY or (
            is_chapter and all(Style.STRONG in styles.look_of(piece.run).styles for piece in shown)
        ):
            ranks[element] = (is_chapter, size)
    order = sorted(set(ranks.values()), reverse=True)
    return {element: min(order.index(rank) + 1, _DEEPEST) for element, rank in ranks.items()}
