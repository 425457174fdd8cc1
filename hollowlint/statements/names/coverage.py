"""Which entries of the deviation table each section of the manuscript touches on."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from hollowlint.language.likeness import root_of, stems
from hollowlint.language.tokens import tokenize
from hollowlint.model.deviations import DeviationTable, Entry, Home, Relation, Rename
from hollowlint.model.document import BlockKind
from hollowlint.model.mentions import Coverage
from hollowlint.statements.reading import Reading

_SHARED_WORDING = 0.4


class _Entries:
    """The entries that have a home chapter, by the words that they use."""

    def __init__(self, table: DeviationTable) -> None:
        homes = (fact for fact in table.facts if isinstance(fact, Home) and fact.relation is Relation.DEFINED_IN)
        housed = {home.evidence.entry for home in homes}
        entries = [fact for fact in table.facts if isinstance(fact, Entry) and fact.title in housed]
        self.needed = {entry.title: _SHARED_WORDING * len(entry.wording) for entry in entries}
        self._by_topic: dict[str, list[str]] = defaultdict(list)
        self._by_wording: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            for root in entry.topics:
                self._by_topic[root].append(entry.title)
            for root in entry.wording:
                self._by_wording[root].append(entry.title)
        renames = [fact for fact in reversed(table.facts) if isinstance(fact, Rename)]
        self._names = [(stems(tokenize(rename.old)), set(stems(tokenize(rename.new)))) for rename in renames]

    def touched_by(self, words: set[str]) -> set[str]:
        spoken = set(map(root_of, words))
        for old, new in self._names:  # an entry may still call a thing by its old name
            if new and new <= spoken:
                spoken.update(old)
        shared = Counter([title for root in self._by_wording.keys() & spoken for title in self._by_wording[root]])
        touched = {title for title, count in shared.items() if count >= self.needed[title]}
        return touched.union(*(self._by_topic[root] for root in self._by_topic.keys() & spoken))


def coverage(reading: Reading) -> Iterator[Coverage]:
    entries = reading.table.view(_Entries)
    if reading.is_table or not entries.needed:
        return
    sections: dict[int, set[str]] = defaultdict(set)
    for sentence in reading.sentences:
        is_heading = sentence.block.kind is BlockKind.HEADING
        sections[sentence.block_index if is_heading else max(sentence.block.section, 0)].update(sentence.words)
    for first_block, used in sections.items():
        if touched := entries.touched_by(used):
            yield Coverage(reading.evidence(first_block), tuple(sorted(touched)))
