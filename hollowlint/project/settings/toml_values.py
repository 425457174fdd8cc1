"""Typed values out of a TOML file, with errors that name the file and the key."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.project.files.confinement import escapes
from hollowlint.project.files.disk import absolute, shown

T = TypeVar("T")
_TYPE_NAMES = {str: "text in quotes", int: "a whole number", list: "a list in [brackets]", dict: "a [section]"}


class Settings:
    """One table of a TOML file."""

    def __init__(self, file: Path, values: dict[str, Any], prefix: str = "") -> None:
        self.file = file
        self.values = values
        self._prefix = prefix

    @classmethod
    def parse(cls, file: Path, text: str, version: int) -> "Settings":
        try:
            settings = cls(file, tomllib.loads(text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise HollowlintError(f"{shown(file)}: not valid TOML: {error}") from error
        if (found := settings.get("version", int, version)) != version:
            raise settings.error("version", f"is {found}, but this hollowlint reads version {version}")
        return settings

    def error(self, key: str, fault: str) -> HollowlintError:
        return HollowlintError(f'{shown(self.file)}: "{self._prefix}{key}" {fault}')

    def allow(self, keys: Collection[str], elsewhere: Collection[str] = ()) -> None:
        """`elsewhere` holds keys of other sections, which may be what an unknown key means."""
        for key in self.values:
            if key not in keys:
                raise self.error(key, f"is not a setting{did_you_mean(key, [*keys, *elsewhere])}")

    def get(self, key: str, expected: type[T], default: T) -> T:
        value = self.values.get(key, default)
        if type(value) is not expected:
            raise self.error(key, f"must be {_TYPE_NAMES[expected]}")
        return value

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        value = self.get(key, str, default).lower()
        if value not in choices:
            raise self.error(key, f'cannot be "{value}"{did_you_mean(value, choices)}')
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts, or one on its own."""
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item.strip() for item in items):
            raise self.error(key, 'must be a list of texts, such as ["one", "two"]')
        return tuple(items)

    def text_values(self) -> dict[str, str]:
        return {key: self.get(key, str, "") for key in self.values}

    def path(self, key: str, *, folder: bool, option: str = "", may_be_missing: bool = False) -> Path | None:
        """A file or folder that exists, given relative to this file. Only an `option` may leave the repository."""
        if not (name := self.get(key, str, "")):
            return None
        if "\0" in name:
            raise self.error(key, "holds a character that no path can")
        if escapes(path := absolute(self.file.parent / name), named_in=self.file):
            advice = f"name it with {option} instead" if option else "move it in"
            raise self.error(key, f"names {name}, which is outside the repository; {advice}")
        if not (may_be_missing or (path.is_dir() if folder else path.is_file())):
            raise self.error(key, f"names {name}, but there is no such {'folder' if folder else 'file'}")
        return path

    def section(self, key: str) -> "Settings":
        return Settings(self.file, self.get(key, dict, {}), f"{self._prefix}{key}.")
