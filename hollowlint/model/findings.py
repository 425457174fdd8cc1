"""What checks report."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hollowlint.model.source import Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    @property
    def rank(self) -> int:
        """0 for the worst."""
        return list(Severity).index(self)


class Kind(StrEnum):
    STALE_TERM = "stale-term"
    RETIRED_RULE = "retired-rule"
    VALUE_CONFLICT = "value-conflict"
    LIST_CONFLICT = "list-conflict"
    ARITHMETIC = "arithmetic"
    TABLE_GAP = "table-gap"
    BROKEN_REFERENCE = "broken-reference"
    CLAIM_CONFLICT = "claim-conflict"
    DEVIATION_TABLE = "deviation-table"
    HOUSEKEEPING = "housekeeping"


class Related(NamedTuple):
    span: Span
    message: str


class Fix(NamedTuple):
    span: Span  # may be wider than the finding's, to mend "a" or "an"
    replacement: str
    safe: bool


@dataclass(frozen=True)
class Problem:
    """What a check yields. The runner adds the rule's name and kind."""

    span: Span
    message: str
    related: tuple[Related, ...] = ()  # the authority first
    cause: str = ""  # problems of one rule with one cause are shown together
    fix: Fix | None = None
    severity: Severity | None = None  # None for the rule's own


@dataclass(frozen=True)
class Finding:
    rule: str
    kind: Kind
    severity: Severity
    span: Span
    message: str
    related: tuple[Related, ...] = ()
    cause: str = ""
    fix: Fix | None = None
    id: str = ""  # set by the project layer, which has the text
