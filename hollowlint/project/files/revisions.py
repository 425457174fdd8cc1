"""A book as it was at a git revision, copied out without touching the work tree or the index."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.project.files.confinement import escapes, repository_root
from hollowlint.project.files.discovery import Layout, discover, is_input
from hollowlint.project.files.disk import absolute, read_text, relative, shown
from hollowlint.project.settings.config import CONFIG_VERSION, find_config
from hollowlint.project.settings.toml_values import Settings

_LOOK_SUFFIXES = (".css", ".html", ".otf", ".ttf", ".typ")  # templates and fonts
_SUBMODULE_MODE = "160000"


class Export(NamedTuple):
    path: Path  # of the file or folder that was asked for
    missing: list[Path]  # submodules whose commit is not on this machine
    base: Path | None  # the base rulebook, if the revision names one and lacks it


def revision_layout(revision: str, path: Path, scratch: Path, base: Path | None) -> Layout:
    copy, missing, uncommitted = _export(revision, path, scratch)
    reason = f"this submodule's commit at {revision} is not here; fetch it with `git submodule update --init`"
    try:
        layout = discover(copy, base=base or uncommitted)
    except HollowlintError as error:
        raise HollowlintError(f"{shown(missing[0])}: {reason} ({error})") if missing else error from None
    unread = {relative(folder, layout.root): reason for folder in missing if folder.is_relative_to(layout.root)}
    return replace(layout, skipped={**layout.skipped, **unread})


def tree_at(revision: str, path: Path) -> str:
    """The id of a revision's files, in the repository that holds a path."""
    if not (repository := repository_root(path)):
        raise HollowlintError(f"{revision}: no such folder, and {shown(path)} is not in a git repository")
    if found := _tree_of(repository, revision):
        return found
    if not _tree_of(repository, "HEAD"):
        raise HollowlintError(f"{revision}: no such folder, and this repository has no commit yet")
    if _git(repository, "rev-parse", "--is-shallow-repository").strip() == "true":
        cure = "`git fetch --unshallow --tags` gets the rest; in a GitHub workflow, give checkout `fetch-depth: 0`"
        raise HollowlintError(f"{revision}: no such folder, and this shallow clone has no such revision; {cure}")
    names = _git(repository, "for-each-ref", "--format=%(refname:short)").split()
    raise HollowlintError(f"{revision}: no such folder or git revision{did_you_mean(revision, ['HEAD', *names])}")


def _export(revision: str, path: Path, scratch: Path) -> Export:
    """Copies the revision's text files into an empty folder."""
    found, repository = tree_at(revision, path), repository_root(path) or path
    tree = scratch / "tree"
    missing = _copy(repository, found, tree, scratch / "index")
    (tree / ".git").mkdir(parents=True)  # the copy is trusted no more than its repository
    copy = tree / path.resolve().relative_to(repository)
    if not copy.exists():
        raise HollowlintError(f"{revision}: this revision has no {shown(path)}")
    if (config := find_config(copy)) and config.is_relative_to(tree):
        return Export(copy, missing, _uncommitted_base(config, repository / config.relative_to(tree)))
    return Export(copy, missing, None)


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


def _uncommitted_base(config: Path, real_config: Path) -> Path | None:
    """A bought rulebook is seldom committed, so the one on disk is used."""
    settings = Settings.parse(config, read_text(config), CONFIG_VERSION)
    if not (name := settings.get("base", str, "")) or (config.parent / name).is_dir():
        return None
    folder = absolute(real_config.parent / name)
    return folder if folder.is_dir() and not escapes(folder, named_in=real_config) else None


def _git(repository: Path, *arguments: str, index: Path | None = None, given: str = "", check: bool = True) -> str:
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    # A copy is no checkout, so the repository's hooks and its file watcher have no business with it.
    command = ["git", "-C", str(repository), "-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=", *arguments]
    try:
        result = subprocess.run(command, input=os.fsencode(given), capture_output=True, env=environment)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise HollowlintError(
            "git is not installed; install it, or name a folder that holds the earlier draft"
        ) from error
    if result.returncode and (check or result.stderr):
        raise HollowlintError(f"git: {' '.join(os.fsdecode(result.stderr).split())}")
    return os.fsdecode(result.stdout)
