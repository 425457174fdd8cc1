"""A book as packets, each a Markdown text that a reader needs nothing else to answer."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from string import Template

from hollowlint.model.sections import Purpose
from hollowlint.review.affinity import Affinity
from hollowlint.review.grouping import grouped
from hollowlint.review.passages import Passage, as_text
from hollowlint.symbols.table import SymbolTable

_REPEATS = 1.1  # the words that are read again, as a share of the book; with the instructions, under 2.5 books in all
_COMPANY = 12  # the same for a part of the book, whose company is not read otherwise
_TABLE_SHARE = 4  # the deviation table takes at most one part in this many of a packet
_SUSPECT = 2.0  # the gain of reading a place that may be stale beside the changed one; more than any likeness
_MOST_REMARKS = 6
_PURPOSES = {
    Purpose.SUMMARY: "seems to be a summary",
    Purpose.EXAMPLE: "seems to be an example",
    Purpose.VARIANT: "seems to be a variant",
    Purpose.HISTORY: "seems to be history",
}


@dataclass(frozen=True)
class Packet:
    id: str
    text: str
    passages: Sequence[Passage]

    @property
    def words(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True)
class Material:
    passages: Sequence[Passage]  # in reading order
    symbols: SymbolTable
    tables: Collection[str]  # the files that rule over the chapters
    remarks: Mapping[Passage, Sequence[str]]  # what the reader should know of a passage


def packets_of(material: Material, wanted: Mapping[Passage, Iterable[Passage]], most_words: int) -> list[Packet]:
    """Every wanted passage is in one at least, with those that it is mapped to and others on its subjects."""
    instructions = Template((files("hollowlint.review") / "templates" / "instructions.md").read_text(encoding="utf-8"))
    passages = material.passages
    sizes = [len(f"{_title(passage, material)} {_body(passage, material)}".split()) + 2 for passage in passages]
    place = {passage: index for index, passage in enumerate(passages)}
    indexes = {place[each]: [place[other] for other in wanted[each]] for each in passages if each in wanted}
    packets = {}
    for group in _groups(material, sizes, indexes, most_words - len(instructions.template.split())):
        held = [passages[index] for index in sorted(group)]
        excerpts = "\n\n".join(_excerpts(held, material))
        packet_id = sha256(f"{instructions.template}{excerpts}".encode(errors="replace")).hexdigest()[:8]
        packets[packet_id] = Packet(packet_id, f"{instructions.substitute(id=packet_id)}\n{excerpts}\n\n", held)
    return list(packets.values())


def _groups(
    material: Material, sizes: Sequence[int], wanted: Mapping[int, Sequence[int]], room: int
) -> Iterator[set[int]]:
    is_whole = len(wanted) == len(sizes)
    if is_whole and sum(sizes) <= room:
        yield from [set(wanted)] if wanted else []
        return
    affinity = Affinity(material.passages, material.symbols)
    entries = {index for index, passage in enumerate(material.passages) if passage.span.path in material.tables}
    reserve = min(sum(sizes[index] for index in entries), room // _TABLE_SHARE)
    ties = {index: affinity.ties(index, without=entries) for index in wanted if index not in entries}
    for index in ties:
        ties[index] |= {other: _SUSPECT for other in wanted[index] if other != index}
    owed = sum(sizes[index] for index in ties)
    suspects = sum(sizes[other] for others in wanted.values() for other in others)
    spare = min(int(sum(sizes) * (1 + _REPEATS)) - owed, max(owed * _COMPANY + suspects, room))
    likeness = {entry: affinity.likeness(entry) for entry in sorted(entries)}
    left = entries.intersection(wanted)
    for group in grouped(sizes, ties, room - reserve, spare):
        group |= set(_bearing_on(group, likeness, sizes, room - sum(sizes[index] for index in group)))
        left -= group if is_whole else set()  # a changed entry needs its own company, wherever else it is printed
        yield group
    company = max(sum(sizes[index] for index in left) * (1 if is_whole else _COMPANY), room // 2)
    yield from grouped(sizes, {index: affinity.ties(index) for index in sorted(left)}, room, company if left else 0)


def _bearing_on(
    group: Collection[int], likeness: Mapping[int, Mapping[int, float]], sizes: Sequence[int], room: int
) -> Iterator[int]:
    """The entries nearest to any one passage, for as long as there is room."""
    nearness = {entry: max(scores.get(index, 0) for index in group) for entry, scores in likeness.items()}
    for entry in sorted(filter(nearness.get, nearness), key=nearness.__getitem__, reverse=True):
        if sizes[entry] <= room:
            room -= sizes[entry]
            yield entry


def _excerpts(passages: Sequence[Passage], material: Material) -> Iterator[str]:
    for before, passage in zip([None, *passages], passages, strict=False):
        path = passage.span.path
        if not before or before.span.path != path:
            yield f"## File: {as_text(path)}" + " (the deviation table)" * (path in material.tables)
            before = None
        if not before or before.headings != passage.headings or passage.part == 1:
            yield _title(passage, material)
        if passage.part > 1 and not (before and (before.headings, before.part + 1) == (passage.headings, passage.part)):
            yield "[…]"
        yield from filter(None, [_body(passage, material)])


def _title(passage: Passage, material: Material) -> str:
    around = (section for section in material.symbols.tree.at(passage.span).upwards() if section.is_headed)
    purpose = next((_PURPOSES.get(section.purpose) for section in around), None)
    return f"### {' › '.join(passage.headings) or '(no heading)'}" + (f" ({purpose})" if purpose else "")


def _body(passage: Passage, material: Material) -> str:
    remarks = [f"[{as_text(remark)}]" for remark in material.remarks.get(passage, ())[:_MOST_REMARKS]]
    return "\n\n".join(filter(None, [passage.text, *remarks]))
