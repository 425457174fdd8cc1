"""The files of one draft, when it shares a folder or its settings with the draft that it is compared with."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import tomlkit

from hollowlint.model.errors import HollowlintError
from hollowlint.project.files.discovery import Layout, discover
from hollowlint.project.files.disk import absolute, read_text, relative
from hollowlint.project.settings.config import CONFIG_NAME, find_config, parse_config


def draft_layout(draft: Path, other: Path, base: Path | None = None) -> Layout:
    """The settings above a draft apply to it, but the chapters beside it are no part of it."""
    draft, other = absolute(draft), absolute(other)
    layout = _even_if_left_out(draft, base)

    def is_others(name: str) -> bool:
        file = absolute(layout.root / name)
        is_nearer_to_this_draft = file.is_relative_to(draft) and draft.is_relative_to(other)
        return file.is_relative_to(other) and not is_nearer_to_this_draft

    def is_own(name: str) -> bool:
        return absolute(layout.root / name).is_relative_to(draft) and not is_others(name)

    tables = tuple(filter(is_own, layout.tables)) or tuple(name for name in layout.tables if not is_others(name))
    named = layout.config.deviations
    if named and is_others(relative(named, layout.root)):  # the settings can name only one draft's table
        twin = draft / absolute(named).relative_to(other)
        tables = (relative(twin, layout.root),) if twin.is_file() else ()
    chapters = tuple(name for name in layout.chapters if is_own(name) and name not in tables)
    skipped = {name: reason for name, reason in layout.skipped.items() if is_own(name)}
    return replace(layout, chapters=chapters, tables=tables, skipped=skipped, focus="")


def _even_if_left_out(draft: Path, base: Path | None) -> Layout:
    """An old draft that is kept in the book's folder is usually excluded from the book, or ignored by git."""
    if not draft.is_dir() or not (file := find_config(draft)) or file.parent == draft:
        return discover(draft, base=base)
    with suppress(HollowlintError):  # any fault but "nothing to read" is met again below
        if any(map((layout := discover(draft, base=base)).in_focus, layout.chapters)):
            return layout
    config = parse_config(file, read_text(file), base=base)
    alone = discover(draft, config.deviations, {draft / CONFIG_NAME: tomlkit.dumps({"exclude": config.exclude})})
    return replace(alone, config=config)
