"""A place in a manuscript, quoted for the terminal with its words underlined."""

from collections.abc import Iterator

from click import style

from hollowlint.model.source import Source, Span
from hollowlint.output.report import Texts
from hollowlint.output.terminal import printable, shortened, width

_COLUMNS = 100
_LEAST_ROOM = 20  # columns kept for the words around a long span
_MOST_LINES = 3


def frame(
    texts: Texts, span: Span, title: str, *, gutter: int, mark: str, colour: str, label: str = ""
) -> Iterator[str]:
    """`gutter` is the width of the line numbers, and `title` goes before the headings."""
    place, source = texts.place(span), texts.sources[span.path]
    margin = " " * gutter
    if heading := " › ".join(filter(None, [title, *(shortened(text, 45) for text in texts.headings(span)[-2:])])):
        yield style(f"{margin} ┌─ {printable(heading)}", dim=True)
    last = min(place.end_line - (place.end_line > place.line and place.end_column == 1), place.line + _MOST_LINES - 1)
    for number in range(place.line, last + 1):
        before, words, after = _window(source, number, span, _COLUMNS)
        yield f"{style(f'{number:>{gutter}} │', dim=True)} {before}{words}{after}".rstrip()
        below = [mark * max(width(words), 1)]
        if label and number == last:
            fits = width(before + words + label) < _COLUMNS
            below = [f"{below[0]} {printable(label)}"] if fits else [*below, printable(label)]
        for line in below:
            yield f"{style(f'{margin} │', dim=True)} {' ' * width(before)}{style(line, fg=colour, bold=True)}"


def snippet(texts: Texts, span: Span, columns: int, colour: str) -> str:
    """The words with a little of their line."""
    source = texts.sources[span.path]
    before, words, after = _window(source, source.position(span.start)[0], span, columns)
    return f"{before.lstrip()}{style(words, fg=colour)}{after}".rstrip()


def _window(source: Source, number: int, span: Span, columns: int) -> tuple[str, str, str]:
    """One line's text before, in and after a span, cut at words to fit."""
    text, line_starts = source.text, source.line_starts
    first = line_starts[number - 1]
    last = line_starts[number] if number < len(line_starts) else len(text)
    start, end = max(first, span.start), min(last, span.end)
    marked = text[start : min(end, start + columns - _LEAST_ROOM)]
    if start + len(marked) < end:
        marked = marked.rsplit(" ", 1)[0]
    if start > span.start:  # a wrapped line's indent or quotation mark is not part of the words
        start += len(marked) - len(marked := marked.lstrip("> \t"))
    end = start + len(marked := marked.rstrip())
    room = columns - len(marked)
    left = max(first, start - max(room // 2, room - (last - end)))
    right = min(last, end + room - (start - left))
    before, after = text[left:start], text[end:right]
    if left > first:
        before = "…" + before.partition(" ")[2]
    if right < last and text[right : right + 2].strip():
        after = after.rpartition(" ")[0] + "…"
    return printable(before), printable(marked), printable(after)
