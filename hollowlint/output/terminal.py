"""A manuscript's words, made safe and short enough to print."""

import re
import unicodedata

# Control codes, the marks that reorder a line on screen, and code points that UTF-8 or XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One character for one, so that columns hold: a tab or line end becomes a space, any other code �."""
    return _UNPRINTABLE.sub(lambda code: " " if code[0] in "\t\r\n" else "\ufffd", text)


def shortened(text: str, most: int = 100) -> str:
    """On one line, and cut at a word if it is longer than `most`."""
    words = printable(" ".join(text[: most * 4].split()))
    return words if len(words) <= most and len(text) <= most * 4 else words[: most - 1].rsplit(" ", 1)[0] + "…"


def width(text: str) -> int:
    """How many columns a terminal gives it."""
    return sum(
        0 if unicodedata.category(char) in ("Mn", "Cf") else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
