"""Chooses the passages of each packet, so that as many ties as the budget allows lie within one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from math import sqrt

_UNREAD_FIRST = 2  # a passage that must be read anyway costs nothing more, so its ties count double


def grouped(sizes: Sequence[int], ties: Mapping[int, Mapping[int, float]], room: int, spare: int) -> Iterator[set[int]]:
    """`ties` has each passage that must be read, with what is gained by reading another beside it.

    A group holds `room` words. Repeats, and passages that need not be read, take up `spare` words in all.
    """
    packer = _Packer(sizes, ties, spare)
    while packer.unread:
        yield packer.group(room)
    while packer.spare >= room // 2 and any(packer.apart.values()):
        if len(group := packer.group(room)) < 2:
            return
        yield group


class _Packer:
    def __init__(self, sizes: Sequence[int], ties: Mapping[int, Mapping[int, float]], spare: int) -> None:
        self._sizes, self.spare, self.unread = sizes, spare, set(ties)
        self.apart: dict[int, dict[int, float]] = defaultdict(dict)  # the ties that no group holds yet
        for index, others in ties.items():
            for other, gain in others.items():
                self.apart[index][other] = self.apart[other][index] = gain + self.apart[index].get(other, 0)

    def group(self, room: int) -> set[int]:
        """Grows from a seed by the passage that has most to gain from those that are in."""
        group: set[int] = set()
        gains: dict[int, float] = defaultdict(float)
        best: list[tuple[float, int]] = []
        seeds = iter(sorted(self.unread) or self._most_apart())
        while (index := heappop(best)[1] if best else next(seeds, None)) is not None:
            size, is_owed = self._sizes[index], index in self.unread
            if index in group or (group and size > room) or (not is_owed and size > self.spare):
                continue
            group.add(index)
            self.unread.discard(index)
            room, self.spare = room - size, self.spare - (0 if is_owed else size)
            for other, gain in self.apart[index].items():
                gains[other] += gain * (_UNREAD_FIRST if other in self.unread else 1)
                heappush(best, (-gains[other] / sqrt(self._sizes[other]), other))
        for index in group:
            self.apart[index] = {other: gain for other, gain in self.apart[index].items() if other not in group}
        return group

    def _most_apart(self) -> list[int]:
        return sorted(filter(self.apart.get, self.apart), key=lambda index: -sum(self.apart[index].values()))
