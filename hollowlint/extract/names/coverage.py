"""Which entries of the deviation table each section of the manuscript touches on."""

from collections import defaultdict
from collections.abc import Iterator

from hollowlint.extract.reading import Reading
from hollowlint.language.likeness import stems
from hollowlint.model.deviations import Entry, Home, Relation
from hollowlint.model.document import BlockKind
from hollowlint.model.mentions import Coverage

_SHARED_WORDING = 0.4


def coverage(reading: Reading) -> Iterator[Coverage]:
    facts = reading.table.facts
    housed = {fact.evidence.entry for fact in facts if isinstance(fact, Home) and fact.relation is Relation.DEFINED_IN}
    entries = [fact for fact in facts if isinstance(fact, Entry) and fact.title in housed]
    if reading.is_table or not entries:
        return
    sections: dict[int, set[str]] = defaultdict(set)
    for sentence in reading.sentences:
        is_heading = sentence.block.kind is BlockKind.HEADING
        sections[sentence.block_index if is_heading else max(sentence.block.section, 0)].update(stems(sentence.tokens))
    for first_block, spoken in sections.items():
        if touched := tuple(entry.title for entry in entries if _touches(spoken, entry)):
            yield Coverage(reading.evidence(first_block), touched)


def _touches(spoken: set[str], entry: Entry) -> bool:
    if not spoken.isdisjoint(entry.topics):
        return True
    return len(spoken.intersection(entry.wording)) >= _SHARED_WORDING * len(entry.wording)
