"""Which files are read, and by which reader."""

import re
from pathlib import PurePosixPath

from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.readers import limits
from hollowlint.readers.limits import UnreadableError

MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"})
CHAPTER_SUFFIXES = MARKDOWN_SUFFIXES | {".txt", ".docx"}
TABLE_SUFFIXES = CHAPTER_SUFFIXES | {".csv", ".tsv", ".xlsx"}
# Formats that hold manuscripts but are not read, and what to save each as.
SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages", ".gdoc", ".wpd"], ".docx"),
    **dict.fromkeys([".pdf", ".epub", ".indd", ".idml", ".afpub", ".tex"], ".docx or Markdown"),
    **dict.fromkeys([".docm", ".fodt", ".odm", ".wps", ".sxw", ".abw"], ".docx"),
    **dict.fromkeys([".mobi", ".azw3", ".icml", ".sla", ".qxp", ".latex", ".ltx", ".typ"], ".docx or Markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".mht", ".mhtml", ".adoc", ".asciidoc", ".rst", ".org"], ".md"),
    **dict.fromkeys([".mdx", ".mdoc", ".mdwn", ".mkdn", ".text", ".textile", ".wiki", ".mediawiki", ".dj"], ".md"),
    **dict.fromkeys([".xlsm", ".xlsb", ".fods", ".xls", ".ods", ".numbers", ".gsheet"], ".xlsx or .csv"),
}
_MARKDOWN_SIGN = re.compile(r"^(?:#{1,6} +\w|\|? *:?-{3,}+:? *\|)", re.M)
# Roughly, the start of a paragraph or a cell: a line that does not carry on a wrapped sentence, or a mark inside one.
_BLOCK_START = re.compile(
    r"[\n\r](?:(?<![^\n\r]{39}[^.\n\r].)(?<![^\n\r]{39}[^.\n\r]\r\n)[ \t]*+\S|[ \t]*+[^\sa-z])"
    r"|[|\t](?<=[^\n\r\t].)(?![ \t]*+[\n\r])|<(?:t[dh]|li|p|div|h\d)\b",
    re.S,
)


def read_document(path: str, data: bytes) -> Document:
    """`path` is relative to the book's root, and its suffix, in any case, picks the reader."""
    try:
        return _read(path, PurePosixPath(path).suffix.lower(), data)
    except UnreadableError as error:
        raise HollowlintError(f"{path}: {error}") from error


def _read(path: str, suffix: str, data: bytes) -> Document:
    # Each reader's library takes a tenth of a second or more to load, so only those in use are imported.
    if suffix in SAVE_AS:
        raise UnreadableError(f"{suffix} files are not read; save it as {SAVE_AS[suffix]}")
    if suffix == ".docx":
        from hollowlint.readers.word import read_word

        return read_word(path, data)
    if suffix == ".xlsx":
        from hollowlint.readers.workbook import read_workbook

        return read_workbook(path, data)

    from hollowlint.readers.decoding import decode, with_any_line_ends
    from hollowlint.readers.delimited import read_delimited
    from hollowlint.readers.plain import read_plain

    source = decode(path, data)
    if suffix in (".csv", ".tsv"):
        return with_any_line_ends(read_delimited, source)
    limits.BLOCKS.enforce_on(_BLOCK_START, source.text)
    if suffix == ".txt" and not _MARKDOWN_SIGN.search(source.text):
        return with_any_line_ends(read_plain, source)

    from hollowlint.readers.markdown import read_markdown

    return with_any_line_ends(read_markdown, source)
