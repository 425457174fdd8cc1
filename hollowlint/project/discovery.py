"""Which files make up a book."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from hollowlint.model.errors import HollowlintError
from hollowlint.project.config import CONFIG_NAME, Config, find_config, parse_config
from hollowlint.project.disk import absolute, read_text, relative, shown
from hollowlint.readers.formats import CHAPTER_SUFFIXES, SAVE_AS, TABLE_SUFFIXES

OUTPUT_FOLDER = "reports"
_ABOUT_THE_PROJECT = re.compile(r"(?:licen[cs]es?|copying|change[-_ ]?log|contributing)(?:[-_. ].*)?", re.IGNORECASE)
_Ignores = tuple[tuple[str, GitIgnoreSpec], ...]  # each with the folder that it applies to, outermost first


@dataclass(frozen=True)
class Layout:
    """Paths are relative to `root`, in natural order."""

    root: Path
    config: Config
    chapters: tuple[str, ...]
    tables: tuple[str, ...]
    focus: str = ""  # the one file or folder to report on, if not the whole book

    def in_focus(self, path: str) -> bool:
        return not self.focus or path == self.focus or path.startswith(f"{self.focus}/")


def discover(path: Path, deviations: Path | None = None, overlay: Mapping[Path, str] | None = None) -> Layout:
    path, overlay = absolute(path), overlay or {}
    for given in (path, deviations):
        if given and not given.exists() and given not in overlay:
            raise HollowlintError(f"{shown(given)}: no such file or folder")
    config_file = find_config(path)
    root = config_file.parent if config_file else path if path.is_dir() else path.parent
    config = Config()
    if config_file:
        config = parse_config(config_file, overlay.get(config_file) or read_text(config_file))
    focus = "" if path in (root, root / CONFIG_NAME) else relative(path, root)

    if config_file or path.is_dir():
        names = set(book_files(root, config))
    else:
        names = {file.name for file in root.iterdir() if _is_table(file.name) and file.is_file()}
    if focus and not path.is_dir():
        names.add(focus)
    table = deviations or config.deviations
    tables = {relative(table, root)} if table else set(filter(_is_table, names))
    chapters = {name for name in names - tables if _suffix(name) not in TABLE_SUFFIXES - CHAPTER_SUFFIXES}
    layout = Layout(root, config, in_natural_order(chapters), in_natural_order(tables), focus)
    if not any(map(layout.in_focus, chapters | tables)):
        raise HollowlintError(f"{shown(path)}: nothing to read; chapters are .md, .markdown, .qmd, .txt or .docx files")
    return layout


def book_files(root: Path, config: Config) -> Iterator[str]:
    """Chapters and tables, and manuscripts in formats that are not read, so that those can be named."""
    include = _patterns(config.include, root / CONFIG_NAME)
    exclude = _patterns([f"/{OUTPUT_FOLDER}/", *config.exclude], root / CONFIG_NAME)
    visited = {folder.resolve() for folder in (config.base, config.build.templates, config.build.fonts) if folder}
    for name in _walk(root, "", exclude, (), visited - {root.resolve()}):
        is_chapter = _suffix(name) in CHAPTER_SUFFIXES or _suffix(name) in SAVE_AS
        if config.include:
            is_chapter &= include.match_file(name)
        else:
            is_chapter &= not _ABOUT_THE_PROJECT.fullmatch(PurePosixPath(name).name)
        if is_chapter or _is_table(name):
            yield name


def in_natural_order(names: set[str]) -> tuple[str, ...]:
    """ "2-magic" comes before "10-monsters"."""
    return tuple(sorted(names, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(12), name.casefold()), name)))


def _walk(root: Path, prefix: str, exclude: GitIgnoreSpec, ignores: _Ignores, visited: set[Path]) -> Iterator[str]:
    folder = root / prefix
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
        if (ignore_file := folder / ".gitignore").is_file():
            lines = ignore_file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
            ignores = (*ignores, (prefix, _patterns(lines, ignore_file)))
    except OSError as error:
        raise HollowlintError(f"{shown(Path(error.filename))}: {error.strerror}") from error
    for entry in entries:
        is_folder = Path(entry).is_dir() if entry.is_symlink() else entry.is_dir()
        name = prefix + entry.name + ("/" if is_folder else "")
        if entry.name.startswith((".", "~$")) or exclude.match_file(name) or _is_ignored(name, ignores):
            continue
        if is_folder:
            yield from _walk(root, name, exclude, ignores, visited)
        else:
            yield name


def _is_ignored(name: str, ignores: _Ignores) -> bool:
    verdicts = (patterns.check_file(name.removeprefix(folder)).include for folder, patterns in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _patterns(lines: list[str] | tuple[str, ...], file: Path) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise HollowlintError(f"{shown(file)}: {error}") from error


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_table(name: str) -> bool:
    file_name = PurePosixPath(name).name.lower()
    return "deviation" in file_name and _suffix(name) in TABLE_SUFFIXES and not file_name.startswith((".", "~$"))
