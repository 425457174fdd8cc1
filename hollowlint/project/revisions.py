"""A book as it was at a git revision, copied out without touching the work tree or the index."""

import os
import subprocess
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import tomlkit

from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.project.config import find_config
from hollowlint.project.discovery import is_input
from hollowlint.project.disk import read_text, shown

_LOOK_SUFFIXES = (".css", ".html", ".otf", ".ttf", ".typ")  # templates and fonts
_SUBMODULE_MODE = "160000"


class Export(NamedTuple):
    path: Path  # of the file or folder that was asked for
    missing: list[Path]  # submodules whose commit is not on this machine


def repository_root(path: Path) -> Path | None:
    """The work tree that holds a file or folder."""
    path = path.resolve()
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)


def export(revision: str, path: Path, scratch: Path) -> Export:
    """Copies the revision's text files into an empty folder."""
    if not (repository := repository_root(path)):
        raise HollowlintError(f"{revision}: no such folder, and {shown(path)} is not in a git repository")
    if not (found := _tree_of(repository, revision)):
        names = _git(repository, "for-each-ref", "--format=%(refname:short)").split()
        raise HollowlintError(f"{revision}: no such folder or git revision{did_you_mean(revision, ['HEAD', *names])}")

    tree = scratch / "tree"
    missing = _copy(repository, found, tree, scratch / "index")
    copy = tree / path.resolve().relative_to(repository)
    if not copy.exists():
        raise HollowlintError(f"{revision}: this revision has no {shown(path)}")
    if (config := find_config(copy)) and config.is_relative_to(tree):
        _find_the_base_book(config, repository / config.parent.relative_to(tree))
    return Export(copy, missing)


def _tree_of(repository: Path, revision: str) -> str:
    """Empty if the repository has no such revision."""
    arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    return _git(repository, *arguments, check=False).strip()


def _copy(repository: Path, tree: str, target: Path, index: Path) -> list[Path]:
    """Each submodule is copied at the commit that the tree records. Returns those that could not be."""
    index.unlink(missing_ok=True)
    _git(repository, "read-tree", tree, index=index)
    lines = _git(repository, "ls-files", "--stage", "-z", index=index).split("\0")[:-1]
    entries = {name: details.split() for details, name in (line.split("\t", 1) for line in lines)}
    submodules = {name: commit for name, (mode, commit, _) in entries.items() if mode == _SUBMODULE_MODE}
    # Every folder is made, since the settings may name a folder of fonts.
    for folder in {PurePosixPath(name).parent for name in entries}:
        (target / folder).mkdir(parents=True, exist_ok=True)
    wanted = "".join(f"{name}\0" for name in entries if _may_be_read(PurePosixPath(name)))
    _git(repository, "checkout-index", "-z", "--stdin", f"--prefix={target.as_posix()}/", index=index, given=wanted)

    missing = []
    for name, commit in submodules.items():
        if (repository / name / ".git").exists() and (inner := _tree_of(repository / name, commit)):
            missing += _copy(repository / name, inner, target / name, index)
        else:
            missing.append(target / name)
    return missing


def _may_be_read(name: PurePosixPath) -> bool:
    return name.suffix.lower() in _LOOK_SUFFIXES or is_input(Path(name.name))


def _find_the_base_book(config: Path, real_folder: Path) -> None:
    """A bought rulebook is seldom committed, so the copy's settings are pointed at the one on disk."""
    try:
        settings = tomlkit.parse(read_text(config))
    except tomlkit.exceptions.TOMLKitError:
        return  # reported when the book is read
    if isinstance(base := settings.get("base"), str) and not (config.parent / base).is_dir():
        settings["base"] = str(real_folder / base)
        config.unlink()  # it may be a link
        config.write_text(settings.as_string(), encoding="utf-8")


def _git(repository: Path, *arguments: str, index: Path | None = None, given: str = "", check: bool = True) -> str:
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    result = subprocess.run(
        ["git", "-C", str(repository), *arguments], input=os.fsencode(given), capture_output=True, env=environment
    )
    if result.returncode and (check or result.stderr):
        raise HollowlintError(f"git: {' '.join(os.fsdecode(result.stderr).split())}")
    return os.fsdecode(result.stdout)
