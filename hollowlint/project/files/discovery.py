"""Which files make up a book."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.project.files.confinement import escapes, real
from hollowlint.project.files.disk import absolute, read_manuscript, read_text, relative, require_confined, shown
from hollowlint.project.files.file_roles import is_paperwork, lacks_an_ending, may_be_table, suffix_of, tables_among
from hollowlint.project.files.results import BUILD_RECORDS, built_files, holds_writing
from hollowlint.project.settings.config import CONFIG_NAME, Config, find_config, parse_config
from hollowlint.readers.formats import CHAPTER_SUFFIXES, SAVE_AS, TABLE_SUFFIXES, read_document

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

OUTPUT_FOLDER = "reports"
_OR_EXCLUDE = f"or exclude it in {CONFIG_NAME}"
_RESULT_SUFFIXES = (".html", ".pdf")  # those of the errata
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
        return not target.is_relative_to(self.root) or escapes(target) or os.path.lexists(target)


def discover(
    path: Path, deviations: Path | None = None, overlay: Mapping[Path, str] | None = None, base: Path | None = None
) -> Layout:
    path, overlay = absolute(path), overlay or {}
    deviations, base = (absolute(given) if given else None for given in (deviations, base))
    for given in filter(None, (path, deviations, base)):
        require_confined(given)
        if not os.path.lexists(given) and given not in overlay:
            raise HollowlintError(f"{shown(given)}: no such file or folder")
    config_file = find_config(path, overlay)
    root = config_file.parent if config_file else path if path.is_dir() else path.parent
    text = (overlay.get(config_file) or read_text(config_file)) if config_file else ""
    config = parse_config(root / CONFIG_NAME, text, deviations=deviations, base=base)
    focus = "" if path in (root, config_file) else relative(path, root)

    is_whole = bool(config_file) or not focus
    walk = _Walk(root, config, overlay)
    names = set(walk.files() if is_whole else filter(may_be_table, walk.files(deep=False)))
    named = {_readable(path, focus)} if focus and not path.is_dir() and path != config.deviations else set()
    tables = {relative(config.deviations, root)} if config.deviations else tables_among(names | named, walk.read)
    chapters = {name for name in names - tables if is_whole and walk.takes_for_a_chapter(name)}
    chapters |= {name for name in named - tables if suffix_of(name) in CHAPTER_SUFFIXES}
    chapters -= _second_names(root, (chapters | tables) - named)
    unread = in_natural_order(walk.skipped.keys() - chapters - tables) if is_whole else ()
    skipped = {name: walk.skipped[name] for name in unread}
    layout = Layout(root, config, in_natural_order(chapters), in_natural_order(tables), skipped, focus)
    if not any(map(layout.in_focus, chapters | tables)):
        hints = [f"{name} is not read: {reason}" for name, reason in skipped.items()]
        hint = hints[0] if hints else "chapters are .md, .markdown, .qmd, .txt or .docx files"
        raise HollowlintError(f"{shown(path)}: nothing to read; {hint}")
    return layout


def base_layout(root: Path, folder: Path) -> Layout:
    """The base rulebook's chapters, named from the manuscript's root so that no path stands for two files."""
    walk = _Walk(folder, Config(), {})
    found = set(walk.files())
    chapters = filter(walk.takes_for_a_chapter, found - tables_among(found, walk.read))
    names = {relative(folder / name, root) for name in chapters}
    if not names:
        raise HollowlintError(f"{shown(folder)}: nothing to read in the base rulebook's folder")
    return Layout(root, Config(), in_natural_order(names), (), {}, is_base=True)


def is_input(file: Path) -> bool:
    """Whether, by its name alone, a change to a file could change a book's findings."""
    is_text = suffix_of(file.name) in TABLE_SUFFIXES and not file.name.startswith((".", "~$"))
    return is_text or file.name == ".gitignore" or file.match("hollowlint*.toml")


def may_be_writing(file: Path, root: Path) -> bool:
    """Whether a file in a book's folder may be someone's own text, even if this run does not read it."""
    place, root = real(file), real(root)
    if not place.is_file() or not place.is_relative_to(root) or place.is_relative_to(root / OUTPUT_FOLDER):
        return False
    return suffix_of(place.name) in TABLE_SUFFIXES | SAVE_AS.keys() and holds_writing(place)


def in_natural_order(names: Iterable[str]) -> tuple[str, ...]:
    """So that 2-magic comes before 10-monsters."""
    return tuple(sorted(names, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(12), name.casefold()), name)))


class _Walk:
    def __init__(self, root: Path, config: Config, overlay: Mapping[Path, str]) -> None:
        self.skipped: dict[str, str] = {}
        self.read = partial(_document, root, overlay)
        self._root = root
        self._include = _patterns(config.include, root / CONFIG_NAME)
        self._exclude = _patterns(config.exclude, root / CONFIG_NAME)
        others = (config.base, config.own_base, config.since_folder, config.build.templates, config.build.fonts)
        self._visited = {real(folder) for folder in others if folder} - {real(root)}

    def files(
        self, prefix: str = "", ignores: _Ignores = (), deep: bool = True, built: set[Path] | None = None
    ) -> Iterator[str]:
        """Those that may be a chapter or the table. In an output folder, `built` holds what `build` wrote."""
        folder = self._root / prefix
        if real(folder) in self._visited:
            return
        self._visited.add(real(folder))
        if prefix == f"{OUTPUT_FOLDER}/" or (prefix and (folder / BUILD_RECORDS).exists()):
            built = built_files(folder) | (built or set())
        entries, patterns = _listing(folder)
        ignores = (*ignores, (prefix, patterns)) if patterns else ignores
        for entry in entries:
            file = Path(entry)
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
            name = prefix + entry.name + ("/" if is_folder else "")
            if entry.name.startswith((".", "~$")) or self._is_left_out(name, ignores):
                continue
            if entry.is_symlink() and (escapes(file) or not real(file).is_relative_to(real(self._root))):
                self.skipped[name] = "it links to a place outside the book"
            elif is_folder:
                yield from self.files(name, ignores, built=built) if deep else ()
            elif built is None:
                yield name
            elif suffix_of(name) in CHAPTER_SUFFIXES and file not in built and not self._is_output(name):
                self.skipped[name] = f"it is in a folder of hollowlint's output; move it, {_OR_EXCLUDE}"

    def takes_for_a_chapter(self, name: str) -> bool:
        """For a file that is not the table. One that may be a chapter but cannot be read is noted as skipped."""
        if not self._is_included(name):
            return False
        if (suffix := suffix_of(name)) in SAVE_AS:
            if suffix not in _RESULT_SUFFIXES or holds_writing(self._root / name):
                self.skipped[name] = f"save it as {SAVE_AS[suffix]}, {_OR_EXCLUDE}"
        elif lacks_an_ending(name):
            self.skipped[name] = f"give its name an ending such as .md, {_OR_EXCLUDE}"
        return suffix in CHAPTER_SUFFIXES

    def _is_left_out(self, name: str, ignores: _Ignores) -> bool:
        verdicts = (patterns.check_file(name.removeprefix(folder)).include for folder, patterns in reversed(ignores))
        if next((verdict for verdict in verdicts if verdict is not None), False):
            return True
        if self._exclude and self._exclude.match_file(name):
            return True
        if name.endswith("/") or may_be_table(name):
            return False
        is_text = suffix_of(name) in CHAPTER_SUFFIXES or suffix_of(name) in SAVE_AS or lacks_an_ending(name)
        return not is_text or not self._is_included(name) or (not self._include and is_paperwork(name, self.read))

    def _is_output(self, name: str) -> bool:
        """For a file in an output folder. `check --comments` copies a Word chapter under the chapter's own path."""
        steps = name.split("/")
        originals = (self._root.joinpath(*steps[depth:]) for depth in range(1, len(steps)))
        is_a_copy = suffix_of(name) == ".docx" and any(original.is_file() for original in originals)
        return is_a_copy or not holds_writing(self._root / name)

    def _is_included(self, name: str) -> bool:
        return not self._include or self._include.match_file(name)


def _document(root: Path, overlay: Mapping[Path, str], name: str) -> Document | None:
    with suppress(HollowlintError):
        return read_document(name, contents(root / name, overlay))
    return None


def contents(file: Path, overlay: Mapping[Path, str]) -> bytes:
    """A file of the book, or the unsaved text that stands in for it."""
    file = absolute(file)
    return overlay[file].encode(errors="replace") if file in overlay else read_manuscript(file)


def _listing(folder: Path) -> tuple[list[os.DirEntry[str]], "GitIgnoreSpec | None"]:
    """A folder's entries, links last so that a folder goes by its own name, and what its .gitignore ignores."""
    ignore_file = folder / ".gitignore"
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
        applies = ignore_file.is_file() and not ignore_file.is_symlink()  # git follows no link to one
        text = ignore_file.read_text(encoding="utf-8-sig", errors="replace") if applies else ""
    except OSError as error:
        raise HollowlintError(f"{shown(Path(error.filename))}: {error.strerror}") from error
    return entries, _patterns([line for line in text.split("\n") if _is_pattern(line, ignore_file)], ignore_file)


def _is_pattern(line: str, file: Path) -> bool:
    """Git passes over a line that makes no sense."""
    with suppress(HollowlintError):
        return bool(line and _patterns([line], file))
    return False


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
    return {name for name in links if relative(real(root / name), real(root)) in names - {name}}


def _readable(file: Path, name: str) -> str:
    """A file that the user names is read even if the settings leave it out, provided that it can be."""
    if (suffix := suffix_of(name)) in SAVE_AS:
        raise HollowlintError(f"{shown(file)}: {suffix} files are not read; save it as {SAVE_AS[suffix]}")
    if suffix_of(name) in TABLE_SUFFIXES - CHAPTER_SUFFIXES and not may_be_table(name):
        raise HollowlintError(f"{shown(file)}: not a chapter; if it is the deviation table, name it with --deviations")
    return name
