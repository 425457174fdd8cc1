"""hollowlint.toml: where it is, and what it may say."""

import os
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from hollowlint.model.findings import Severity
from hollowlint.project.settings.toml_values import Settings

CONFIG_NAME = "hollowlint.toml"
CONFIG_VERSION = 1
_KEYS = ("version", "title", "include", "exclude", "deviations", "base", "since", "facts", "allow")
_SECTIONS = ("aliases", "columns", "rules", "build")
_BUILD_KEYS: tuple[str, ...] = (
    "paper",
    "accent",
    "fonts",
    "templates",
    "quick-reference",
    "quick-reference-entries",
    "sheets",
)
_BUILD_KEYS += ("contents", "pages", "leave-out", "gm-only", "screen", "cards", "logo", "credit")
_MOST_PAGES = 20
_LONGEST_CREDIT = 400
_OFF = "off"


@dataclass(frozen=True)
class BuildConfig:
    paper: str = "letter"  # or "a4" or "a5"
    accent: str = ""  # "#rrggbb", or empty for the templates' own
    fonts: Path | None = None
    templates: Path | None = None
    quick_reference: int | None = None  # its chapter's number
    quick_reference_entries: tuple[str, ...] = ()  # titles to print besides those that the table sends there
    sheets: Mapping[str, tuple[int | str, ...]] = field(default_factory=dict)  # title to chapter numbers and titles
    contents: tuple[int | str, ...] = ()  # of the quick reference
    pages: int = 0  # its budget
    leave_out: tuple[int | str, ...] = ()
    gm_only: tuple[int | str, ...] = ()
    screen: int = 0  # panels
    cards: tuple[int | str, ...] = ()
    logo: str = ""  # a path from the settings' folder
    credit: str = ""


@dataclass(frozen=True)
class Config:
    title: str = ""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    deviations: Path | None = None
    base: Path | None = None
    own_base: Path | None = None  # the setting's folder, which holds no chapter even when --base names another
    since: str = ""  # the standing earlier draft: a git revision or a folder
    since_folder: Path | None = None  # if it is a folder, which then holds no chapter
    facts: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)  # another name to the term that it stands for
    columns: Mapping[str, str] = field(default_factory=dict)  # a header of the deviation table to its role
    rules: Mapping[str, Severity | None] = field(default_factory=dict)  # by rule or kind; None is off
    build: BuildConfig = field(default_factory=BuildConfig)
    text: str = ""  # the file as written


def find_config(start: Path, unsaved: Container[Path] = ()) -> Path | None:
    """The nearest one at or above a file or folder."""
    files = (folder / CONFIG_NAME for folder in (start, *start.parents))
    return next((file for file in files if file in unsaved or file.is_file()), None)


def parse_config(file: Path, text: str, *, deviations: Path | None = None, base: Path | None = None) -> Config:
    """`deviations` and `base` come from the command line, and take the place of those settings."""
    settings = Settings.parse(file, text, CONFIG_VERSION)
    settings.allow(_KEYS + _SECTIONS, [f"[build] {key}" for key in _BUILD_KEYS])
    rules = settings.section("rules")
    levels = {name: rules.choice(name, [*Severity, _OFF], _OFF) for name in rules.values}
    since = settings.get("since", str, "")
    is_a_folder = bool(since) and ("\0" in since or os.path.isdir(file.parent / since))  # noqa: PTH112
    return Config(
        title=settings.get("title", str, ""),
        include=settings.texts("include"),
        exclude=settings.texts("exclude"),
        deviations=deviations or settings.path("deviations", folder=False, option="--deviations"),
        base=base or settings.path("base", folder=True, option="--base"),
        own_base=file.parent / name if (name := settings.get("base", str, "")) else None,
        since=since,
        since_folder=settings.path("since", folder=True, option="--since") if is_a_folder else None,
        facts=settings.texts("facts"),
        allow=settings.texts("allow"),
        aliases=settings.section("aliases").text_values(),
        columns=settings.section("columns").text_values(),
        rules={name: None if level == _OFF else Severity(level) for name, level in levels.items()},
        build=_build_config(settings.section("build")),
        text=text,
    )


def _build_config(settings: Settings) -> BuildConfig:
    settings.allow(_BUILD_KEYS)
    accent = settings.get("accent", str, "")
    if accent and not re.fullmatch("#[0-9a-fA-F]{6}", accent):
        raise settings.error("accent", 'must be a colour such as "#7a1f2b"')
    sheets = settings.section("sheets")
    return BuildConfig(
        paper=settings.choice("paper", ("letter", "a4", "a5"), "letter"),
        accent=accent,
        fonts=settings.path("fonts", folder=True, may_be_missing=True),
        templates=settings.path("templates", folder=True),
        quick_reference=settings.get("quick-reference", int, 0) if "quick-reference" in settings.values else None,
        quick_reference_entries=settings.texts("quick-reference-entries"),
        sheets={title: _names(sheets, title) for title in sheets.values},
        contents=_names(settings, "contents"),
        pages=_page_count(settings, "pages"),
        leave_out=_names(settings, "leave-out"),
        gm_only=_names(settings, "gm-only"),
        screen=_page_count(settings, "screen"),
        cards=_names(settings, "cards"),
        logo=settings.get("logo", str, ""),
        credit=_credit(settings),
    )


def _names(settings: Settings, key: str) -> tuple[int | str, ...]:
    if not all(type(name) in (int, str) for name in settings.get(key, list, [])):
        raise settings.error(key, 'must list chapter numbers and titles, such as [4, "Initiative"]')
    return tuple(settings.get(key, list, []))


def _page_count(settings: Settings, key: str) -> int:
    if key in settings.values and not 0 < settings.get(key, int, 0) <= _MOST_PAGES:
        raise settings.error(key, f"must be from 1 to {_MOST_PAGES}")
    return settings.get(key, int, 0)


def _credit(settings: Settings) -> str:
    if len(credit := " ".join(settings.get("credit", str, "").split())) > _LONGEST_CREDIT:
        raise settings.error("credit", f"is longer than the {_LONGEST_CREDIT} characters that the foot of a page holds")
    return credit
