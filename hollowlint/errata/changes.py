"""What an erratum says."""

from dataclasses import dataclass
from enum import StrEnum

from hollowlint.model.facts import Evidence


class Verb(StrEnum):
    """In the order that they are printed."""

    CHANGED = "changed"
    RENAMED = "renamed"
    RETIRED = "retired"
    ADDED = "added"
    MOVED = "moved"
    REVIEW = "review"  # rule prose that differs in a way that was not understood


@dataclass(frozen=True)
class Change:
    """`places` are in the new draft, unless the words are gone from it and `in_old_draft` says so."""

    verb: Verb
    subject: str
    was: str
    now: str
    places: tuple[Evidence, ...]
    stale: tuple[Evidence, ...] = ()  # where the new draft still says what it was
    in_old_draft: bool = False
    to_read: tuple[Evidence, ...] = ()  # where it may, the likeliest first
    uses: int = 0  # how many places a rename has changed
