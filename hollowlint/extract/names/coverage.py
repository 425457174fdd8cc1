"""Which entries of the deviation table each section of the manuscript touches on."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from hollowlint.extract.reading import Reading
from hollowlint.language.likeness import root_of, stems
from hollowlint.language.tokens import tokenize
from hollowlint.model.deviations import Entry, Home, Relation, Rename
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
        sections[sentence.block_index if is_heading else max(sentence.block.section, 0)].update(sentence.words)
    by_topic, by_wording = defaultdict(list), defaultdict(list)
    for entry in entries:
        for root in entry.topics:
            by_topic[root].append(entry.title)
        for root in entry.wording:
            by_wording[root].append(entry.title)
    needed = {entry.title: _SHARED_WORDING * len(entry.wording) for entry in entries}
    renames = [fact for fact in reversed(facts) if isinstance(fact, Rename)]
    names = [(stems(tokenize(rename.old)), set(stems(tokenize(rename.new)))) for rename in renames]
    for first_block, used in sections.items():
        spoken = set(map(root_of, used))
        for old, new in names:  # an entry may still call a thing by its old name
            spoken.update(old if new and new <= spoken else ())
        shared = Counter(title for root in spoken for title in by_wording.get(root, ()))
        touched = {title for title, count in shared.items() if count >= needed[title]}
        touched.update(title for root in spoken for title in by_topic.get(root, ()))
        if touched:
            yield Coverage(reading.evidence(first_block), tuple(sorted(touched)))
