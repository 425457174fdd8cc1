"""A block's text, gathered piece by piece with the place each piece came from."""

import re
import unicodedata

from hollowlint.model.document import Mark, Run, Style

Line = tuple[int, str]  # an offset in the source, and the text that stands there

# What differs between two files that look the same on screen.
_IRREGULAR = re.compile(
    r"(?P<space>\s{2,}|[^\S ])"
    r"|(?P<unseen>[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u2060\ufeff]+)"
    r"|(?P<accented>\w[\u0300-\u036f]{1,8})"
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _is_regular(text: str) -> bool:
    return text.isprintable() and "  " not in text and (text.isascii() or unicodedata.is_normalized("NFC", text))


class Text:
    """White space becomes single spaces and is trimmed, accents are composed, and unseen characters go."""

    __slots__ = ("_gap", "_length", "_linear_end", "_marks", "_opened", "_pieces", "_runs", "place")

    def __init__(self, place: int) -> None:
        self.place = place  # where the text stands if it stays empty
        self._pieces: list[str] = []
        self._runs: list[Run] = []
        self._marks: list[Mark] = []
        self._opened: dict[Style, list[int]] = {}
        self._length = 0
        self._linear_end = -1  # where a piece must start to lengthen the last run
        self._gap: tuple[str, int, int] | None = None  # white space that waits to see if more text follows

    @classmethod
    def of(cls, *lines: Line) -> "Text":
        """Lines without markup, joined by spaces."""
        text = cls(lines[0][0])
        for start, words in lines:
            text.copy(words, start)
            text.wrap(start + len(words))
        return text

    def __len__(self) -> int:
        return self._length

    def __str__(self) -> str:
        return "".join(self._pieces)

    def bookmark(self) -> int:
        return len(self._pieces)

    def since(self, bookmark: int) -> str:
        return "".join(self._pieces[bookmark:]).strip()

    def copy(self, text: str, start: int) -> None:
        """Add text that stands in the source as it is."""
        done = 0
        if not _is_regular(text):
            for found in _IRREGULAR.finditer(text):
                self._copy_regular(text[done : found.start()], start + done)
                done = found.end()
                if found.lastgroup != "unseen":
                    self.put(unicodedata.normalize("NFC", found[0]), start + found.start(), start + done)
        self._copy_regular(text[done:], start + done)

    def copy_raised(self, text: str, start: int) -> None:
        """A superscript number is set apart, or 10 with footnote 1 would read as 101."""
        if text.strip().isdecimal():
            self.space(start, start)
            text = text.translate(_RAISED)
        self.copy(text, start)

    def put(self, text: str, start: int, end: int) -> None:
        """Add text that stands for `start:end` as a whole."""
        if text.isspace():
            self.space(start, end)
        elif text:
            if self._gap:
                self._append(*self._gap)
                self._gap = None
            self._append(text, start, end)

    def space(self, start: int, end: int) -> None:
        if self._length and not self._gap:
            self._gap = (" ", start, end)

    def line_break(self, start: int, end: int) -> None:
        if self._length:
            self._gap = ("\n", start, end)

    def wrap(self, place: int) -> None:
        """A line end read as a space. It gets a run of its own, since in the file it may be two characters."""
        self.space(place, place)

    def open(self, style: Style) -> None:
        self._opened.setdefault(style, []).append(self._length)

    def close(self, style: Style) -> None:
        if starts := self._opened.get(style):
            self._marks.append(Mark(style, starts.pop(), self._length))

    def finish(self) -> tuple[str, tuple[Run, ...], tuple[Mark, ...]]:
        text = "".join(self._pieces)
        runs = tuple(self._runs) or (Run(0, self.place, self.place),)
        if not self._marks:
            return text, runs, ()
        marks = {Mark(style, start + text[start].isspace(), end) for style, start, end in self._marks if end > start}
        return text, runs, tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end, mark.style)))

    def _copy_regular(self, text: str, start: int) -> None:
        end = start + len(text)
        if text[:1] == " ":
            self.space(start, start + 1)
            text, start = text[1:], start + 1
        if text[-1:] == " ":
            self.put(text[:-1], start, end - 1)
            self.space(end - 1, end)
        else:
            self.put(text, start, end)

    def _append(self, text: str, start: int, end: int) -> None:
        linear = len(text) == end - start and text != "\n"
        if linear and start == self._linear_end:
            at, first, _ = self._runs[-1]
            self._runs[-1] = Run(at, first, end)
        else:
            self._runs.append(Run(self._length, start, end))
        self._linear_end = end if linear else -1
        self._pieces.append(text)
        self._length += len(text)
