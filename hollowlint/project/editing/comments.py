"""Copies of a book's Word files with the findings in their margins, and fixes as tracked changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding, Fix
from hollowlint.model.source import is_word
from hollowlint.model.span_set import SpanSet
from hollowlint.output.report import Report
from hollowlint.output.terminal import shortened
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.edits import without_overlaps
from hollowlint.project.editing.word_chapters import PROTECTED, WordChapter, open_chapter
from hollowlint.project.files.discovery import OUTPUT_FOLDER
from hollowlint.project.files.disk import read_bytes, require_writable, shown, write_atomically
from hollowlint.project.files.word_files import lock_of

# Keeps the copies out of the next check, and lists their digests: only a file with one of those may be replaced.
_MARKER = b"# Written by hollowlint check --comments.\n*\n"
_DIGEST_LINE = b"# copy, version 1: "
_MARKER_NAME = ".gitignore"
_TAKES_CHANGES = ("", "trackedChanges")  # of the kinds of protection
_HOW_TO_ANSWER = "If the text is right as it is, reply “intended” and say why. Any other reply goes to the editor."
_HOW_TO_REFUSE = "To keep the old words, reject the change, then reply “intended” and say why."


class Copies(NamedTuple):
    """Made, and not yet written."""

    folder: Path
    files: Mapping[Path, bytes]
    changes: Sequence[Fix]  # those that they hold as tracked changes
    warnings: Sequence[str]
    digests: frozenset[bytes] | None  # of earlier copies; None in a folder that is not hollowlint's own

    def write(self) -> None:
        """A digest is listed before its copy is written, so that a killed run leaves no copy that seems edited."""
        if self.digests is not None:
            digests = self.digests | set(map(_digest_line, self.files.values()))
            write_atomically(self.folder / _MARKER_NAME, _MARKER + b"".join(sorted(digests)))
        for target, data in self.files.items():
            write_atomically(target, data)


def plan_copies(book: Book, findings: Iterable[Finding], report: Report, folder: Path, fixes: Iterable[Fix]) -> Copies:
    """Changes nothing on disk, and fails unless every copy may be written."""
    paths = [path for path in book.sources if is_word(path) and book.layout.in_focus(path)]
    if not paths:
        book.require_whole(filter(is_word, book.unreadable))
        raise HollowlintError(f"{shown(book.root)}: --comments writes copies of Word files, and the book has none")
    targets = {path: folder / path.replace("../", "") for path in paths}
    digests = _earlier_copies(folder, book)
    _require_untouched(targets.values(), digests, book)
    findings, wanted = list(findings), without_overlaps(book, fixes)
    files, changes, warnings = {}, [], []
    for path, target in targets.items():
        chapter = open_chapter(book, path)
        own = [finding for finding in findings if finding.span.path == path]
        files[target], made = _copy(chapter, own, wanted.get(path, []), report)
        changes += made
        warnings += [f"{book.shown(path)}: {text}" for text in _warnings(chapter, book.root / path, path in wanted)]
    return Copies(folder, files, changes, warnings, digests)


def _copy(chapter: WordChapter, findings: list[Finding], fixes: list[Fix], report: Report) -> tuple[bytes, list[Fix]]:
    from hollowlint.output.word_changes import trackable
    from hollowlint.output.word_comments import commented_copy

    made = trackable(chapter.text, fixes) if chapter.protection in _TAKES_CHANGES else []
    changed = SpanSet(fix.span for fix in made)
    notes = [(each.span, _note(each, report, bool(each.fix) and changed.overlaps(each.span))) for each in findings]
    return commented_copy(chapter.data, notes, made), made


def _warnings(chapter: WordChapter, file: Path, has_fixes: bool) -> Iterator[str]:
    if lock_of(file):
        yield "this file is open in Word, so its copy has only what was last saved."
    if chapter.protection not in _TAKES_CHANGES and has_fixes:
        yield f"its copy has no tracked changes, since {PROTECTED}."
    elif chapter.protection not in (*_TAKES_CHANGES, "comments"):
        yield f"no one can reply in its copy, since {PROTECTED}."


def _digest_line(data: bytes) -> bytes:
    return _DIGEST_LINE + sha256(data).hexdigest().encode() + b"\n"


def _earlier_copies(folder: Path, book: Book) -> frozenset[bytes] | None:
    """None unless the folder is one that hollowlint keeps, as a new or empty one becomes."""
    marker = folder / _MARKER_NAME
    if not folder.exists() or not any(folder.iterdir()):
        return frozenset()
    if marker.is_file() and (listed := read_bytes(marker)).startswith(_MARKER):
        return frozenset(listed.splitlines(keepends=True)[2:])
    place, root = folder.resolve(), book.root.resolve()
    if place.is_relative_to(root) and not place.is_relative_to(root / OUTPUT_FOLDER):
        raise HollowlintError(f"{shown(folder)}: copies here would be read as chapters; give --comments a new folder")
    return None


def _require_untouched(targets: Iterable[Path], digests: frozenset[bytes] | None, book: Book) -> None:
    for target in filter(Path.exists, targets):
        if digests is None or book.reads(target):
            raise HollowlintError(f"{shown(target)}: already exists; give --comments a new folder")
        require_writable(target)
        if _digest_line(read_bytes(target)) not in digests:
            raise HollowlintError(
                f"{shown(target)}: may hold someone's edits, so no copy was written; "
                "move it, or give --comments a new folder"
            )


def _note(finding: Finding, report: Report, is_changed: bool) -> str:
    """A reader in Word has no line numbers, so the other side is quoted."""
    lines = [opening_of(finding)]
    for span, label in finding.related[:3]:
        where = " › ".join([span.path, *report.texts.headings(span)[-1:]])
        lines.append(f"{where}, {label}: “{shortened(report.texts.quote(span), 200)}”")
    if finding.fix and not is_changed:
        lines.append(f"Suggested: {finding.fix.replacement}")
    return "\n".join([*lines, _HOW_TO_REFUSE if is_changed else _HOW_TO_ANSWER, f"[{finding.rule} {finding.id}]"])


def opening_of(finding: Finding) -> str:
    """Its comment's first line."""
    return f"{finding.severity.capitalize()}: {finding.message}"
