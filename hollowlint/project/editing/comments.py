"""Copies of a book's Word files with the findings in their margins."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.model.findings import Finding
from hollowlint.model.source import Span
from hollowlint.output.report import Report
from hollowlint.output.terminal import shortened
from hollowlint.project.compiling.book import Book
from hollowlint.project.files.discovery import OUTPUT_FOLDER
from hollowlint.project.files.disk import read_bytes, shown, write_atomically

# Keeps the copies out of the next check, and lists their digests: only a file with one of those may be replaced.
_MARKER = b"# Written by hollowlint check --comments.\n*\n"
_DIGEST_LINE = b"# copy, version 1: "


def write_commented_copies(book: Book, findings: Iterable[Finding], report: Report, folder: Path) -> int:
    from hollowlint.output.word_comments import commented_copy

    notes: dict[str, list[tuple[Span, str]]] = defaultdict(list)
    for finding in findings:
        notes[finding.span.path].append((finding.span, _note(finding, report)))
    paths = [path for path in book.sources if path.lower().endswith(".docx") and book.layout.in_focus(path)]
    if not paths:
        raise HollowlintError(f"{shown(book.root)}: --comments writes copies of Word files, and the book has none")
    targets = {path: folder / path.replace("../", "") for path in paths}
    marker = folder / ".gitignore"
    is_ours = _claim(folder, marker, book)
    written = set(read_bytes(marker).splitlines(keepends=True)[2:]) if is_ours else set()
    _require_untouched(targets.values(), written, is_ours, book)
    for path, target in targets.items():
        write_atomically(target, copy := commented_copy(read_bytes(book.root / path), notes[path]))
        written.add(_digest_line(copy))
        if is_ours:
            write_atomically(marker, _MARKER + b"".join(sorted(written)))
    return len(targets)


def _digest_line(data: bytes) -> bytes:
    return _DIGEST_LINE + sha256(data).hexdigest().encode() + b"\n"


def _claim(folder: Path, marker: Path, book: Book) -> bool:
    """Whether the folder is one that hollowlint keeps, as a new or empty one becomes."""
    if not folder.exists() or not any(folder.iterdir()):
        write_atomically(marker, _MARKER)
    is_ours = marker.is_file() and read_bytes(marker).startswith(_MARKER)
    place, root = folder.resolve(), book.root.resolve()
    if not is_ours and place.is_relative_to(root) and not place.is_relative_to(root / OUTPUT_FOLDER):
        raise HollowlintError(f"{shown(folder)}: copies here would be read as chapters; give --comments a new folder")
    return is_ours


def _require_untouched(targets: Iterable[Path], written: Collection[bytes], is_ours: bool, book: Book) -> None:
    for target in filter(Path.exists, targets):
        if not is_ours or book.reads(target):
            raise HollowlintError(f"{shown(target)}: already exists; give --comments a new folder")
        if _digest_line(read_bytes(target)) not in written:
            raise HollowlintError(
                f"{shown(target)}: may hold someone's edits, so no copy was written; "
                "move it, or give --comments a new folder"
            )


def _note(finding: Finding, report: Report) -> str:
    """A reader in Word has no line numbers, so the other side is quoted."""
    lines = [f"{finding.severity.capitalize()}: {finding.message}"]
    for span, label in finding.related[:3]:
        where = " › ".join([span.path, *report.texts.headings(span)[-1:]])
        lines.append(f"{where}, {label}: “{shortened(report.texts.quote(span), 200)}”")
    if finding.fix:
        lines.append(f"Suggested: {finding.fix.replacement}")
    return "\n".join([*lines, f"[{finding.rule} {finding.id}]"])
