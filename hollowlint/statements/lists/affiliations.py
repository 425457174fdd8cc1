"""The lists that an entry says it is on, in the line under its heading."""

import re
from collections.abc import Iterator

from hollowlint.language.tokens import key_of
from hollowlint.model.document import BlockKind
from hollowlint.model.statements import AFFILIATION, Statement
from hollowlint.model.value import Member, Members
from hollowlint.statements.lists.naming import Claim, SetName
from hollowlint.statements.lists.stating import stated
from hollowlint.statements.reading import Reading

_NAME = r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*"
# The names that end a line such as "Rank 2 rite (Priest, Hermit)" or "Callings: Priest, Hermit".
_LAST_NAMES = re.compile(rf"(?:\(|: )({_NAME}(?:(?:,? and |, ){_NAME})*)\)?\.?$")
_LONGEST_LINE = 150


def affiliations(reading: Reading) -> Iterator[Statement]:
    section, blocks = reading.section, reading.document.blocks
    own = section.opening.blocks
    if len(own) < 2 or blocks[own[0]].kind is not BlockKind.HEADING or not reading.by_block[own[1]]:
        return
    line = blocks[own[1]]
    if found := _LAST_NAMES.search(line.text.partition("\n")[0][:_LONGEST_LINE]):
        names = re.compile(_NAME).finditer(line.text, *found.span(1))
        groups = tuple(Member(name[0], key_of(name[0]), line.span(*name.span())) for name in names)
        entry = SetName(section.key, section.name, Claim.BARE)
        yield stated(reading, reading.evidence(own[0]), entry, Members(groups, inline=True), AFFILIATION)
