"""Which row of a table is its header. A spreadsheet may have remarks above it, or have none."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hollowlint.deviations.labels import Role, header_role

_ROWS_ABOVE_HEADER = 6
_STATEMENT = re.compile(
    r"(?!wh|how\b)\S.*?(?:\s\S+\.$|\s?(?:→|-+>|=>)\s?\w|\s(?:is|are|becomes?|replaces?)\s\S|\s\S+\s(?:removed|renamed)\b)",
    re.IGNORECASE,
)


class Header(NamedTuple):
    labels: list[str]  # a column's letter, if the table has no header
    roles: list[Role | None]
    body: int  # the first row of entries


def find_header(texts: Sequence[Sequence[str]], settings: Mapping[str, Role]) -> Header:
    def roles_of(number: int) -> list[Role | None]:
        return [settings.get(text.casefold()) or header_role(text) for text in texts[number]]

    def labels_in(number: int) -> int:
        pairs = zip(texts[number], roles_of(number), strict=True)
        return sum(role is not None and not text.endswith(".") for text, role in pairs)

    filled = [len({text for text in row if text}) for row in texts]
    wide = [number for number, count in enumerate(filled[:_ROWS_ABOVE_HEADER]) if count > 1] or [0]
    full = next((number for number in wide if 2 * filled[number] > max(filled)), wide[0])
    best = max((number for number in reversed(wide) if number <= full), key=labels_in)
    number = best if labels_in(best) > 1 else full
    if 2 * labels_in(number) <= filled[number] and any(map(_STATEMENT.match, texts[number])):
        return _without_header(texts[wide[0] :], settings)._replace(body=wide[0])
    roles = roles_of(number)
    # Cells past the last label are remarks, unless the table would say nothing without them.
    last = max((place for place, text in enumerate(texts[number]) if text), default=0)
    for place in range(last + 1, len(roles)):
        is_sparse = 2 * sum(bool(row[place]) for row in texts[number + 1 :]) < len(texts) - number
        if last and (is_sparse or Role.TEXT in roles or Role.NOW in roles):
            roles[place] = Role.NOTES
    return Header(list(texts[number]), roles, number + 1)


def _without_header(rows: Sequence[Sequence[str]], settings: Mapping[str, Role]) -> Header:
    """The one column that mostly makes statements says what changes."""
    labels = [chr(ord("A") + place) for place in range(len(rows[0]))]
    roles = [settings.get(label.casefold()) for label in labels]
    columns = list(enumerate(zip(*rows, strict=True)))
    stating = [place for place, column in columns if 2 * sum(map(bool, map(_STATEMENT.match, column))) >= len(rows)]
    if len(stating) == 1 and not any(roles):
        roles = [None] * stating[0] + [Role.TEXT] + [Role.NOTES] * (len(labels) - stating[0] - 1)
    return Header(labels, roles, 0)
