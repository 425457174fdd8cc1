"""What an editor has struck out of the deviation table."""

from hollowlint.deviations.fields import Row
from hollowlint.deviations.labels import Role
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Rename, RetiredWording, Retirement
from hollowlint.model.document import Block, Style
from hollowlint.model.source import Span


def is_struck(block: Block, start: int, end: int) -> bool:
    """Whether every letter and figure of `text[start:end]` is struck out."""
    marks = [mark for mark in block.marks if mark.style is Style.STRIKE]
    places = (at for at in range(start, end) if block.text[at].isalnum())
    return bool(marks) and all(any(left <= at < right for _, left, right in marks) for at in places)


def is_withdrawn(row: Row) -> bool:
    """All that it says of today's rule is struck out. An old name alone may be struck to show that it is old."""
    fields = row.having(Role.TEXT, Role.NOW) or row.having(Role.TYPE, Role.NOTES) or row.having(Role.WAS, Role.TITLE)
    return bool(fields) and all(is_struck(field.block, field.start, field.end) for field in fields)


def takes_back(row: Row, fact: Rename | Retirement | RetiredWording) -> bool:
    """Whether the sentence that states a change is struck out, or else the new name that it gives."""
    for sentence in row.sentences(Role.TEXT, Role.NOW, Role.NOTES, Role.TITLE):
        block, tokens = sentence.block, sentence.tokens
        struck = [token.key for token in tokens if is_struck(block, token.start, token.end) and token.text.isalnum()]
        if not struck:
            continue
        if isinstance(fact, Rename) and " ".join(struck) == key_of(fact.new):
            return True
        is_statement = len(struck) > len(key_of(_name(fact)).split())
        if is_statement and _holds(sentence.span(), fact.span) and is_struck(block, tokens[0].start, tokens[-1].end):
            return True
    return False


def _name(fact: Rename | Retirement | RetiredWording) -> str:
    return fact.old if isinstance(fact, Rename) else fact.name if isinstance(fact, Retirement) else ""


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start < outer.end
