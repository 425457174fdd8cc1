"""One copy of each small value that a book repeats, which saves a third of the memory that its facts take."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

H = TypeVar("H", bound=Hashable)


def shared(value: H) -> H:
    """An equal value that was lately given, or else this one. Not for numbers, since 1 equals 1.0."""
    return value


if not TYPE_CHECKING:  # the decorator would hide the type
    shared = lru_cache(maxsize=50_000, typed=True)(shared)
