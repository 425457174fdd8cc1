"""A rules-text compiler and consistency checker for tabletop RPG books."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hollowlint.api import Book, Built, Finding, HollowlintError, Report, build_book, check_book, compile_book

__version__ = "0.1.0"
__all__ = ["Book", "Built", "Finding", "HollowlintError", "Report", "build_book", "check_book", "compile_book"]


def __getattr__(name: str) -> object:
    """The API loads on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("hollowlint.api"), name)
