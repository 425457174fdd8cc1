"""The sentences worth comparing."""

from collections import Counter

from hollowlint.model.document import BlockKind
from hollowlint.model.sentence import Sentence
from hollowlint.statements.reading import Reading

_LONG_CATALOGUE = 30


def rules_text(reading: Reading) -> list[Sentence]:
    """All but headings and long catalogues, where every spell or monster is an exception to something."""
    blocks = reading.document.blocks
    headings = {index: block.section for index, block in enumerate(blocks) if block.kind is BlockKind.HEADING}
    children = Counter(headings.values())
    listed: set[int] = set()
    for index, parent in () if reading.is_table else headings.items():
        if parent in listed or (parent >= 0 and children[parent] >= _LONG_CATALOGUE):
            listed.add(index)
    return [one for one in reading.sentences if one.block.section not in listed and one.block_index not in headings]
