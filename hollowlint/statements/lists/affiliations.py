"""The lists that an entry says it is on, in the line under its heading."""

from collections.abc import Iterator

from hollowlint.language.tokens import key_of
from hollowlint.model.document import BlockKind
from hollowlint.model.lists import Affiliation, Member
from hollowlint.model.sentence import Sentence
from hollowlint.sections.leads import name_in
from hollowlint.statements.lists.series import member_at, name_end
from hollowlint.statements.lists.tokens import is_capitalised
from hollowlint.statements.reading import Reading

_LONGEST_LINE = 30


def affiliations(reading: Reading) -> Iterator[Affiliation]:
    blocks = reading.document.blocks
    for index, block in enumerate(blocks[:-1]):
        if block.kind is BlockKind.HEADING and blocks[index + 1].kind in (BlockKind.PARAGRAPH, BlockKind.ITEM):
            groups = tuple(group for sentence in reading.by_block[index + 1] for group in _bare_names(sentence))
            if groups:
                name = name_in(block.text)
                yield Affiliation(reading.evidence(index), name, key_of(name), groups)


def _bare_names(sentence: Sentence) -> Iterator[Member]:
    """The names that end a line such as "Rank 2 rite (Priest, Hermit)" or "Callings: Priest, Hermit"."""
    tokens = sentence.tokens
    if len(tokens) > _LONGEST_LINE or sentence.words.isdisjoint("(:"):
        return
    at = max(index for index, token in enumerate(tokens) if token.norm in ("(", ":")) + 1
    names = []
    while at < len(tokens) and is_capitalised(tokens[at]) and (end := name_end(sentence, at)) > at:
        names.append(member_at(sentence, at, end))
        at = end
        while at < len(tokens) and tokens[at].norm in (",", "and", "."):
            at += 1
    if all(token.norm in (")", ".") for token in tokens[at:]):
        yield from names
