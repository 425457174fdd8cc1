"""Which files are read, and by which reader."""

import csv
import io
import re
from pathlib import PurePosixPath

from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Source
from hollowlint.readers.builder import Builder
from hollowlint.readers.text import Text

MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"})
CHAPTER_SUFFIXES = MARKDOWN_SUFFIXES | {".txt", ".docx"}
TABLE_SUFFIXES = CHAPTER_SUFFIXES | {".csv", ".tsv", ".xlsx"}
# Formats that hold manuscripts but are not read, and what to save each as.
SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".gdoc", ".wpd"], ".docx"),
    **dict.fromkeys([".pdf", ".epub", ".indd", ".idml", ".afpub", ".tex"], ".docx or Markdown"),
    **dict.fromkeys([".xls", ".ods", ".numbers", ".gsheet"], ".xlsx or .csv"),
}


def read_document(path: str, data: bytes) -> Document:
    """`path` is relative to the book's root, and its suffix, in any case, picks the reader."""
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in SAVE_AS:
        raise HollowlintError(f"{path}: {suffix} files are not read; save it as {SAVE_AS[suffix]}")
    source = Source(path, data.decode("utf-8-sig", "replace"))
    builder = Builder(path)
    if suffix == ".txt":
        for line in re.finditer(r"[^\r\n]+", source.text):
            builder.paragraph(Text.of(line[0], line.start()))
    elif suffix == ".csv":
        rows, cursor = [], 0
        for row in csv.reader(io.StringIO(source.text, newline="")):
            cells = []
            for cell in row:
                cursor = max(source.text.find(cell.split('"')[0], cursor), cursor)
                cells.append(Text.of(cell, cursor))
                cursor += len(cell)
            rows.append(cells)
        builder.table(rows)
    else:
        from hollowlint.readers.markdown import read_markdown

        return read_markdown(source)
    return builder.document(source)
