"""Every finding on the labelled books is as recorded. `pytest tests/test_corpus.py --record` renews the record."""

import re
from collections import defaultdict
from pathlib import Path

import hollowlint

CORPUS = Path(__file__).parent / "corpus"
RECORD = CORPUS / "findings"
SAMPLE_TABLE = CORPUS.parents[1] / "manuscript" / "deviations.md"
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


def findings_of(book, folder):
    """Each finding's rule and its line of the record, which opens by saying whether a label bears it out."""
    labelled = {path.name: path.read_text(encoding="utf-8") for path in sorted(book.iterdir())}
    if book.name.startswith("hollow-"):
        labelled["deviations.md"] = SAMPLE_TABLE.read_text(encoding="utf-8")
    folder.mkdir()
    for name, text in labelled.items():
        (folder / name).write_text(LABEL.sub("", text), encoding="utf-8")
    faults = {
        (name, line)
        for name, lines in ((name, text.split("\n")) for name, text in labelled.items())
        for index in range(len(lines))
        if "⟦fault" in lines[index]
        for line in lines_of_fault(lines, index)
    }
    report = hollowlint.check_book(hollowlint.compile_book(folder, cache=False))
    for finding in report.findings:
        spans = (finding.span, *(related.span for related in finding.related[:2]))
        places = [(Path(place.path).name, place.line) for place in map(report.place, spans)]
        verdict = "table" if finding.kind == "deviation-table" else "true" if faults.intersection(places) else "FALSE"
        name, line = places[0]
        yield finding.rule, f"{verdict:5} {finding.severity:7} {book.name}/{name}:{line} {finding.message}\n"


def test_findings_are_as_recorded(tmp_path, request):
    found = defaultdict(str)
    for book in sorted(CORPUS.glob("round-*/*")):
        for rule, line in findings_of(book, tmp_path / book.name):
            found[f"{rule}.txt"] += line
    if request.config.getoption("--record"):
        for file in RECORD.iterdir():
            file.unlink()
        for name, text in found.items():
            (RECORD / name).write_text(text, encoding="utf-8")
    recorded = {file.name: file.read_text(encoding="utf-8") for file in RECORD.iterdir()}
    for name in sorted(found.keys() | recorded.keys()):
        assert found[name] == recorded.get(name, ""), name
