"""Every list in a section, each joined to the count that announces it, and the counts that announce none."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hollowlint.model.deviations import Part
from hollowlint.model.document import BlockKind
from hollowlint.model.sentence import Sentence
from hollowlint.model.statements import Statement, members_of
from hollowlint.model.value import Members
from hollowlint.statements.lists.announcements import Announcement
from hollowlint.statements.lists.layouts import Layout, Listing, listings
from hollowlint.statements.lists.naming import Claim, SetName, counts_in
from hollowlint.statements.lists.prose import lists_in
from hollowlint.statements.lists.series import member_at
from hollowlint.statements.lists.stating import stated
from hollowlint.statements.reading import Reading

_SHORTEST_SENTENCE = 3  # most cells are shorter


def sets(reading: Reading) -> Iterator[Statement]:
    sentences = [sentence for sentence in reading.sentences if len(sentence.tokens) >= _SHORTEST_SENTENCE]
    counts = {id(sentence): counts_in(sentence) for sentence in sentences}
    found: list[Statement] = []
    earlier = None
    for sentence in sentences:
        found += lists_in(reading, sentence, counts[id(sentence)], earlier)
        earlier = next((count for count in reversed(counts[id(sentence)]) if count.claim is not Claim.PART), None)
    free = _unused(counts, found)
    in_prose = {key for each in found if members_of(each).closed for key in members_of(each).keys}
    laid_out = [each for each in listings(reading) if not (reading.is_table and _is_its_own_layout(reading, each))]
    crowding = Counter(listing.layout for listing in laid_out)
    found += filter(
        None, (Announcement(reading, each, crowding[each.layout] == 1).statement(free, in_prose) for each in laid_out)
    )
    yield from found
    free = _unused(free, found)
    # After "choose three skills", "the three skills" are those.
    taken = {
        (each.noun, each.size) for some in counts.values() for each in some if each.claim in (Claim.PART, Claim.BARE)
    }
    for sentence in sentences:
        for count in free[id(sentence)]:
            is_of_all = count.claim is Claim.WHOLE or (count.noun, count.size) not in taken
            if count.key and count.evidence and is_of_all and sentence.block.kind is not BlockKind.HEADING:
                is_plain = count.claim in (Claim.WHOLE, Claim.ALL)
                bare = Members((), count.size, closed=is_plain, counted_at=count.evidence.span, inline=True)
                yield _glossary(reading, sentence, count) or stated(reading, count.evidence, count, bare)


def _is_its_own_layout(reading: Reading, listing: Listing) -> bool:
    """The deviation table's run of entries or of field labels is a list, but not one of the game's."""
    place = reading.table.blocks.get((reading.document.path, listing.first))
    return listing.layout is Layout.SECTIONS or place is None or place.part is not Part.NOW


def _unused(counts: dict[int, list[SetName]], statements: Sequence[Statement]) -> dict[int, list[SetName]]:
    used = {members_of(statement).counted_at for statement in statements}
    return {
        at: [each for each in some if each.evidence and each.evidence.span not in used] for at, some in counts.items()
    }


def _glossary(reading: Reading, sentence: Sentence, count: SetName) -> Statement | None:
    """ "There are three ranks. Pages fetch. Squires carry. Knights ride." Each sentence must open with a term."""
    later = [each for each in reading.by_block[sentence.block_index] if each.tokens[0].start > sentence.tokens[0].start]
    members = tuple(member_at(each, 0, term.end) for each in later for term in each.terms[:1] if term.start == 0)
    if (
        not count.evidence
        or not len({member.key for member in members}) == len(members) == count.size
        or len(members) < 3
    ):
        return None
    span = members[0].span.to(members[-1].span)
    value = Members(members, count.size, closed=True, counted_at=count.evidence.span)
    return stated(reading, later[0].evidence()._replace(span=span, sentence=span), count, value)
