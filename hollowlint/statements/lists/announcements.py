"""What the heading and the prose around bullets, a table or a run of sections say about them."""

from collections.abc import Mapping, Sequence

from hollowlint.language.words import words
from hollowlint.model.document import BlockKind
from hollowlint.model.lists import Count, Extent, Layout, noun_of
from hollowlint.model.sentence import Sentence
from hollowlint.sections.leads import name_in
from hollowlint.statements.lists.categories import category_end, label_of, says, title_label
from hollowlint.statements.lists.counts import Counted
from hollowlint.statements.lists.layouts import Listing
from hollowlint.statements.reading import Reading

_MOST_PARAGRAPHS = 3  # between a count and the list that it announces
_LONGEST_HELD = 20  # a row of a longer table may well stand for two things
_CAPTION_ENDINGS = words("are as follows these in order , :")


class Surroundings:
    def __init__(self, reading: Reading, listing: Listing, alone: bool) -> None:
        """`alone` is whether the section holds no other list in the same layout."""
        self._reading, self._listing, self._alone = reading, listing, alone
        heading = reading.document.blocks[listing.section] if listing.section >= 0 else None
        # The sections of a chapter called "Talents" are not the talents.
        is_chapter = heading is not None and heading.level == 1
        self.is_contents = is_chapter and listing.layout is Layout.SECTIONS and not listing.title
        is_own_block = listing.layout not in (Layout.ROW, Layout.VALUES)
        self.before = self._sentences_before() if is_own_block else []
        titles = [(title_label(listing.title, plural=False), listing.title)]
        titles += [_caption(sentence) for sentence in self.before[:1] if sentence.block is not heading]
        if heading and alone and is_own_block:
            titles.append((title_label(heading.text), name_in(heading.text)))
        self.titles = {label: title for label, title in titles if label}

    def count(self, loose: Mapping[int, Sequence[Counted]]) -> Count | None:
        """The list's own count among those near it. One that is right is preferred."""
        counts = [
            count
            for sentence in self.before
            for _, count in reversed(loose.get(id(sentence), ()))
            if self._announces(count, sentence)
        ]
        counts += [
            count for sentence in self._recap() for _, count in loose.get(id(sentence), ())[:1] if self._is_near(count)
        ]
        return min(counts, key=lambda count: count.number != len(self._listing.members), default=None)

    def _sentences_before(self) -> list[Sentence]:
        """Nearest first, back to the heading or to another list."""
        blocks, first = self._reading.document.blocks, self._listing.first
        sentences: list[Sentence] = []
        for index in range(first - 1, max(first - 2 - _MOST_PARAGRAPHS, -1), -1):
            block = blocks[index]
            is_parent = block.kind is BlockKind.ITEM and block.level < blocks[first].level and not sentences
            if block.kind is BlockKind.PARAGRAPH or index == self._listing.section or is_parent:
                sentences += reversed(self._reading.by_block[index])
            if block.kind is not BlockKind.PARAGRAPH:
                break
        return sentences

    def _recap(self) -> list[Sentence]:
        """A sentence straight after bullets that opens "These five questions …"."""
        document, listing = self._reading.document, self._listing
        if listing.layout is not Layout.BULLETS:
            return []
        after = document.lists[document.blocks[listing.first].group].items[-1] + 1
        return [
            sentence
            for sentences in self._reading.by_block[after : after + 1]
            for sentence in sentences[:1]
            if sentence.block.kind is BlockKind.PARAGRAPH
            and sentence.tokens[0].norm in ("these", "those")
            and sentence.tokens[-1].norm != ":"
        ]

    def _is_near(self, count: Count) -> bool:
        error = abs(count.number - len(self._listing.members))
        return count.extent is not Extent.PART and error <= (2 if count.extent is Extent.WHOLE else 1)

    def _announces(self, count: Count, sentence: Sentence) -> bool:
        """Whether a count is the list's own, and not a number of its members to take, or of something else."""
        layout, extent = self._listing.layout, count.extent
        is_nearest = sentence is self.before[0]
        if layout is Layout.SECTIONS:  # "Using Skills" does not head the skills
            same_noun = any(set(label.split()) <= set(count.label.split()) for label in self.titles)
        else:
            same_noun = noun_of(count.label) in map(noun_of, self.titles)
        if count.number == len(self._listing.members):
            is_about_it = extent is Extent.WHOLE if layout is Layout.SECTIONS else extent is not Extent.PART
            return same_noun or (is_about_it and (is_nearest or extent in (Extent.WHOLE, Extent.KNOWN)))
        if not self._is_near(count) or self._may_differ(count, sentence):
            return False
        has_colon = is_nearest and sentence.tokens[-1].norm == ":"
        if layout is Layout.BULLETS:
            return has_colon or (same_noun and self._alone) or (is_nearest and extent is not Extent.BARE)
        if extent is Extent.BARE:
            return has_colon and same_noun
        ends_on_it = is_nearest and extent is Extent.WHOLE and count.span.end + 2 >= sentence.span().end
        return has_colon or ends_on_it or (same_noun and self._alone and (count.number > 2 or extent is Extent.WHOLE))

    def _may_differ(self, count: Count, sentence: Sentence) -> bool:
        """The good reasons for a list not to be as long as the number before it."""
        members = self._listing.members
        is_fewer = count.number < len(members)
        return (
            2 * sum(member.key[:1].isdigit() for member in members) > len(members)  # "One here. Two anywhere."
            or (is_fewer and count.extent in (Extent.HELD, Extent.BARE) and says("choice", "CHOOSE", sentence))
            or (is_fewer and self.is_contents)
            or (count.extent is Extent.HELD and len(members) > _LONGEST_HELD)
        )


def _caption(sentence: Sentence) -> tuple[str, str]:
    """The label and title in a caption, or in a line such as "The ranks are:"."""
    tokens = sentence.tokens
    if tokens[0].key == "table":
        return title_label(sentence.text()), name_in(sentence.text())
    start = int(tokens[0].norm == "the")
    end = category_end(tokens, start)
    if end and all(token.norm in _CAPTION_ENDINGS for token in tokens[end:]):
        return label_of(tokens[start:end]), sentence.text(start, end)
    return "", ""
