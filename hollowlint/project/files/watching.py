"""Which changes on disk call for a new check."""

from collections.abc import Iterable
from pathlib import Path

from hollowlint.project.files.discovery import is_input


def calls_for_a_check(path: Path, came_or_went: bool, folders: Iterable[Path]) -> bool:
    """A moved folder is reported by its own name alone, and any file may be a link's target, so every name counts."""
    insides = (path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder))
    is_visible = any(not any(name.startswith((".", "~$")) for name in inside) for inside in insides)
    return is_input(path) or (came_or_went and is_visible)
