"""Picks a book's key rules, for a quick reference that nobody has planned."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from hollowlint.language.play import SUBJECT_OF
from hollowlint.model.facts import Grid
from hollowlint.model.sections import Purpose
from hollowlint.sheets.cards import is_about_the_book, rule_parts
from hollowlint.sheets.catalogues import catalogued
from hollowlint.sheets.contents import Contents, Topic
from hollowlint.sheets.excerpts import Excerpt, count_words, excerpts_of
from hollowlint.sheets.likeness import gist, is_said_by
from hollowlint.sheets.weights import weights

# Paper is measured in the words that would fill it.
_PAGE_WORDS, _PAGE_SPACE = 1065, 1450
_HEADING_SPACE, _PARAGRAPH_SPACE, _ROW_SPACE = 22, 8, 11
_SHORTLIST = 200  # passages for each page
_LEAST_SHARE = 0.001  # of the weight of the sixth best passage; white paper is better than anything lighter
_FEWEST_SUBJECTS = 3  # for a summary to be of the rules, and not of one class or chapter
_SCRAP = 20  # words
_NEARLY_FULL = 0.15  # of the room left


class Room(NamedTuple):
    words: float  # more are not read, even where they would fit
    space: float

    @classmethod
    def of(cls, pages: float) -> "Room":
        return cls(pages * _PAGE_WORDS, pages * _PAGE_SPACE)

    def holds(self, other: "Room") -> bool:
        return other.words <= self.words and other.space <= self.space

    def less(self, other: "Room") -> "Room":
        return Room(self.words - other.words, self.space - other.space)


class Filling:
    """A page as it fills. Whatever is taken brings along all that it needs."""

    def __init__(self, contents: Contents, room: Room) -> None:
        self._contents, self._room = contents, room
        self._reserve = Room(*(_NEARLY_FULL * each for each in room))
        self.taken: set[Excerpt] = set()
        self._printed: dict[Topic, list[Excerpt]] = defaultdict(list)
        self._covered: Counter[str] = Counter()

    def take(self, excerpts: Iterable[Excerpt]) -> bool:
        """All of them, or none if they do not fit."""
        new = self._new(excerpts)
        if not self._room.holds(size := self._size(new)):
            return False
        self._room = self._room.less(size)
        self.taken.update(new)
        for excerpt in new:
            self._printed[excerpt.topic].append(excerpt)
            self._covered[excerpt.subject] += 1
        return True

    def fill(self, worth: Mapping[Excerpt, float]) -> None:
        """The weightiest first, but a subject or a heading counts for less the more of it is on the page."""
        waiting = list(worth)

        def gain(excerpt: Excerpt) -> float:
            crowding = (1 + 0.2 * self._covered[excerpt.subject]) ** 2
            crowding *= 1 + 0.1 * len(self._printed.get(excerpt.topic, ()))
            return worth[excerpt] / crowding / (1 + self._size(self._new([excerpt])).space / 200)

        while waiting := [e for e in waiting if e not in self.taken and self._room.holds(self._size(self._new([e])))]:
            waiting.remove(best := max(waiting, key=gain))
            if not self._is_stray(best) and not self._repeats(best):
                self.take([best])

    def _new(self, excerpts: Iterable[Excerpt]) -> list[Excerpt]:
        return list(dict.fromkeys(e for excerpt in excerpts for e in excerpt.with_needs() if e not in self.taken))

    def _size(self, excerpts: Sequence[Excerpt]) -> Room:
        topics = {excerpt.topic for excerpt in excerpts} - self._printed.keys()
        titles = [each.title for topic in topics for each in self._contents.trail(topic)]
        titles += [self._contents.pointer(topic.span) for topic in topics]
        words = sum(excerpt.words for excerpt in excerpts)
        parts = [part for excerpt in excerpts for part in excerpt.parts]
        gaps = sum(_ROW_SPACE * len(part.rows) if isinstance(part, Grid) else _PARAGRAPH_SPACE for part in parts)
        return Room(words + sum(map(count_words, titles)), words + gaps + _HEADING_SPACE * len(topics))

    def _is_stray(self, excerpt: Excerpt) -> bool:
        """The last of the room would otherwise go to whatever is short: a heading for one remark, or a new chapter."""
        if excerpt.topic in self._printed:
            return False
        is_remark = excerpt.words < _SCRAP and not any(gist(text).measures for text in excerpt.texts)
        if is_remark and gist(excerpt.topic.title).stems.isdisjoint(SUBJECT_OF):
            return True
        is_new = all(topic.chapter is not excerpt.topic.chapter for topic in self._printed)
        return is_new and not self._room.holds(self._reserve)

    def _repeats(self, excerpt: Excerpt) -> bool:
        """Whether other chapters on the page say most of what it does."""
        others = [text for each in self.taken if each.topic.chapter is not excerpt.topic.chapter for text in each.texts]
        return 2 * sum(is_said_by(text, others) for text in excerpt.texts) > len(excerpt.texts)


def digest(contents: Contents, room: Room, summaries: Collection[Topic], inside: Topic | None) -> list[Excerpt]:
    """`summaries` open the chapters that the book calls its quick reference, and `inside` one to leave out."""
    topics = [topic for topic in rule_topics(contents) if inside not in [*topic.upwards()]]
    whole = [
        Excerpt(topic, parts) for topic in topics if (parts := rule_parts(topic)) and not _welcomes(contents, topic)
    ]
    if Filling(contents, room).take(whole):
        return whole
    entries = catalogued(contents)
    topics = [topic for topic in topics if topic not in entries]
    summary = _summary(contents, topics, summaries)
    excerpts = excerpts_of(contents, topics, whole=summary)
    worth, page = weights(contents, excerpts), Filling(contents, room)
    ranked = sorted(excerpts, key=lambda excerpt: -worth[excerpt])
    least = _LEAST_SHARE * worth[ranked[:6][-1]] if ranked else 0
    if not page.take(own := [excerpt for excerpt in excerpts if excerpt.topic in summary]):
        page.fill({excerpt: worth[excerpt] for excerpt in own})
    shortlist = ranked[: round(_SHORTLIST * room.words / _PAGE_WORDS)]
    page.fill({excerpt: worth[excerpt] for excerpt in shortlist if worth[excerpt] > least})
    return sorted((each for each in excerpts if each in page.taken), key=lambda each: each.topic not in summary)


def rule_topics(contents: Contents) -> list[Topic]:
    """Without the imprint, examples, optional rules and notes on changes."""
    in_force = (Purpose.RULES, Purpose.SUMMARY)
    return [t for t in contents.topics if contents.section_of(t).purpose in in_force and not is_about_the_book(t)]


def _welcomes(contents: Contents, topic: Topic) -> bool:
    """Whether it is the book's opening words, with no figure in them."""
    is_first = topic is contents.topics[0] and topic.children and not topic.tables
    return bool(is_first) and not any(gist(text).measures for text in Excerpt(topic, topic.parts).texts)


def _summary(contents: Contents, topics: Sequence[Topic], chapters: Collection[Topic]) -> set[Topic]:
    """The headings of the book's own summaries of its rules."""
    families: dict[Topic, list[Topic]] = defaultdict(list)
    for topic in topics:
        heads = [t for t in topic.upwards() if t in chapters or contents.section_of(t).purpose is Purpose.SUMMARY]
        if heads:
            families[heads[-1]].append(topic)
    return {
        topic
        for head, family in families.items()
        if head in chapters
        or len({subject for each in family for subject in Excerpt(each, each.parts).subjects}) >= _FEWEST_SUBJECTS
        for topic in family
    }
