"""The little of a document's structure that findings need once it has been read."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hollowlint.model.document import BlockKind, Document


class Outline(NamedTuple):
    starts: Sequence[int]  # of each paragraph, heading, list item or table row, ascending
    ends: Sequence[int]
    sections: Sequence[tuple[int, tuple[str, ...]]]  # where each heading starts, and its trail, outermost first
    # Where blocks stand that belong under another heading than the one before them, as Word's footnotes do.
    displaced: Mapping[int, tuple[str, ...]] = {}

    @classmethod
    def of(cls, document: Document) -> "Outline":
        extents: list[tuple[int, int]] = []
        sections = []
        for block in document.blocks:
            start, end = block.runs[0].start, block.runs[-1].end
            if block.kind is BlockKind.CELL and block.column > 0:
                row_start, row_end = extents.pop()
                start, end = min(start, row_start), max(end, row_end)
            elif block.kind is BlockKind.HEADING:
                sections.append((start, (*document.headings(block), block.text)))
            extents.append((start, end))
        extents.sort()
        outline = cls([start for start, _ in extents], [end for _, end in extents], sorted(sections))
        last = outline.sections[-1] if sections else (0, ())
        late = (block for block in document.blocks if block.runs[0].start > last[0])
        trails = ((block.runs[0].start, document.headings(block)) for block in late)
        return outline._replace(displaced={start: trail for start, trail in trails if trail != last[1]})

    def block_at(self, offset: int) -> tuple[int, int]:
        """The extent of the block around an offset; empty between blocks."""
        index = bisect_right(self.starts, offset) - 1
        inside = index >= 0 and offset <= self.ends[index]
        return (self.starts[index], self.ends[index]) if inside else (offset, offset)

    def headings_at(self, offset: int) -> tuple[str, ...]:
        index = bisect_right(self.sections, offset, key=lambda section: section[0]) - 1
        return self.sections[index][1] if index >= 0 else ()

    def shown_under(self, offset: int) -> tuple[str, ...]:
        """The headings that a reader finds the text under."""
        return self.displaced.get(self.block_at(offset)[0], self.headings_at(offset))


NO_OUTLINE = Outline((), (), ())
