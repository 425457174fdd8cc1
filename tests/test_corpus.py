"""No labelled book loses a find or gains a false alarm."""

import re
import tomllib
from pathlib import Path

import pytest
from books import graph_of

from hollowlint.checks.runner import run_checks
from hollowlint.model.source import Source

CORPUS = Path(__file__).parent / "corpus"
SAMPLE_TABLE = CORPUS.parents[1] / "manuscript" / "deviations.md"
BOOKS = sorted(CORPUS.glob("round-*/*"))
LABEL = re.compile(r" ?⟦(fault|trap)\b.*⟧")
ROW = re.compile(r"[\s>]*([-*+|]|\d+[.)] )|.* \| ")


def lines_of_fault(lines, index):
    """A fault in a table or list may be reported anywhere in it, or on the line that introduces it."""
    first = last = index
    if re.search("⟦fault (table-gap|list-conflict)", lines[index]):
        while first > 0 and (ROW.match(lines[first]) or not lines[first].strip()):
            first -= 1
        while last + 1 < len(lines) and (ROW.match(lines[last + 1]) or not lines[last + 1].strip()):
            last += 1
    return range(first + 1, last + 2)


def score(book):
    """How many faults are found, and the messages of the false alarms."""
    labelled = {path.name: path.read_text(encoding="utf-8") for path in sorted(book.iterdir())}
    if book.name.startswith("hollow-"):
        labelled["deviations.md"] = SAMPLE_TABLE.read_text(encoding="utf-8")
    texts = {name: LABEL.sub("", text) for name, text in labelled.items()}
    faults = {
        (name, line): (name, index)
        for name, lines in ((name, text.split("\n")) for name, text in labelled.items())
        for index in range(len(lines))
        if "⟦fault" in lines[index]
        for line in lines_of_fault(lines, index)
    }
    found, false = set(), []
    for finding in run_checks(graph_of(files=texts)):
        if finding.severity != "note" and finding.kind != "deviation-table":
            spans = (finding.span, *(related.span for related in finding.related[:2]))
            places = [(span.path, Source(span.path, texts[span.path]).position(span.start)[0]) for span in spans]
            hits = [faults[place] for place in places if place in faults]
            found.update(hits[:1])
            false += [] if hits else [f"{places[0]}: {finding.message}"]
    return len(found), false


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.name)
def test_book_keeps_its_score(book):
    floor = tomllib.loads((CORPUS / "floors.toml").read_text(encoding="utf-8"))[book.name]
    found, false = score(book)
    assert found >= floor["found"]
    assert len(false) <= floor["false"], false
