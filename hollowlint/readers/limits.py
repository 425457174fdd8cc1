"""How much of a file is read. Each limit is far above any real book; docs/files.md lists them."""

import re
from itertools import islice
from typing import NamedTuple

MEGABYTE = 1024 * 1024


class UnreadableError(Exception):
    """Why a file cannot be read. `read_document` puts the file's name in front."""


class Limit(NamedTuple):
    most: int
    what: str
    advice: str = "split it into smaller files"
    unit: int = 1

    def enforce(self, amount: int) -> None:
        if amount > self.most * self.unit:
            raise UnreadableError(f"over the limit of {self.most:,} {self.what}; {self.advice}")

    def enforce_on(self, pattern: re.Pattern[str], text: str) -> None:
        """Count what the pattern matches. That is far quicker than reading up to the limit."""
        if len(text) > self.most:
            self.enforce(sum(1 for _ in islice(pattern.finditer(text), self.most + 1)))


TEXT_SIZE = Limit(64, "MB for a text file", unit=MEGABYTE)
PACKAGE_SIZE = Limit(1024, "MB for a Word file or workbook, pictures included", unit=MEGABYTE)
UNPACKED_TEXT_SIZE = Limit(200, "MB of unpacked text and formatting", unit=MEGABYTE)
TAGS = Limit(10_000_000, "XML tags in a Word file or workbook")
LINES = Limit(2_000_000, "lines in a file")
BLOCKS = Limit(500_000, "paragraphs and table cells in a file")
MARKUP = Limit(500_000, "markup characters in a paragraph", "break it up with blank lines")
NESTING = Limit(50, "lists, quotations or boxes inside one another", "flatten the deepest")
