"""However a book is laid out again, nothing has changed."""

import random
import re
import textwrap
from pathlib import Path

import pytest
from two_drafts import compared

BOOK = {
    file.name: file.read_text(encoding="utf-8")
    for file in sorted(Path(__file__).parents[2].glob("manuscript/[01]*.md"))
}


def rewrapped(files, chance):
    def wrap(line):
        return (
            textwrap.fill(line, chance.randint(50, 90), break_on_hyphens=False)
            if re.fullmatch(r"[A-Z][^+|=-]+", line)
            else line
        )

    return {name: "\n".join(map(wrap, text.split("\n"))) for name, text in files.items()}


def split(files, chance):
    parts = [part for text in files.values() for part in re.split(r"(?m)^(?=## )", text)]
    chance.shuffle(parts)
    return {f"{number}.md": part.replace("## ", "# ", 1) for number, part in enumerate(parts)}


def joined(files, chance):
    return {"book.md": "\n\n".join(chance.sample(list(files.values()), len(files)))}


@pytest.mark.parametrize("edit", [rewrapped, split, joined])
def test_no_change_is_seen(edit):
    assert len(BOOK) > 5
    revision, _ = compared(BOOK, edit(BOOK, random.Random(1)))
    assert [(change.sort, change.was, change.now) for change in revision.changes] == []
