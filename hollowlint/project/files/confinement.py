"""A cloned repository is not trusted: no link or setting in it leads to anything outside it."""

import os
from pathlib import Path


def real(path: Path) -> Path:
    """With its links followed. `Path.resolve` fails on a loop of links."""
    return Path(os.path.realpath(path))


def repository_root(path: Path) -> Path | None:
    """The work tree that holds a file or folder."""
    path = real(path)
    return next((folder for folder in (path, *path.parents) if os.path.lexists(folder / ".git")), None)


def escapes(path: Path, named_in: Path | None = None) -> bool:
    """Whether a path ends outside a repository that holds one of its links, or the file that it is `named_in`.

    Git's own folder counts as outside, since it holds credentials and hooks.
    """
    path = path.absolute()
    target = real(path)
    guides = [step for step in (path, *path.parents) if step.is_symlink()] if target != path else []
    for guide in filter(None, [*guides, named_in]):
        if (repository := repository_root(guide.parent)) and (
            not target.is_relative_to(repository) or ".git" in map(str.lower, target.relative_to(repository).parts)
        ):
            return True
    return False
