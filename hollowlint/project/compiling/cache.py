"""Work that is kept between runs, as files in the user's cache folder."""

import hashlib
import io
import pickle
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, TypeVar

from platformdirs import user_cache_path

from hollowlint.model.errors import HollowlintError
from hollowlint.project.files.disk import write_atomically

T = TypeVar("T")
MOST_BYTES = 512 * 2**20
MOST_FILES = 100
_MOST_REMEMBERED = 10
_SEAL_SIZE = 32
_OWN_PACKAGES = ("hollowlint", "hollowlint.grammars")
_READING_LIBRARIES = ("bs4", "docx", "lark", "markdown_it", "mdit_py_plugins")


_remembered: dict[Path, Any] = {}  # spares an editor's server or a watch from unpickling on every edit


def cache_folder() -> Path:
    return user_cache_path("hollowlint")


class CacheFile(Generic[T]):
    """A file that is damaged, stale or unwritable is as good as none."""

    def __init__(self, root: Path, *purpose: object) -> None:
        folder = cache_folder() / "books"
        key = ascii((str(root), *purpose))
        self._file = folder / hashlib.sha256(key.encode()).hexdigest()[:32]
        # Whoever sends a manuscript controls the files in it, and unpickling runs code.
        self._trusted = not folder.resolve().is_relative_to(root.resolve())

    def load(self) -> T | None:
        value: T | None = _remembered.get(self._file)
        if value is not None:
            return value
        if self._trusted:
            with suppress(OSError), self._file.open("rb") as file:
                if file.read(_SEAL_SIZE) == hashlib.file_digest(file, _sealer).digest():
                    file.seek(_SEAL_SIZE)
                    self.remember(value := pickle.load(file))
        return value

    def remember(self, value: T) -> None:
        _remembered.pop(self._file, None)
        _remembered[self._file] = value
        if len(_remembered) > _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]

    def store(self, value: T) -> None:
        if not self._trusted:
            return
        stream = io.BytesIO(bytes(_SEAL_SIZE))  # one buffer, since copying a large book takes longer than hashing it
        stream.seek(_SEAL_SIZE)
        pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)
        with stream.getbuffer() as data:
            (seal := _sealer()).update(data[_SEAL_SIZE:])
            data[:_SEAL_SIZE] = seal.digest()
        with suppress(OSError, HollowlintError):
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._file, stream.getvalue())
            _trim(self._file.parent)


def _sealer() -> "hashlib._Hash":
    """Its digest matches only whole data that this very code wrote."""
    return hashlib.sha256(_code_version())


@cache
def _code_version() -> bytes:
    origins = {name: Path(str(getattr(find_spec(name), "origin", ""))) for name in _OWN_PACKAGES + _READING_LIBRARIES}
    own = [file for name in _OWN_PACKAGES for kind in ("*.py", "*.lark") for file in origins[name].parent.rglob(kind)]
    stamps = [(str(file), (stat := file.stat()).st_mtime_ns, stat.st_size) for file in (*own, *origins.values())]
    return ascii((sys.version, sorted(stamps))).encode()


def _trim(folder: Path) -> None:
    """Drops the books that were written longest ago."""
    stats = sorted(((file.stat(), file) for file in folder.iterdir()), key=lambda pair: -pair[0].st_mtime_ns)
    total = 0
    for count, (stat, file) in enumerate(stats, 1):
        total += stat.st_size
        if total > MOST_BYTES or count > MOST_FILES:
            file.unlink(missing_ok=True)
