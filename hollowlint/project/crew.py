"""Spreads the work on a large book over the cores."""

import pickle
import signal
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from hollowlint.project.stages import Desk

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
U = TypeVar("U")
Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done

BYTES_PER_PROCESS = 150_000  # less work than this does not repay a process's start
_COST_OF_A_FILE = 500  # in bytes of text
CAN_FORK = sys.platform == "linux"  # Windows cannot, and on macOS it is unsafe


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
            results |= {path: pickle.loads(result) for path, result in _received(helper).items()}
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


def side_by_side(here: Callable[[], T], there: Callable[[], U]) -> tuple[T, U]:
    """`there` runs in a fork, which sees all that this process holds without its being sent. Needs `CAN_FORK`."""
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("fork").Process(target=_answer, args=(there, theirs, ours), daemon=True).start()
    theirs.close()
    with ours:
        return here(), _received(ours)


def _answer(work: Callable[[], object], connection: "Connection", far_end: "Connection") -> None:
    _detach(far_end)
    with suppress(OSError):
        connection.send(_outcome(work))


def _start_helper() -> "Connection":
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=_serve, args=(theirs, ours), daemon=True).start()
    theirs.close()
    return ours


def _serve(connection: "Connection", far_end: "Connection") -> None:
    """Ends when the main process closes its end of the pipe, or dies."""
    _detach(far_end)
    desk = Desk()
    with suppress(EOFError, OSError):
        while True:
            connection.send(_outcome(_do_share, desk, *connection.recv()))


def _do_share(desk: Desk, stage: Callable[..., T], files: Mapping[str, bytes], shared: tuple[object, ...]) -> object:
    # Pickled one by one, so that this process never holds its share of the facts as objects.
    return {path: pickle.dumps(stage(desk, path, data, *shared)) for path, data in files.items()}


def _detach(far_end: "Connection") -> None:
    far_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _outcome(work: Callable[..., object], *arguments: object) -> object:
    try:
        return work(*arguments)
    except Exception as error:
        return error


def _received(connection: "Connection") -> Any:
    if isinstance(answer := connection.recv(), Exception):
        raise answer
    return answer
