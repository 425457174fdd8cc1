"""A block's text, gathered piece by piece with the place each piece came from."""

import re
import unicodedata

from hollowlint.model.document import Mark, Run, Style

# What differs between two files that look the same on screen.
_IRREGULAR = re.compile(
    r"(?P<space>\s{2,}|[^\S ])|(?P<unseen>[\u00ad\u200b\u2060\ufeff]+)|(?P<accented>.?[\u0300-\u036f]{1,8})"
)


def is_regular(text: str) -> bool:
    return text.isprintable() and "  " not in text and (text.isascii() or unicodedata.is_normalized("NFC", text))


class Text:
    """White space becomes single spaces and is trimmed, accents are composed, and unseen characters go."""

    def __init__(self, place: int) -> None:
        self.place = place  # where the text stands if it stays empty
        self._pieces: list[str] = []
        self._runs: list[Run] = []
        self._marks: list[Mark] = []
        self._opened: list[tuple[Style, int]] = []
        self._length = 0
        self._linear_end = -1
        self._gap: tuple[str, int, int] | None = None  # white space that waits to see if more text follows

    @classmethod
    def of(cls, text: str, start: int) -> "Text":
        result = cls(start)
        result.copy(text, start)
        return result

    def __bool__(self) -> bool:
        return self._length > 0

    def __len__(self) -> int:
        return self._length

    def __str__(self) -> str:
        return "".join(self._pieces)

    def copy(self, text: str, start: int) -> None:
        """Add text that stands in the source as it is."""
        done = 0
        if not is_regular(text):
            for found in _IRREGULAR.finditer(text):
                self._copy_regular(text[done : found.start()], start + done)
                done = found.end()
                if found.lastgroup != "unseen":
                    self.put(unicodedata.normalize("NFC", found[0]), start + found.start(), start + done)
        self._copy_regular(text[done:], start + done)

    def put(self, text: str, start: int, end: int) -> None:
        """Add text that stands for `start:end` as a whole."""
        if text.isspace():
            self.space(start, end)
        elif text:
            if self._gap:
                gap, self._gap = self._gap, None
                self._append(*gap)
            self._append(text, start, end)

    def space(self, start: int, end: int) -> None:
        if self._length and not self._gap:
            self._gap = (" ", start, end)

    def line_break(self, start: int, end: int) -> None:
        if self._length:
            self._gap = ("\n", start, end)

    def open(self, style: Style) -> None:
        self._opened.append((style, self._length))

    def close(self, style: Style) -> None:
        # Looking at the last few only keeps a flood of unclosed tags cheap.
        for index in range(len(self._opened) - 1, max(len(self._opened) - 9, -1), -1):
            if self._opened[index][0] is style:
                self._marks.append(Mark(style, self._opened.pop(index)[1], self._length))
                return

    def finish(self) -> tuple[str, tuple[Run, ...], tuple[Mark, ...]]:
        text = "".join(self._pieces)
        runs = tuple(self._runs) or (Run(0, self.place, self.place),)
        if not self._marks:
            return text, runs, ()
        marks = (Mark(style, start + text[start].isspace(), end) for style, start, end in self._marks if end > start)
        return text, runs, tuple(sorted(set(marks), key=lambda mark: (mark.start, -mark.end, mark.style)))

    def _copy_regular(self, text: str, start: int) -> None:
        end = start + len(text)
        if text.startswith(" "):
            self.space(start, start + 1)
            text, start = text[1:], start + 1
        if text.endswith(" "):
            self.put(text[:-1], start, end - 1)
            self.space(end - 1, end)
        else:
            self.put(text, start, end)

    def _append(self, text: str, start: int, end: int) -> None:
        linear = len(text) == end - start
        if linear and start == self._linear_end:
            self._runs[-1] = Run(self._runs[-1].at, self._runs[-1].start, end)
        else:
            self._runs.append(Run(self._length, start, end))
        self._linear_end = end if linear else -1
        self._pieces.append(text)
        self._length += len(text)
