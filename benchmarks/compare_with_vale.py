#!/usr/bin/env python3
"""Time hollowlint against Vale on a copy of a book, interleaved in one run. Needs Linux or macOS."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HOLLOWLINT = (sys.executable, "-m", "hollowlint")
CHECK = (*HOLLOWLINT, "check", ".", "--format", "json")
COLD = (*CHECK, "--no-cache")
# An installed copy has its bytecode, so a checkout must be let write its own.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
RSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    wall: float
    cpu: float  # of all its processes
    megabytes: float  # of its largest process


def measure(command: Sequence[str], folder: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, env=ENVIRONMENT)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} exited {process.returncode}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_PER_MEGABYTE)


def copy_book(book: Path, table: Path | None, folder: Path, copies: int) -> Path:
    for number in range(copies):
        shutil.copytree(book, folder / (f"copy-{number}" if copies > 1 else ""), copy_function=shutil.copyfile)
    if table:
        shutil.copyfile(table, folder / f"deviations{table.suffix}")
    return folder


def edit(chapter: Path, number: int) -> None:
    """A new heading is a new term, which is the harder case for the cache."""
    with chapter.open("a", encoding="utf-8") as file:
        file.write(f"\n\n## Brass Lantern {chr(ord('A') + number % 26)}\n\nIt burns for {number + 2} hours.\n")


def compare(folder: Path, vale: Sequence[str], runs: int) -> dict[str, list[Cost]]:
    chapters = sorted(folder.rglob("*.md"), key=lambda chapter: chapter.stat().st_size)
    costs = defaultdict(list)
    measure(CHECK, folder)
    for number in range(runs):
        costs["Vale"].append(measure(vale, folder))
        costs["cold (--no-cache)"].append(measure(COLD, folder))
        costs["nothing edited"].append(measure(CHECK, folder))
        for size, chapter in (("median", chapters[len(chapters) // 2]), ("largest", chapters[-1])):
            edit(chapter, number)
            costs[f"{size} file edited"].append(measure(CHECK, folder))
        costs["--help"].append(measure((*HOLLOWLINT, "--help"), folder))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a folder of Markdown chapters")
    parser.add_argument("vale_config", type=Path, help="a .vale.ini")
    parser.add_argument("--table", type=Path, help="a deviation table to add to the copy")
    parser.add_argument("--vale", default="vale", help="Vale's program, if it is not on PATH")
    parser.add_argument("--runs", type=int, default=5, help="how many runs to take the median of")
    parser.add_argument("--copies", type=int, default=1, help="also check this many copies as one book")
    options = parser.parse_args()
    if not (program := shutil.which(options.vale)):
        parser.error(f"{options.vale} was not found")
    vale = (str(Path(program).absolute()), f"--config={options.vale_config.absolute()}", "--output=JSON", ".")

    with tempfile.TemporaryDirectory() as scratch:
        costs = compare(copy_book(options.book, options.table, Path(scratch, "one"), 1), vale, options.runs)
        if options.copies > 1:
            folder = copy_book(options.book, options.table, Path(scratch, "many"), options.copies)
            costs[f"{options.copies} copies, cold"] = [measure(COLD, folder)]

    medians = {name: Cost(*map(statistics.median, zip(*runs, strict=True))) for name, runs in costs.items()}
    print("| Run | Wall | × Vale | CPU | Largest process |\n|---|--:|--:|--:|--:|")
    for name, cost in medians.items():
        ratio = cost.wall / medians["Vale"].wall
        print(f"| {name} | {cost.wall:.2f} s | {ratio:.2f} | {cost.cpu:.2f} s | {cost.megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
