"""The output folder. It keeps a record of what `build` wrote, and no other file in it is ever touched."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.project.compiling.book import Book
from hollowlint.project.files.confinement import real
from hollowlint.project.files.discovery import may_be_writing
from hollowlint.project.files.disk import read_bytes, require_confined, require_writable, shown, write_atomically
from hollowlint.project.files.results import BUILD_RECORDS, RECORD_VERSION, read_record

_WAY_OUT = "move it, or use another --out"


def require_apart(book: Book, folder: Path) -> None:
    """A folder of output is not read as part of the book, so it must hold none of the book."""
    require_confined(folder)
    if (folder.exists() or folder.is_symlink()) and not folder.is_dir():
        raise HollowlintError(f"{shown(folder)}: not a folder; give --out another name")
    for path in (*book.layout.chapters, *book.layout.tables):
        if real(book.root / path).is_relative_to(real(folder)):
            raise HollowlintError(f"{shown(folder)}: holds {book.shown(path)}; give --out a folder of its own")
    for file in () if (folder / BUILD_RECORDS).exists() else sorted(folder.glob("*")):
        if may_be_writing(file, book.root):
            raise HollowlintError(f"{shown(folder)}: holds {shown(file)}; give --out a folder of its own")


class Delivery:
    """One format's files. Each format has its own record, so that some can be committed and others ignored."""

    def __init__(self, folder: Path, suffix: str, files: Mapping[str, bytes]) -> None:
        """Fails, having changed nothing, if a file that `build` did not write is in the way."""
        self._folder, self._files = folder, files
        self._record = folder / BUILD_RECORDS / f"{suffix}.json"
        self._before = self._read_record()
        for inner in sorted({file.parent for file in (self._record, *(folder / name for name in files))} - {folder}):
            if inner.is_symlink() or inner.is_file():
                raise HollowlintError(f"{shown(inner)}: not a folder that hollowlint made; {_WAY_OUT}")
        require_writable(self._record)
        for name, data in files.items():
            file = folder / name
            if (file.exists() or file.is_symlink()) and not self._holds(name, self._before.get(name), _digest(data)):
                fault = (
                    "has been edited since it was built" if name in self._before else "was not written by hollowlint"
                )
                raise HollowlintError(f"{shown(file)}: {fault}, so nothing was changed; {_WAY_OUT}")
            if not self._holds(name, _digest(data)):
                require_writable(file)

    def write(self) -> list[Path]:
        """Also removes the pages that the book no longer has."""
        for name, data in self._files.items():
            if not self._holds(name, _digest(data)):
                write_atomically(self._folder / name, data)
        for name, digest in self._before.items():
            if name not in self._files and self._holds(name, digest):
                (self._folder / name).unlink()
        digests = {name: _digest(data) for name, data in sorted(self._files.items())}
        write_atomically(
            self._record, json.dumps({"version": RECORD_VERSION, "files": digests}, indent=1).encode() + b"\n"
        )
        return [self._folder / name for name in self._files]

    def _holds(self, name: str, *digests: str | None) -> bool:
        """Whether this is a plain file inside the folder, with one of these contents."""
        file = self._folder / name
        inside = not file.is_symlink() and real(file).is_relative_to(real(self._folder))
        return inside and file.is_file() and _digest(read_bytes(file)) in digests

    def _read_record(self) -> dict[str, str]:
        if not self._record.exists():
            return {}
        if (files := read_record(self._record)) is not None:
            return files
        fault = f"not a build record of version {RECORD_VERSION}"
        raise HollowlintError(f"{shown(self._record)}: {fault}; delete the built files with it, or use another --out")


def _digest(data: bytes) -> str:
    """Git may change a text file's line ends, which does not make it someone else's."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:24]
