#!/usr/bin/env python3
"""Time `check --since` against a plain check, with a warm cache, on a copy of a book. Needs git, and Linux or macOS."""

import argparse
import random
import re
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from compare_with_vale import CHECK, Cost, copy_book, measure

SINCE = (*CHECK, "--since", "HEAD")
NUMBER = re.compile(r"(?<=[a-z] )\d+(?= [a-z]{3})")
HEADING = re.compile(r"(?m)^(#{2,4} )[A-Z][a-z]+(?=\s*$)")


def commit(folder: Path) -> None:
    git = ("git", "-c", "user.name=Writer", "-c", "user.email=writer@example.org", "-c", "commit.gpgsign=false")
    for step in (("init", "-q"), ("add", "."), ("commit", "-qm", "First draft")):
        subprocess.run((*git, *step), cwd=folder, check=True, capture_output=True)


def revise(chapters: list[Path], pattern: re.Pattern[str], replacement: str, chance: random.Random) -> None:
    """Changes one place, chosen evenly from the whole book."""
    texts = {chapter: chapter.read_text(encoding="utf-8") for chapter in chapters}
    chapter, found = chance.choice([(each, found) for each, text in texts.items() for found in pattern.finditer(text)])
    text = texts[chapter]
    chapter.write_text(text[: found.start()] + found.expand(replacement) + text[found.end() :], encoding="utf-8")


def compare(folder: Path, runs: int) -> dict[str, dict[tuple[str, ...], list[Cost]]]:
    chapters, chance = sorted(folder.rglob("*.md")), random.Random(1)
    costs: dict[str, dict[tuple[str, ...], list[Cost]]] = defaultdict(lambda: defaultdict(list))
    for revision, numbers, names in (
        ("Nothing changed", 0, 0),
        ("One number", 1, 0),
        ("Five numbers and a name", 4, 1),
    ):
        for _ in range(numbers):
            revise(chapters, NUMBER, "17", chance)
        for _ in range(names):
            revise(chapters, HEADING, r"\1Quillon", chance)
        measure(SINCE, folder)
        for _ in range(runs):
            for command in (CHECK, SINCE):
                chapters[0].touch()  # or a plain check would only print its last result again
                costs[revision][command].append(measure(command, folder))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a folder of Markdown chapters")
    parser.add_argument("--runs", type=int, default=5, help="how many runs to take the median of")
    parser.add_argument("--max-ratio", type=float, help="fail if --since takes more than this many times the CPU")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        commit(folder := copy_book(options.book, None, Path(scratch, "book"), 1))
        costs = compare(folder, options.runs)

    print("| Revision | CPU, plain | CPU, `--since` | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for revision, by_command in costs.items():
        plain, since = (statistics.median(cost.cpu for cost in by_command[command]) for command in (CHECK, SINCE))
        ratios.append(since / plain)
        print(f"| {revision} | {plain:.2f} s | {since:.2f} s | {since / plain:.2f} |")
    raise SystemExit(bool(options.max_ratio and max(ratios) > options.max_ratio))


if __name__ == "__main__":
    main()
