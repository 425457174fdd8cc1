"""Suggests the name that a misspelt one was meant to be."""

from collections.abc import Collection
from difflib import get_close_matches

_COMPARISONS = 100_000


class Speller:
    """Falls silent after a fixed amount of work, so that a book with thousands of dead links is still quick."""

    def __init__(self) -> None:
        self._left = _COMPARISONS

    def nearest(self, name: str, names: Collection[str]) -> str | None:
        if name in names:
            return name
        self._left -= len(names)
        return next(iter(get_close_matches(name, names, 1, 0.75)), None) if self._left >= 0 else None
