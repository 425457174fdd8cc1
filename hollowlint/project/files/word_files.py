"""Word files on disk, which Word may have open."""

import os
from pathlib import Path

from hollowlint.model.source import is_word


def lock_of(path: Path) -> Path | None:
    """The file that Word or LibreOffice keeps beside an open document. Word cuts up to two letters from the name."""
    names = [*(f"~${path.name[cut:]}" for cut in range(3)), f".~lock.{path.name}#"] if is_word(path.name) else []
    # `01-a.docx` and `02-a.docx` share a lock's name, so either counts as open while the other is.
    return next((lock for name in names if os.path.lexists(lock := path.with_name(name))), None)
