"""The book's own fonts and templates. They are gathered here, so that a template is never handed a way to the disk."""

import re
from pathlib import Path

from hollowlint.model.errors import HollowlintError
from hollowlint.model.pages import Look
from hollowlint.project.files.confinement import real
from hollowlint.project.files.disk import read_bytes, relative, require_confined, shown
from hollowlint.project.settings.config import Config

_TYPST_PACKAGE = re.compile(rb'"@[\w-]+/[\w-]+:')


def look_of(config: Config) -> Look:
    settings = config.build
    fonts = [str(settings.fonts)] if settings.fonts and settings.fonts.is_dir() and _files(settings.fonts) else []
    folder = settings.templates
    templates = {relative(file, folder): _template(file) for file in _files(folder)} if folder else {}
    return Look(
        config.title,
        settings.paper,
        settings.accent or Look.accent,
        settings.credit,
        settings.logo,
        tuple(fonts),
        templates,
    )


def _template(file: Path) -> bytes:
    data = read_bytes(file)
    if file.suffix == ".typ" and _TYPST_PACKAGE.search(data):
        raise HollowlintError(f"{shown(file)}: a template cannot import a Typst package; copy in what it needs")
    return data


def _files(folder: Path, above: frozenset[Path] = frozenset()) -> list[Path]:
    """Fails if a link leads out of the repository."""
    files: list[Path] = []
    for entry in sorted(folder.iterdir()) if real(folder) not in above else ():
        require_confined(entry)
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            files += _files(entry, above | {real(folder)})
        elif entry.is_file():
            files.append(entry)
    return files
