"""Which files make up a book."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from hollowlint.model.errors import HollowlintError
from hollowlint.output.summary import is_report
from hollowlint.project.config import CONFIG_NAME, Config, find_config, parse_config
from hollowlint.project.disk import absolute, read_bytes, read_text, relative, shown
from hollowlint.readers.formats import CHAPTER_SUFFIXES, SAVE_AS, TABLE_SUFFIXES

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

OUTPUT_FOLDER = "reports"
BUILD_RECORDS = ".hollowlint-build"  # marks any other folder that `build` has written to
_ABOUT_THE_PROJECT = re.compile(r"(?:licen[cs]es?|copying|change[-_ ]?log|contributing)(?:[-_. ].*)?", re.IGNORECASE)
_Ignores = tuple[tuple[str, "GitIgnoreSpec"], ...]  # each with the folder that it applies to, outermost first


@dataclass(frozen=True)
class Layout:
    """Paths are relative to `root`, in natural order."""

    root: Path
    config: Config
    chapters: tuple[str, ...]
    tables: tuple[str, ...]
    skipped: Mapping[str, str]  # what may hold rules but is not read, and why
    focus: str = ""  # the one file or folder to report on, if not the whole book
    is_base: bool = False

    def in_focus(self, path: str) -> bool:
        return not self.focus or path == self.focus or path.startswith(f"{self.focus}/")

    def holds(self, path: str) -> bool:
        """Whether a link's target exists. Nothing outside the book is looked at, so that is taken on trust."""
        target = absolute(self.root / path)
        return not target.is_relative_to(self.root) or os.path.lexists(target)


def discover(path: Path, deviations: Path | None = None, overlay: Mapping[Path, str] | None = None) -> Layout:
    path, overlay = absolute(path), overlay or {}
    for given in (path, deviations):
        if given and not os.path.lexists(given) and given not in overlay:
            raise HollowlintError(f"{shown(given)}: no such file or folder")
    config_file = find_config(path, overlay)
    root = config_file.parent if config_file else path if path.is_dir() else path.parent
    config = parse_config(config_file, overlay.get(config_file) or read_text(config_file)) if config_file else Config()
    focus = "" if path in (root, config_file) else relative(path, root)

    walk = _Walk(root, config)
    names = set(walk.files() if config_file or not focus else filter(_is_table, walk.files(deep=False)))
    table = deviations or config.deviations
    if focus and not path.is_dir() and path != table:
        names.add(_readable(path, focus))
    tables = {relative(table, root)} if table else set(filter(_is_table, names))
    chapters = {name for name in names - tables if _suffix(name) in CHAPTER_SUFFIXES}
    chapters -= _second_names(root, names - {focus})
    skipped = walk.skipped if config_file or not focus else {}
    layout = Layout(root, config, in_natural_order(chapters), in_natural_order(tables), skipped, focus)
    if not any(map(layout.in_focus, chapters | tables)):
        hints = [f"{name} is not read: {reason}" for name, reason in skipped.items()]
        hint = hints[0] if hints else "chapters are .md, .markdown, .qmd, .txt or .docx files"
        raise HollowlintError(f"{shown(path)}: nothing to read; {hint}")
    return layout


def base_layout(root: Path, folder: Path) -> Layout:
    """The base rulebook's chapters, named from the manuscript's root so that no path stands for two files."""
    names = {relative(folder / name, root) for name in _Walk(folder, Config()).files() if not _is_table(name)}
    if not names:
        raise HollowlintError(f"{shown(folder)}: nothing to read in the base rulebook's folder")
    return Layout(root, Config(), in_natural_order(names), (), {}, is_base=True)


def is_input(file: Path) -> bool:
    """Whether, by its name alone, a change to a file could change a book's findings."""
    is_text = _suffix(file.name) in TABLE_SUFFIXES and not file.name.startswith((".", "~$"))
    return is_text or file.name == ".gitignore" or file.match("hollowlint*.toml")


def may_be_writing(file: Path, root: Path) -> bool:
    """Whether a file in a book's folder may be someone's own text, even if this run does not read it."""
    place, root = file.resolve(), root.resolve()
    if not place.is_file() or not place.is_relative_to(root) or place.is_relative_to(root / OUTPUT_FOLDER):
        return False
    return _suffix(place.name) in TABLE_SUFFIXES and bool(data := read_bytes(place)) and not is_report(data)


def in_natural_order(names: Iterable[str]) -> tuple[str, ...]:
    """So that 2-magic comes before 10-monsters."""
    return tuple(sorted(names, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(12), name.casefold()), name)))


class _Walk:
    def __init__(self, root: Path, config: Config) -> None:
        self.skipped: dict[str, str] = {}
        self._root = root
        self._include = _patterns(config.include, root / CONFIG_NAME)
        self._exclude = _patterns(config.exclude, root / CONFIG_NAME)
        others = (config.base, config.build.templates, config.build.fonts, root / OUTPUT_FOLDER)
        self._visited = {os.path.realpath(folder) for folder in others if folder} - {os.path.realpath(root)}

    def files(self, prefix: str = "", ignores: _Ignores = (), deep: bool = True) -> Iterator[str]:
        folder = self._root / prefix
        if (real := os.path.realpath(folder)) in self._visited:
            return
        self._visited.add(real)
        entries, patterns = _listing(folder)
        ignores = (*ignores, (prefix, patterns)) if patterns else ignores
        for entry in entries:
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
            name = prefix + entry.name + ("/" if is_folder else "")
            if entry.name.startswith((".", "~$")) or self._is_left_out(name, ignores):
                continue
            if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(self._root.resolve()):
                self.skipped[name] = "it links to a place outside the book"
            elif is_folder:
                yield from self.files(name, ignores) if deep and not Path(entry, BUILD_RECORDS).exists() else ()
            elif _suffix(name) in SAVE_AS:
                self.skipped[name] = f"save it as {SAVE_AS[_suffix(name)]}, or exclude it in {CONFIG_NAME}"
            else:
                yield name

    def _is_left_out(self, name: str, ignores: _Ignores) -> bool:
        verdicts = (patterns.check_file(name.removeprefix(folder)).include for folder, patterns in reversed(ignores))
        if next((verdict for verdict in verdicts if verdict is not None), False):
            return True
        if self._exclude and self._exclude.match_file(name):
            return True
        if name.endswith("/") or _is_table(name):
            return False
        if _suffix(name) not in CHAPTER_SUFFIXES and _suffix(name) not in SAVE_AS:
            return True
        if self._include:
            return not self._include.match_file(name)
        return bool(_ABOUT_THE_PROJECT.fullmatch(PurePosixPath(name).name))


def _listing(folder: Path) -> tuple[list[os.DirEntry[str]], "GitIgnoreSpec | None"]:
    """A folder's entries, links last so that a folder goes by its own name, and what its .gitignore ignores."""
    ignore_file = folder / ".gitignore"
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
        text = ignore_file.read_text(encoding="utf-8-sig", errors="replace") if ignore_file.is_file() else ""
    except OSError as error:
        raise HollowlintError(f"{shown(Path(error.filename))}: {error.strerror}") from error
    return entries, _patterns(text.splitlines(), ignore_file)


def _patterns(lines: Sequence[str], file: Path) -> "GitIgnoreSpec | None":
    if not lines:
        return None
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise HollowlintError(f"{shown(file)}: {error}") from error


def _second_names(root: Path, names: set[str]) -> set[str]:
    """Links to files that are read anyway."""
    links = (name for name in names if (root / name).is_symlink())
    return {name for name in links if relative(Path(os.path.realpath(root / name)), root.resolve()) in names - {name}}


def _readable(file: Path, name: str) -> str:
    """A file that the user names is read even if the settings leave it out, provided that it can be."""
    if _suffix(name) in SAVE_AS:
        raise HollowlintError(f"{shown(file)}: {_suffix(name)} files are not read; save it as {SAVE_AS[_suffix(name)]}")
    if _suffix(name) in TABLE_SUFFIXES - CHAPTER_SUFFIXES and not _is_table(name):
        raise HollowlintError(f"{shown(file)}: not a chapter; if it is the deviation table, name it with --deviations")
    return name


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_table(name: str) -> bool:
    return "deviation" in name.rpartition("/")[2].lower() and _suffix(name) in TABLE_SUFFIXES
