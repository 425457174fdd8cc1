"""A book's text as sheets print it."""

from dataclasses import dataclass
from typing import NamedTuple

from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Fact
from hollowlint.model.source import Span


class RuleSentence(NamedTuple):
    """A sentence that states a live rule, less any clause about an earlier draft or the base book."""

    span: Span
    text: str
    terms: frozenset[str]  # the keys of the terms that it marks
    tabulated: bool = False  # it is to become no table: another stands for it, or it has a picture
    set_apart: bool = False  # it is from italics, a box or an example, and may be several sentences


@dataclass(frozen=True)
class Paragraph(Fact):
    """A heading, or a paragraph or list item with a live rule in it."""

    kind: BlockKind
    statements: tuple[RuleSentence, ...]
    level: int = 0  # a heading's level or an item's depth, from 1
    number: int = 0  # an item's place in a numbered list

    @property
    def text(self) -> str:
        return " ".join(statement.text for statement in self.statements)


@dataclass(frozen=True)
class Marker(Fact):
    """A comment that opens or closes a generated region."""

    opens: bool
    region: str  # its name, which only the opening one gives
