"""Stores a book's snapshot whole now and then, and in between only the records that differ from that."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hollowlint.project.compiling.cache import CacheFile
from hollowlint.project.compiling.snapshot import EMPTY, Record, Snapshot

_MOST_CHANGED = 0.4  # of the book's text


class _Whole(NamedTuple):
    mark: bytes
    snapshot: Snapshot


class _Changes(NamedTuple):
    since: bytes  # the mark of the whole, which another run may have replaced
    snapshot: Snapshot  # with only the records that differ
    unchanged: frozenset[str]


_NONE = _Whole(b"", EMPTY)


class SnapshotFile:
    def __init__(self, root: Path, *purpose: object) -> None:
        self._whole_file = CacheFile[_Whole](root, *purpose)
        self._changes_file = CacheFile[_Changes](root, *purpose, "changes")
        self._whole = self._whole_file.load() or _NONE

    def load(self) -> Snapshot:
        (mark, whole), changes = self._whole, self._changes_file.load()
        if not changes or changes.since != mark:
            return whole
        unchanged = {path: whole.records[path] for path in changes.unchanged}
        return changes.snapshot._replace(records=unchanged | changes.snapshot.records)

    def remember(self, snapshot: Snapshot) -> None:
        """For this process alone."""
        self._changes_file.remember(self._changes(snapshot))

    def store(self, snapshot: Snapshot) -> None:
        changes = self._changes(snapshot)
        if changes.unchanged and _size(changes.snapshot.records) <= _MOST_CHANGED * _size(snapshot.records):
            self._changes_file.store(changes)
        else:
            self._whole = _Whole(os.urandom(16), snapshot)
            self._whole_file.remember(self._whole)
            self._whole_file.store(self._whole)
        self.remember(snapshot)

    def _changes(self, snapshot: Snapshot) -> _Changes:
        mark, whole = self._whole
        records = {path: record for path, record in snapshot.records.items() if record != whole.records.get(path)}
        return _Changes(mark, snapshot._replace(records=records), frozenset(snapshot.records.keys() - records.keys()))


def _size(records: Mapping[str, Record]) -> int:
    return sum(len(record.extract.wording) for record in records.values())
