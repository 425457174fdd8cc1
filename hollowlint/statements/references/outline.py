"""The headings, captions and run-in headings of a file."""

from collections.abc import Iterator
from itertools import pairwise

from hollowlint.model.document import Block, BlockKind, Document
from hollowlint.model.facts import Evidence, Origin, Stance
from hollowlint.model.references import Division, Outline, Target
from hollowlint.model.source import Span
from hollowlint.sections.labels import label_of
from hollowlint.sections.leads import lead_end
from hollowlint.statements.reading import Reading

_ADDRESS_FIELDS = ("permalink", "redirect_from", "aliases", "alias", "slug")
_LONGEST_CAPTION = 80


def outline(reading: Reading) -> Iterator[Outline]:
    document = reading.document
    start = Span(document.path, 0, 0)
    yield Outline(
        Evidence(start, start, Stance.RULE, Origin.DEFINITION, (), "", ""),
        tuple(target for index in range(len(document.blocks)) if (target := target_at(document, index))),
        _tabled(document),
        tuple(block.text for block in document.blocks if block.kind is BlockKind.HEADING),
        document.anchors,
        tuple(address for field in _ADDRESS_FIELDS for address in document.front_matter.get(field, ())),
        bool(document.tables),
    )


def _tabled(document: Document) -> tuple[Span, ...]:
    blocks = document.blocks
    sections = {block.section for block in blocks if block.kind not in (BlockKind.HEADING, BlockKind.PARAGRAPH)}
    headings = [index for index, block in enumerate(blocks) if block.kind is BlockKind.HEADING]
    for index in reversed(headings):
        if index in sections and blocks[index].section >= 0:
            sections.add(blocks[index].section)
    starts = [0, *(blocks[index].runs[0].start for index in headings), len(document.source.text)]
    stretches = zip([-1, *headings], pairwise(starts), strict=True)
    return tuple(Span(document.path, start, end) for index, (start, end) in stretches if index in sections)


def target_at(document: Document, index: int) -> Target | None:
    block = document.blocks[index]
    if block.kind is BlockKind.CELL and (block.row or block.column):  # row keys and column headers are terms
        return None
    end = len(block.text) if block.kind is BlockKind.HEADING or _is_caption(document, index) else lead_end(block)
    label = label_of(block.text[:_LONGEST_CAPTION]) if "." in block.text[1:12] else None
    if label and label.noun in ("", "section") and "." in label.number:  # a numbered paragraph
        end = end or len(block.text[:_LONGEST_CAPTION]) - len(label.title)
    if not end:
        return None
    text, run_in = block.text[:end].strip(" .:"), end < len(block.text) or block.kind is BlockKind.CELL
    label = label_of(text)
    if not label:
        return Target(block.span(0, end), text, Division.SECTION, "", run_in)
    division = Division(label.noun or Division.SECTION)
    # "**Chapter 2: Magic**" in a list of contents points at a chapter and is not one.
    if division in (Division.CHAPTER, Division.APPENDIX) and block.kind is not BlockKind.HEADING:
        return None
    return Target(block.span(0, end), label.title, division, label.number, run_in)


def _is_caption(document: Document, index: int) -> bool:
    """A short line beside a table, or one that opens "Table 3:"."""
    block = document.blocks[index]
    if block.kind is BlockKind.CELL:
        return block.row == 0 and (label := label_of(block.text)) is not None and label.noun == "table"
    if block.kind is not BlockKind.PARAGRAPH or len(block.text) > _LONGEST_CAPTION:
        return False
    label = label_of(block.text) if block.text[:1] in "TtFf" else None
    if label and label.noun in ("table", "figure"):
        return not label.title[:1].islower() or not block.text.endswith((".", ":"))
    return not block.text.endswith((".", ":")) and any(map(_is_cell, document.blocks[max(index - 1, 0) : index + 2]))


def _is_cell(block: Block) -> bool:
    return block.kind is BlockKind.CELL
