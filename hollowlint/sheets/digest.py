"""Picks a book's key rules, for a quick reference that nobody has planned."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import log

from hollowlint.language.tokens import key_of
from hollowlint.model.facts import Grid
from hollowlint.model.prose import Paragraph, RuleSentence
from hollowlint.sheets.cards import has_mechanics, is_about_the_book, rule_parts, with_their_exceptions, wording
from hollowlint.sheets.contents import Contents, Topic
from hollowlint.sheets.likeness import gist, title_stems

# How much a word in a chapter's title says that the chapter is needed at the table.
_CHAPTER_WEIGHTS = {
    **dict.fromkeys(title_stems("combat fighting dice checks tests tasks actions procedures equipment"), 2),
    **dict.fromkeys(title_stems("core basics playing resolution"), 4),
}
_ROOM = 12_000  # letters; about two pages
_LONGEST_TOPIC = 2200
_MOST_NAMESAKES = 4  # a heading that recurs more often is a field of some catalogue
_LEAST_SHARE_OF_BEST = 0.22


def digest(contents: Contents, left_out: Collection[Topic]) -> list[Topic]:
    """Whole headings, so that no rule loses its exception, in the book's order. `left_out` are chapters' openings."""
    namesakes = Counter(key_of(topic.title) for topic in contents.topics)
    reach: Counter[str] = Counter()  # how many headings' text uses each word
    for topic in contents.topics:
        reach.update({word for statement in _statements(topic) for word in gist(statement.text).stems})
    openings = [opening for opening in contents.openings if opening not in left_out]
    homed = {
        topic
        for entry in contents.entries
        for home in contents.homes[entry.title]
        for topic in contents.topics_on(entry, home.chapter)
    }
    sizes, worth = {}, {}
    for opening in openings:
        weight = max((_CHAPTER_WEIGHTS.get(word, 1) for word in title_stems(opening.title)), default=1)
        for topic in opening.family():
            if topic is contents.topics[0] and topic.children and not topic.tables:
                continue  # the book's welcome
            if is_about_the_book(topic):
                continue
            size = sum(map(len, wording(rule_parts(topic))))
            is_core = weight == max(_CHAPTER_WEIGHTS.values()) and any(gist(s.text).is_rule for s in _statements(topic))
            if (
                size <= _LONGEST_TOPIC
                and namesakes[key_of(topic.title)] <= _MOST_NAMESAKES
                and (is_core or (topic in homed and size) or has_mechanics(contents, topic))
            ):
                fame = max((reach[word] for word in title_stems(topic.title)), default=0)
                sizes[topic], worth[topic] = size, weight * _mechanics(contents, topic) * (1 + log(1 + fame) / 2)
    return [topic for topic in with_their_exceptions(contents.topics, _best(sizes, worth)) if topic.parts]


def _best(sizes: Mapping[Topic, int], worth: Mapping[Topic, float]) -> set[Topic]:
    if sum(sizes.values()) <= _ROOM:
        return set(sizes)
    chosen, room, least = set(), _ROOM, max(worth.values()) * _LEAST_SHARE_OF_BEST
    for topic in sorted(sizes, key=lambda topic: -worth[topic]):
        if sizes[topic] <= room and worth[topic] >= least:
            chosen.add(topic)
            room -= sizes[topic]
    return chosen


def _statements(topic: Topic) -> list[RuleSentence]:
    return [statement for part in topic.parts if isinstance(part, Paragraph) for statement in part.statements]


def _mechanics(contents: Contents, topic: Topic) -> float:
    """From 2 for plain rules, upwards for figures, formulas and tables."""
    statements = _statements(topic)
    figures = min(sum(gist(each.text).measures for each in statements), 2)
    formulas = any(each.span in contents.formulas or each.span in contents.spelled for each in statements)
    return 2 + figures / 2 + formulas + max(map(_table_worth, topic.tables), default=0)


def _table_worth(grid: Grid) -> float:
    """A table to roll on for inspiration has figures only in its first column."""
    cells = [cell for row in grid.rows for cell in row[1:]]
    return min(1.5, 3 * sum(any(map(str.isdigit, cell)) for cell in cells) / max(len(cells), 1))
