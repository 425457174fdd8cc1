"""Reading and writing files, with failures in the user's terms."""

import os
import shutil
import stat
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.project.files.confinement import escapes, real
from hollowlint.project.files.word_files import lock_of
from hollowlint.readers import limits

PACKAGE_SUFFIXES = (".docx", ".xlsx")
_LEADS_OUTSIDE = "a link leads out of the repository, so it is not followed"


def absolute(path: str | os.PathLike[str]) -> Path:
    """Links are left unresolved, so that a file keeps the name that the user knows it by."""
    return Path(os.path.normpath(Path(path).absolute()))


def relative(path: Path, start: Path) -> str:
    """With `/`, and in full when the two are on different Windows drives."""
    same_drive = absolute(path).drive == absolute(start).drive
    return Path(os.path.relpath(path, start) if same_drive else path).as_posix()


def shown(path: Path) -> str:
    """A path as messages give it: relative to the working folder."""
    return relative(path, Path.cwd())


def require_confined(path: Path) -> None:
    if escapes(path):
        raise HollowlintError(f"{shown(path)}: {_LEADS_OUTSIDE}")


def read_bytes(path: Path) -> bytes:
    require_confined(path)
    try:
        return path.read_bytes()
    except OSError as error:
        raise HollowlintError(f"{shown(path)}: {error.strerror}") from error


def read_manuscript(path: Path) -> bytes:
    """Fails with the cause alone. A file past its limit is refused unopened."""
    if escapes(path):
        raise HollowlintError(_LEADS_OUTSIDE)
    try:
        if not stat.S_ISREG((status := path.stat()).st_mode):
            raise HollowlintError("not an ordinary file")
        is_package = path.suffix.lower() in PACKAGE_SUFFIXES
        (limits.PACKAGE_SIZE if is_package else limits.TEXT_SIZE).enforce(status.st_size)
        return path.read_bytes()
    except limits.UnreadableError as error:
        raise HollowlintError(str(error)) from error
    except OSError as error:
        raise HollowlintError(error.strerror) from error


def read_text(path: Path) -> str:
    """One of hollowlint's own UTF-8 files, such as the config."""
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HollowlintError(f"{shown(path)}: not UTF-8 text; save it as UTF-8") from error


def require_writable(path: Path) -> None:
    """Replacing a file needs only its folder's permission, so a lock on the file itself has to be looked for."""
    require_confined(path)
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise HollowlintError(f"{shown(path)}: this file is read-only, so it was not changed")
    if path.exists() and (lock := lock_of(path)):
        advice = f"close it, or delete {lock.name} if Word left that behind"
        raise HollowlintError(f"{shown(path)}: this file is open in Word, so it was not changed; {advice}")


def write_atomically(path: Path, data: bytes) -> None:
    """A run that is killed leaves the old file or the new one, never a part. Links and permissions are kept."""
    require_writable(path)
    target = real(path)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)  # a link of that name would be written through
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise HollowlintError(f"{shown(path)}: cannot be written: {error.strerror}") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
