"""Spreads the work on a large book's files over the cores."""

import pickle
import signal
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from hollowlint.project.stages import Desk

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done

BYTES_PER_PROCESS = 150_000  # less work than this does not repay a process's start
_COST_OF_A_FILE = 500  # in bytes of text


class Crew:
    """A file stays with the process that first read it. This process takes a share too."""

    def __init__(self, processes: int, progress: Progress | None) -> None:
        self._most = processes
        self._progress = progress
        self._desk = Desk()
        self._helpers: list[Connection] = []
        self._owners: dict[str, int] = {}

    def run(self, label: str, stage: Callable[..., T], files: Mapping[str, bytes], *shared: object) -> dict[str, T]:
        """Calls `stage(desk, path, data, *shared)` for each file."""
        mine, *others = self._shares(files)
        busy = [(helper, share) for helper, share in zip(self._helpers, others, strict=True) if share]
        for helper, share in busy:
            helper.send((stage, share, shared))
        results = {}
        done, total = 0, sum(map(len, mine.values())) or 1
        for path, data in mine.items():
            if self._progress:
                self._progress(label, done / total)
            results[path] = stage(self._desk, path, data, *shared)
            done += len(data)
        for helper, _ in busy:
            if isinstance(answer := helper.recv(), Exception):
                raise answer
            results |= {path: pickle.loads(result) for path, result in answer.items()}
        return results

    def close(self) -> None:
        for helper in self._helpers:
            helper.close()

    def _shares(self, files: Mapping[str, bytes]) -> list[dict[str, bytes]]:
        wanted = min(self._most, len(files), sum(map(len, files.values())) // BYTES_PER_PROCESS)
        while len(self._helpers) + 1 < wanted:
            self._helpers.append(_start_helper())
        shares: list[dict[str, bytes]] = [{} for _ in range(len(self._helpers) + 1)]
        loads = [0] * len(shares)
        for path in sorted(files, key=lambda path: (path not in self._owners, -len(files[path]))):
            owner = self._owners.setdefault(path, loads.index(min(loads)))
            shares[owner][path] = files[path]
            loads[owner] += len(files[path]) + _COST_OF_A_FILE
        return shares


def _start_helper() -> "Connection":
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=_serve, args=(theirs, ours), daemon=True).start()
    theirs.close()
    return ours


def _serve(connection: "Connection", far_end: "Connection") -> None:
    """Ends when the main process closes its end of the pipe, or dies."""
    far_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    desk = Desk()
    with suppress(EOFError, OSError):
        while True:
            stage, files, shared = connection.recv()
            try:
                # Pickled one by one, so that this process never holds its share of the facts as objects.
                answer: Any = {path: pickle.dumps(stage(desk, path, data, *shared)) for path, data in files.items()}
            except Exception as error:
                answer = error
            connection.send(answer)
