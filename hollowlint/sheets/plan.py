"""What the editor has asked of the sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Name = int | str  # a chapter's number, or the title of an entry, heading, table, folder or kind of record
Groups = Mapping[str, Sequence[Name]]  # by the title of their sheet


@dataclass(frozen=True)
class Plan:
    chapter: int | None = None  # the quick reference's
    extra: Sequence[str] = ()  # to print on it besides what the deviation table sends
    contents: Sequence[Name] = ()  # all that it holds, in order
    pages: int = 0  # its budget, if the editor gave one
    page_size: float = 1  # as a share of Letter
    groups: Groups = field(default_factory=dict)
    screen: int = 0  # panels
    cards: Sequence[Name] = ()
