"""The folder of exported packets, and the manifest by which an answer's packet is known again."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.output.findings_json import dumped
from hollowlint.output.saved import sealed
from hollowlint.project.checking.run import texts_of
from hollowlint.project.compiling.book import Book
from hollowlint.project.compiling.cache import cache_folder
from hollowlint.project.files.confinement import real
from hollowlint.project.files.disk import read_text, require_confined, require_writable, shown, write_atomically
from hollowlint.project.files.results import holds_writing
from hollowlint.review.packets import Packet

MANIFEST_NAME = "manifest.json"
MANIFEST_VERSION = 1
# Keeps the folder out of the book, with any answers saved in it, and copies of the book's text out of git.
_MARKER = b"# Written by hollowlint review --export.\n*\n"
_MOST_REMEMBERED = 50

Plan = Mapping[str, Sequence[str]]  # the digests of each packet's passages, by its id


def plan_of(packets: Iterable[Packet]) -> Plan:
    return {packet.id: [passage.digest for passage in packet.passages] for packet in packets}


def write_packets(book: Book, packets: Sequence[Packet], folder: Path) -> None:
    """Replaces an earlier export's packets and nothing else. If anything is in the way, nothing is changed."""
    width = max(len(str(len(packets))), 2)
    files = {f"{number:0{width}}.md": packet for number, packet in enumerate(packets, 1)}
    old = _earlier_packets(book, folder)
    for file in (folder / name for name in files):
        if file.is_symlink() or (file.exists() and file not in old):
            fault = "hollowlint did not write this file, or it has been edited since"
            raise HollowlintError(f"{shown(file)}: {fault}; move it, or give --export a new folder")
    for file in (*old, folder / MANIFEST_NAME):
        require_writable(file)
    write_atomically(folder / ".gitignore", _MARKER)
    for name, packet in files.items():
        write_atomically(folder / name, sealed(packet.text, markup=True).encode(errors="replace"))
    for file in old:
        if file.name not in files:
            file.unlink()
    write_atomically(folder / MANIFEST_NAME, manifest := _manifest(book, files))
    if packets:
        _remember(packets[0].id + packets[-1].id, manifest)


def is_exported(file: Path) -> bool:
    """Whether it is a packet or the manifest, which a wildcard takes along with the answers beside them."""
    return file.name == MANIFEST_NAME or (_is_packet(file) and (file.parent / MANIFEST_NAME).exists())


def _is_packet(file: Path) -> bool:
    return file.suffix == ".md" and file.stem.isdecimal() and not holds_writing(file)


def known_plans(answers: Iterable[Path]) -> Iterator[Plan]:
    """The manifests beside or above the answers, then those of this user's last exports, newest first."""
    near = (folder / MANIFEST_NAME for file in answers for folder in file.absolute().parents[:2])
    for file in (*dict.fromkeys(near), *_remembered()):
        with suppress(HollowlintError, ValueError, TypeError, KeyError, RecursionError):
            if file.is_file() and (manifest := json.loads(read_text(file)))["version"] == MANIFEST_VERSION:
                yield {
                    str(packet["id"]): [str(passage["checksum"]) for passage in packet["passages"]]
                    for packet in manifest["packets"]
                }


def _earlier_packets(book: Book, folder: Path) -> list[Path]:
    require_confined(folder)
    if real(book.root).is_relative_to(real(folder)):
        raise HollowlintError(f"{shown(folder)}: holds the book; give --export a folder of its own")
    marker = folder / ".gitignore"
    is_ours = marker.is_file() and not marker.is_symlink() and marker.read_bytes().split() == _MARKER.split()
    if not is_ours and folder.exists() and any(file.name != ".DS_Store" for file in folder.iterdir()):
        raise HollowlintError(f"{shown(folder)}: holds other files; give --export a new folder")
    if (folder / MANIFEST_NAME).is_symlink():
        raise HollowlintError(f"{shown(folder / MANIFEST_NAME)}: is a link; give --export a new folder")
    return sorted(filter(_is_packet, folder.glob("*.md")))


def _manifest(book: Book, files: Mapping[str, Packet]) -> bytes:
    texts = texts_of(book)
    packets = [
        {
            "id": packet.id,
            "file": name,
            "passages": [
                {"path": place.path, "line": place.line, "end_line": place.end_line, "checksum": passage.digest}
                for passage in packet.passages
                for place in [texts.place(passage.span)]
            ],
        }
        for name, packet in files.items()
    ]
    return dumped({"version": MANIFEST_VERSION, "packets": packets}).encode()


def _remember(name: str, manifest: bytes) -> None:
    """An answer may be saved anywhere, and the book mended before it is imported."""
    with suppress(HollowlintError, OSError):
        write_atomically(_memory() / f"{name}.json", manifest)
        for file in _remembered()[_MOST_REMEMBERED:]:
            file.unlink()


def _remembered() -> list[Path]:
    with suppress(OSError):
        return sorted(_memory().glob("*.json"), key=lambda file: file.stat().st_mtime_ns, reverse=True)
    return []


def _memory() -> Path:
    return cache_folder() / "manifests"
