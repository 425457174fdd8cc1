"""Runs of numbered steps, with the numbers that a reader sees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.language.play import SEQUENCES
from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import plural
from hollowlint.model.document import BlockKind
from hollowlint.model.sections import Form
from hollowlint.model.statements import NUMBERING, Statement
from hollowlint.model.tokens import TokenKind
from hollowlint.model.value import Member, Members
from hollowlint.statements.lists.naming import Claim, SetName
from hollowlint.statements.lists.stating import stated
from hollowlint.statements.reading import Reading

# "Step 2: Pack", "Phase Two", "2. Pack" and "Second Circle", but not "Step 2a" or "2.1 Pack".
_NUMBERED = re.compile(r"(?:the )?(\w+) (\w+)(?=$|[:.)]\s|[:.]$| [(—–-])|(\d{1,2})[.):]\s", re.I)
_RANGE = re.compile(r"\b([a-z]+s) 1 ?(?:[-–]|to) ?(\d{1,2})\b", re.I)

_Step = tuple[int, int, Member]  # its block, its number and its title


def numbered_runs(reading: Reading) -> Iterator[Statement]:
    blocks = reading.document.blocks
    own = [at for at in reading.section.opening.blocks if blocks[at].kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)]
    headings = [each.opening.blocks.start for each in reading.section.children if each.form is Form.HEADING]
    runs: dict[tuple[str, BlockKind, int], list[list[_Step]]] = defaultdict(list)
    for at in (*own, *headings):
        block = blocks[at]
        if reading.by_block[at] and (found := _numbered(reading, at)):
            noun, number, end = found
            same = runs[noun, block.kind, block.level * (block.kind is BlockKind.ITEM)]
            if number == 1 or not same:
                same.append([])
            same[-1].append((at, number, Member(block.text[:end], key_of(block.text[:end]), block.span(0, end))))
    for (noun, _, _), same in runs.items():
        yield from (_run(reading, noun, run, len(same) == 1) for run in same if len(run) > 1 and run[0][1] == 1)


def _numbered(reading: Reading, at: int) -> tuple[str, int, int] | None:
    """The noun that numbers a block, its number and where those words end."""
    block = reading.document.blocks[at]
    if block.kind is BlockKind.ITEM and (typed := reading.document.lists[block.group].numbers):
        return "", typed[block.row], reading.by_block[at][0].tokens[-1].end
    found = _NUMBERED.match(block.text)
    if not found or found[3]:
        return ("", int(found[3]), found.end() - 1) if found else None
    match tokenize(f"{found[1]} {found[2]}"):
        case [noun, number] if noun.key in SEQUENCES and number.kind is TokenKind.NUMBER:
            return noun.key, int(number.number or 0), found.end()
        case [number, noun] if number.kind is TokenKind.ORDINAL and block.kind is BlockKind.HEADING:
            return noun.key, int(number.number or 0), found.end()
    return None


def _run(reading: Reading, noun: str, steps: Sequence[_Step], alone: bool) -> Statement:
    """A heading such as "Keen Eye (Ranks 1–3)" counts the ranks under it."""
    blocks, numbers, members = zip(*steps, strict=True)
    heading = reading.document.blocks[reading.section.opening.blocks.start]
    found = _RANGE.search(heading.text) if alone and heading.kind is BlockKind.HEADING else None
    size, counted_at = (
        (int(found[2]), heading.span(*found.span())) if found and key_of(found[1]) == noun else (None, None)
    )
    is_gapless = numbers == tuple(range(1, len(numbers) + 1))
    size = size if is_gapless else None
    value = Members(members, size, is_gapless, ordered=True, counted_at=(size and counted_at) or None, places=numbers)
    span = members[0].span.to(members[-1].span)
    evidence = reading.evidence(blocks[0])._replace(span=span, sentence=span)
    return stated(reading, evidence, SetName(noun, noun and plural(noun), Claim.BARE), value, NUMBERING)
