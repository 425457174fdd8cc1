"""Changes to a manuscript's text, shown as a diff or written to its files."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Fix
from hollowlint.model.source import Source
from hollowlint.project.compiling.book import Book
from hollowlint.project.files.disk import read_bytes, require_writable, write_atomically

_PATCH_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTEXT = 2


@dataclass(frozen=True)
class Rewrite:
    source: Source
    fixes: Sequence[Fix]  # in order, and never overlapping

    def text(self) -> str:
        return _applied(self.source.text, self.fixes, 0, len(self.source.text))


def plan_rewrites(book: Book, fixes: Iterable[Fix]) -> list[Rewrite]:
    """Word files and workbooks are never rewritten."""
    by_file = without_overlaps(book, fixes)
    return [Rewrite(book.sources[path], kept) for path, kept in by_file.items() if book.sources[path].encoding]


def without_overlaps(book: Book, fixes: Iterable[Fix]) -> dict[str, list[Fix]]:
    """Each file's, in order. Of two that overlap, the first is kept."""
    by_file: dict[str, list[Fix]] = defaultdict(list)
    for fix in sorted(fixes, key=lambda fix: book.graph.order(fix.span)):
        kept = by_file[fix.span.path]
        if not kept or kept[-1].span.end <= fix.span.start:
            kept.append(fix)
    return dict(by_file)


def write_rewrites(book: Book, rewrites: Sequence[Rewrite]) -> None:
    """Nothing is written unless every file is as it was read, may be changed and can hold its new text."""
    contents = {rewrite.source.path: _new_bytes(book, rewrite) for rewrite in rewrites}
    for path, data in contents.items():
        write_atomically(book.root / path, data)


def changed_since_read(book: Book, path: str) -> HollowlintError:
    return HollowlintError(f"{book.shown(path)}: changed since it was read, so nothing was written; run again")


def _new_bytes(book: Book, rewrite: Rewrite) -> bytes:
    source, path = rewrite.source, rewrite.source.path
    require_writable(book.root / path)
    if read_bytes(book.root / path) != source.encode(source.text):
        raise changed_since_read(book, path)
    try:
        return source.encode(rewrite.text())
    except UnicodeEncodeError as error:
        fault = f'{source.encoding} cannot hold "{error.object[error.start : error.end]}"'
        raise HollowlintError(f"{book.shown(path)}: {fault}, so nothing was written; save it as UTF-8") from error


def unified_diff(book: Book, rewrite: Rewrite) -> Iterator[str]:
    """Its lines, with their ends. They come from the fixes, since difflib is quadratic on a long table."""
    text = rewrite.source.text
    lines = _PATCH_LINE.findall(text)
    starts = [0, *accumulate(map(len, lines))]
    yield from (f"{sign} {book.shown(rewrite.source.path)}\n" for sign in ("---", "+++"))
    growth = 0
    for hunk in _hunks(rewrite.fixes, starts):
        first = done = max(hunk[0][0] - _CONTEXT, 0)
        last = min(hunk[-1][1] + _CONTEXT, len(lines))
        body: list[str] = []
        for start, end, fixes in hunk:
            new = _PATCH_LINE.findall(_applied(text, fixes, starts[start], starts[end]))
            for sign, part in ((" ", lines[done:start]), ("-", lines[start:end]), ("+", new)):
                body += [sign + line for line in part]
            done = end
        body += [" " + line for line in lines[done:last]]
        length = sum(line[0] != "-" for line in body)
        yield f"@@ -{first + 1},{last - first} +{first + growth + 1},{length} @@\n"
        yield from (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in body)
        growth += length - (last - first)


def _hunks(fixes: Sequence[Fix], starts: Sequence[int]) -> list[list[tuple[int, int, list[Fix]]]]:
    """Each run of changed lines with its fixes, gathered where their context would touch."""
    hunks: list[list[tuple[int, int, list[Fix]]]] = []
    for fix in fixes:
        start, end = (min(bisect_right(starts, offset), len(starts) - 1) for offset in fix.span[1:])
        start -= 1
        together: list[Fix] = []
        if not hunks or start > hunks[-1][-1][1] + 2 * _CONTEXT:
            hunks.append([])
        elif start < hunks[-1][-1][1]:
            start, _, together = hunks[-1].pop()
        together.append(fix)
        hunks[-1].append((start, end, together))
    return hunks


def _applied(text: str, fixes: Iterable[Fix], start: int, end: int) -> str:
    pieces = []
    for fix in fixes:
        pieces += [text[start : fix.span.start], fix.replacement]
        start = fix.span.end
    return "".join([*pieces, text[start:end]])
