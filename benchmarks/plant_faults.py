#!/usr/bin/env python3
"""Plant faults in a copy of a Markdown book and count those found, so that silence cannot pass for precision.

Places are chosen by seeded chance and plain patterns. Of hollowlint they use only the reader, to find tables.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.document import BlockKind, Document
from hollowlint.model.source import Span
from hollowlint.readers.formats import read_document

NEW_NAME = "Quorvane"
DIE = re.compile(r"1?d(4|6|8|10|12|20|100)", re.IGNORECASE)
FIGURE = re.compile(r"(?<![\w.,#/-])[1-9]\d{0,2}(?![\w/-]|[.,]\d)")
CAPITALISED = re.compile(r"\b[a-z]+,? ([A-Z][a-z]{4,})\b(?! [A-Z])")  # and no part of a longer name


class Edit(NamedTuple):
    span: Span
    text: str


class Planting(NamedTuple):
    edits: list[Edit]
    faults: list[Span]
    kind: str
    slack: int = 0  # how many lines from a fault a finding may stand
    table: str = ""


def renamed_term(documents: list[Document], chance: random.Random, count: int) -> Planting:
    """Rename one of the commonest capitalised words everywhere but in a few places."""
    uses = defaultdict(list)
    for document in documents:
        for block in (block for block in document.blocks if block.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)):
            for use in CAPITALISED.finditer(block.text):
                uses[use[1]].append(block.span(*use.span(1)))
    old = chance.choice(sorted(uses, key=lambda word: (-len(uses[word]), word))[:10])
    kept = chance.sample(uses[old], min(count, len(uses[old]) // 2))
    everywhere = [
        Span(document.path, *use.span())
        for document in documents
        for use in re.finditer(rf"(?<![^\W_]){old}(?=s?(?![^\W_]))", document.source.text)
    ]
    edits = [Edit(span, NEW_NAME) for span in everywhere if span not in kept]
    return Planting(edits, kept, "stale-term", table=f"## {NEW_NAME}\n\n{old} is renamed {NEW_NAME}.\n")


def deleted_rows(documents: list[Document], chance: random.Random, count: int) -> Planting:
    """Delete an inner row from tables headed by a die."""
    rows = []
    for document in documents:
        source = document.source
        for table in document.tables:
            if DIE.fullmatch(document.blocks[table.rows[0][0]].text) and len(table.rows) > 4:
                cells = [document.blocks[cell].span() for cell in chance.choice(table.rows[2:-1])]
                first, last = source.position(cells[0].start)[0], source.position(max(cells).end)[0]
                rows.append(Span(document.path, source.line_starts[first - 1], source.line_starts[last]))
    chosen = chance.sample(rows, min(count, len(rows)))
    return Planting([Edit(span, "") for span in chosen], chosen, "table-gap", slack=12)


def altered_averages(documents: list[Document], chance: random.Random, count: int) -> Planting:
    """Change the figure in "7 (2d6)"."""
    figures = [
        (block.span(*match.span()), int(match[0]))
        for document in documents
        for block in document.blocks
        for match in re.finditer(r"\b\d+(?= \(\d+d\d+[^a-z)]*\))", block.text)
    ]
    return _altered(figures, chance, count, "arithmetic")


def altered_restatements(documents: list[Document], chance: random.Random, count: int) -> Planting:
    """Change a figure in prose that follows a table row's name and has the value and unit of one of its cells."""
    cells = set()
    for document in documents:
        for table in document.tables:
            header, *rows = ([document.blocks[cell].text.lower() for cell in row] for row in table.rows)
            for name, *values in rows:
                for title, value in zip(header[1:], values, strict=True):
                    if match := re.fullmatch(r"(\d+) ?([a-z]*)\.?", value):
                        cells.add((name, match[1], match[2] or title.rpartition(" ")[2]))
    return _altered(list(_restated(documents, cells)), chance, count, "value-conflict")


def _restated(documents: list[Document], cells: set[tuple[str, str, str]]) -> Iterator[tuple[Span, int]]:
    for document in documents:
        for block in (block for block in document.blocks if block.kind is not BlockKind.CELL):
            text = block.text.lower()
            for figure in FIGURE.finditer(text):
                before = re.findall(r"[\w'’]+", text[: figure.start()].rpartition(". ")[2])[-6:]
                names = {" ".join(before[start:end]) for start in range(6) for end in range(start + 1, 7)}
                units = before[-1:] + re.findall(r"\w+", text[figure.end() :])[:1]
                if any((name, figure[0], unit) in cells for name in names for unit in units):
                    yield block.span(*figure.span()), int(figure[0])


def _altered(figures: list[tuple[Span, int]], chance: random.Random, count: int, kind: str) -> Planting:
    chosen = chance.sample(figures, min(count, len(figures)))
    return Planting([Edit(span, str(value + 3)) for span, value in chosen], [span for span, _ in chosen], kind)


PLANTERS: tuple[Callable[[list[Document], random.Random, int], Planting], ...] = (
    renamed_term,
    deleted_rows,
    altered_averages,
    altered_restatements,
)


def count_found(book: Path, documents: list[Document], planting: Planting) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(book, Path(scratch, "book"), copy_function=shutil.copyfile)
        for folder in (copy, *filter(Path.is_dir, copy.rglob("*"))):
            folder.chmod(0o700)
        lines = []
        for document in documents:
            text = document.source.text
            edits = sorted(edit for edit in planting.edits if edit.span.path == document.path)
            for fault in (fault for fault in planting.faults if fault.path == document.path):
                removed = sum(text.count("\n", span.start, span.end) for span, _ in edits if span.end <= fault.start)
                lines.append((document.path, document.source.position(fault.start)[0] - removed))
            for span, replacement in reversed(edits):
                text = text[: span.start] + replacement + text[span.end :]
            (copy / document.path).write_bytes(document.source.encode(text))
        if planting.table:
            (copy / "deviations.md").write_text(planting.table, encoding="utf-8")
        command = [sys.executable, "-m", "hollowlint", "check", "--format", "json", "--no-cache"]
        report = json.loads(subprocess.run(command, cwd=copy, stdout=subprocess.PIPE, check=False).stdout)
    places = [
        (place["path"], place["line"])
        for finding in report["findings"]
        if finding["kind"] == planting.kind and finding["severity"] != "note"
        for place in (finding, *finding["related"][:1])
    ]
    return sum(any(path == at and abs(line - near) <= planting.slack for at, near in places) for path, line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=20, help="the most faults of each sort in a book")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    planted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for book in options.books:
        paths = sorted(book.rglob("*.md"))
        documents = [read_document(path.relative_to(book).as_posix(), path.read_bytes()) for path in paths]
        for planter in PLANTERS:
            planting = planter(documents, random.Random(options.seed), options.count)
            if planting.faults:
                hits = count_found(book, documents, planting)
                print(f"{book.name:20} {planter.__name__:22} {hits}/{len(planting.faults)}", flush=True)
                planted[planter.__name__] += len(planting.faults)
                found[planter.__name__] += hits
    for name, total in planted.items():
        print(f"{'all':20} {name:22} {found[name]}/{total}")


if __name__ == "__main__":
    main()
