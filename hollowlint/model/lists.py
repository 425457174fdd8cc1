"""Sets and ordered tracks."""

from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


class Member(NamedTuple):
    name: str
    key: str
    span: Span
    gloss: str = ""  # what the list says about it


@dataclass(frozen=True)
class Enumeration(Fact):
    category: str  # what its members are, as written: "range bands"
    members: tuple[Member, ...]
    count: int | None = None  # how many the text announces
    closed: bool = False  # it claims to be complete
    ordered: bool = False
