"""Every list in a file, each joined to the count that announces it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hollowlint.extract.lists.categories import (
    Counted,
    category_end,
    counts_in,
    is_sequence,
    label_of,
    says,
    title_label,
)
from hollowlint.extract.lists.layouts import Listing, listings
from hollowlint.extract.lists.prose import sequel_of, series_in
from hollowlint.extract.reading import Reading
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Fact
from hollowlint.model.lists import Count, Enumeration, Extent, Layout
from hollowlint.model.sentence import Sentence
from hollowlint.vocabulary.leads import name_in

_LONGEST_HELD = 20  # a row of a longer table may well stand for two things
_MOST_PARAGRAPHS = 3  # between a count and the list that it announces


def enumerations(reading: Reading) -> Iterator[Fact]:
    """Counts that announce no list of their own come out as facts too."""
    loose: dict[int, list[Counted]] = {}
    counts: list[Counted] = []
    for sentence in reading.sentences:
        if counts and (sequel := sequel_of(counts[-1].count, sentence)):
            yield sequel
            if sequel.stated:
                counts.pop()
            counts = []
            continue
        counts = list(counts_in(sentence))
        for series in series_in(sentence, counts):
            counts = [counted for counted in counts if counted.count is not series.stated]
            yield series
        if counts:
            loose[id(sentence)] = counts
    found = list(listings(reading))
    crowding = Counter((listing.section, listing.layout) for listing in found)
    announcing = set()
    for listing in found:
        enumeration = _introduced(reading, listing, loose, alone=crowding[listing.section, listing.layout] == 1)
        announcing.add(id(enumeration.stated))
        yield enumeration
    for counts in loose.values():
        yield from (count for _, _, count in counts if count.label and id(count) not in announcing)


def _introduced(reading: Reading, listing: Listing, loose: dict[int, list[Counted]], alone: bool) -> Enumeration:
    before = _sentences_before(reading, listing)
    heading = reading.document.blocks[listing.section].text if listing.section >= 0 else ""
    titles = [(listing.title, title_label(listing.title, plural=False))]
    if before and before[0].block.kind is not BlockKind.HEADING:
        titles.append(_caption(before[0]))
    if alone and listing.layout is not Layout.ROW:
        titles.append((name_in(heading), title_label(heading)))
    titles = [(title, label) for title, label in titles if label]
    labels = [label for _, label in titles]
    counts = (
        count
        for sentence in before
        for _, _, count in reversed(loose.get(id(sentence), ()))
        if _announces(count, sentence, listing, labels, sentence is before[0], alone)
    )
    stated = min(counts, key=lambda count: count.number != len(listing.members), default=None)
    if stated and stated.label:
        titles.insert(0, (stated.category, stated.label))
    labels = list(dict.fromkeys(label for _, label in titles))
    sample = not stated and any(says("sample", "SAMPLE", sentence) for sentence in before[:1])
    ordered = is_sequence(labels) or any(says("order", "IN_ORDER", sentence) for sentence in before[:1])
    # The sections of a chapter called "Talents" are not the talents.
    is_contents = (
        listing.layout is Layout.SECTIONS and not listing.title and reading.document.blocks[listing.section].level == 1
    )
    span = listing.members[0].span.to(listing.members[-1].span)
    return Enumeration(
        reading.evidence(listing.first)._replace(span=span, sentence=span),
        titles[0][0] if titles else "",
        listing.members,
        stated,
        closed=bool(stated or (labels and not is_contents)) and not sample,
        ordered=ordered or (listing.numbered and listing.layout is not Layout.COLUMN),
        layout=listing.layout,
        labels=tuple(labels),
        sample=sample,
    )


def _sentences_before(reading: Reading, listing: Listing) -> list[Sentence]:
    """Nearest first, back to the heading or to another list."""
    blocks = reading.document.blocks
    sentences: list[Sentence] = []
    for index in range(listing.first - 1, max(listing.first - 2 - _MOST_PARAGRAPHS, -1), -1):
        block = blocks[index]
        is_parent = block.kind is BlockKind.ITEM and block.level < blocks[listing.first].level and not sentences
        if block.kind is BlockKind.PARAGRAPH or index == listing.section or is_parent:
            sentences += reversed(reading.by_block[index])
        if block.kind is not BlockKind.PARAGRAPH:
            break
    return sentences


def _caption(sentence: Sentence) -> tuple[str, str]:
    """The set named by a caption, or by a line such as "The ranks are:"."""
    tokens = sentence.tokens
    if tokens[0].key == "table":
        return name_in(sentence.text()), title_label(sentence.text())
    start = int(tokens[0].norm == "the")
    end = category_end(tokens, start)
    if end and all(token.norm in ("are", "as", "follows", "these", ":", ",", "in", "order") for token in tokens[end:]):
        return sentence.text(start, end), label_of(tokens[start:end])
    return "", ""


def _announces(
    count: Count, sentence: Sentence, listing: Listing, labels: Sequence[str], is_nearest: bool, alone: bool
) -> bool:
    """Whether a count before a list is the list's own, and not a number of its members to take or of something else."""
    size = len(listing.members)
    same_noun = any(label.rpartition(" ")[2] == count.label.rpartition(" ")[2] for label in labels)
    if count.number == size:
        is_about_it = (
            count.extent is Extent.WHOLE if listing.layout is Layout.SECTIONS else count.extent is not Extent.PART
        )
        return same_noun or (is_about_it and (is_nearest or count.extent in (Extent.WHOLE, Extent.KNOWN)))
    if count.extent is Extent.PART or abs(count.number - size) > (2 if count.extent is Extent.WHOLE else 1):
        return False
    if sum(member.key[:1].isdigit() for member in listing.members) * 2 > size:
        return False  # "One on your trade. Two anywhere."
    if count.extent in (Extent.HELD, Extent.BARE) and count.number < size and says("choice", "CHOOSE", sentence):
        return False
    if listing.layout is Layout.SECTIONS:  # "Using Skills" does not head the skills
        same_noun = any(set(label.split()) <= set(count.label.split()) for label in labels)
    if count.extent is Extent.HELD and size > _LONGEST_HELD:
        return False
    points_at_it = is_nearest and sentence.tokens[-1].norm == ":"
    if listing.layout is Layout.BULLETS:
        return points_at_it or (same_noun and alone) or (is_nearest and count.extent is not Extent.BARE)
    if count.extent is Extent.BARE:
        return points_at_it and same_noun
    is_whole_line = is_nearest and count.extent is Extent.WHOLE and count.span.end + 2 >= sentence.span().end
    points_at_it = points_at_it or is_whole_line
    return points_at_it or (same_noun and alone and (count.number > 2 or count.extent is Extent.WHOLE))
