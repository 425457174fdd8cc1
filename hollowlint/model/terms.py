"""The names that a book gives to things."""

from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.source import Span


class Naming(StrEnum):
    """How a term showed itself, surest first."""

    DECLARED = "declared"
    LEAD = "lead"
    HEADING = "heading"
    BOLD = "bold"
    ROW = "row key"
    COLUMN = "column header"
    CAPITALS = "capitals"
    FORMER = "former name"  # a chapter says that `alias_of` used to be called this


class Definition(NamedTuple):
    """One place that names a term."""

    key: str
    name: str
    naming: Naming
    span: Span
    alias_of: str = ""  # the key of the term that this one abbreviates
