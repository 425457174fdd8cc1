"""The quick reference: the rules that the deviation table or the config sends to it, or else a digest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from hollowlint.language.tokens import key_of
from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.model.facts import Grid
from hollowlint.model.pages import Notice, Section
from hollowlint.model.prose import Paragraph
from hollowlint.sheets.cards import entry_card, has_mechanics, rule_parts, topic_card, wording
from hollowlint.sheets.contents import QUICK_REFERENCE_ROLE, Contents, Topic
from hollowlint.sheets.items import Compositor
from hollowlint.sheets.likeness import gist, title_stems

_TITLES = ("quick reference", "cheat sheet", "rules summary", "reference sheet")
_RULES_CHAPTER = title_stems("core basics combat fighting playing dice checks tests resolution actions")
_DIGEST_LETTERS = 9000  # about two pages
_LONGEST_TOPIC = 2200
_MOST_NAMESAKES = 2


def quick_reference_chapter(contents: Contents) -> int | None:
    """The chapter that the table most often calls its quick reference, or else one that calls itself so."""
    homes = (home for homes in contents.homes.values() for home in homes)
    named = Counter(home.chapter for home in homes if home.role == QUICK_REFERENCE_ROLE)
    titled = (
        opening.chapter.number
        for opening in contents.openings
        if opening.chapter and any(title in opening.title.lower() for title in _TITLES)
    )
    return max(sorted(named), key=named.__getitem__) if named else next(titled, None)


def quick_reference(
    compositor: Compositor, chapter: int | None, extra: Sequence[str], inside: Topic | None = None
) -> list[Section]:
    """`inside` opens the chapter that will hold the result, whose own text is then not repeated."""
    contents = compositor.contents
    sent = [
        entry
        for entry in contents.entries
        if any(home.chapter == chapter or home.role == QUICK_REFERENCE_ROLE for home in contents.homes[entry.title])
    ]
    sections = [entry_card(compositor, entry, inside) for entry in sent]
    if not sent and not extra:
        sections = [topic_card(compositor, topic) for topic in _digest(contents, chapter, inside)]
    for title in extra:
        sections += named_cards(compositor, title, "quick-reference-entries", inside)
    pulled = {topic for entry in sent if chapter is not None for topic in contents.topics_on(entry, chapter)}
    pulled = {member for topic in pulled for member in topic.family()}
    for opening in contents.chapter(chapter) if chapter is not None else ():
        own = (topic for topic in opening.family() if topic.tables and topic not in pulled and opening is not inside)
        sections += [topic_card(compositor, topic) for topic in own]
    return list(dict.fromkeys(sections)) or [Section("", (Notice("No table or formula was found in this book."),))]


def named_cards(compositor: Compositor, title: str, setting: str, inside: Topic | None = None) -> list[Section]:
    """The entry with this title, or else every heading with it. `setting` is where the config gives the title."""
    contents, key = compositor.contents, key_of(title)
    if entries := [entry for entry in contents.entries if key_of(entry.title) == key]:
        return [entry_card(compositor, entry, inside) for entry in entries]
    if topics := [topic for topic in contents.topics if key_of(topic.title) == key]:
        return [topic_card(compositor, member) for topic in topics for member in topic.family() if rule_parts(member)]
    titles = [*(entry.title for entry in contents.entries), *(topic.title for topic in contents.topics)]
    fault = f'"build.{setting}" names "{title}", but no entry or heading has that title'
    raise HollowlintError(f"hollowlint.toml: {fault}{did_you_mean(title, titles)}")


def _digest(contents: Contents, chapter: int | None, inside: Topic | None) -> Iterator[Topic]:
    """Whole headings, so that no rule loses its exception, for as long as there is room. They keep the book's order."""
    skipped = {opening.chapter for opening in [*contents.chapter(chapter or -1), *filter(None, [inside])]}
    namesakes = Counter(key_of(topic.title) for topic in contents.topics)
    reach = _reach(contents)
    sizes = {
        topic: sum(map(len, wording(rule_parts(topic))))
        for topic in contents.topics
        if topic.chapter not in skipped and namesakes[key_of(topic.title)] <= _MOST_NAMESAKES
        if has_mechanics(contents, topic)
    }
    chosen, room = set(), _DIGEST_LETTERS
    for topic in sorted(sizes, key=lambda topic: -_worth(contents, topic, reach)):
        if sizes[topic] <= min(room, _LONGEST_TOPIC):
            chosen.add(topic)
            room -= sizes[topic]
    return (topic for topic in sizes if topic in chosen)


def _reach(contents: Contents) -> Counter[str]:
    """How many headings' text uses each term."""
    reach: Counter[str] = Counter()
    for topic in contents.topics:
        paragraphs = (part for part in topic.parts if isinstance(part, Paragraph))
        reach.update({term for part in paragraphs for statement in part.statements for term in statement.terms})
    return reach


def _worth(contents: Contents, topic: Topic, reach: Counter[str]) -> float:
    """Tables of figures, formulas and dice count most, under a name that the rest of the book keeps using."""
    statements = [each for part in topic.parts if isinstance(part, Paragraph) for each in part.statements]
    mechanics = max(map(_table_worth, topic.tables), default=0)
    mechanics += 2 * any(each.span in contents.formulas or each.span in contents.spelled for each in statements)
    mechanics += min(sum(any(map(str.isdigit, each.text)) and bool(gist(each.text).figures) for each in statements), 2)
    in_rules_chapter = bool(topic.chapter and title_stems(topic.chapter.title) & _RULES_CHAPTER)
    return mechanics * (1 + log(1 + reach[key_of(topic.title)]) / 2) * (3 if in_rules_chapter else 1)


def _table_worth(grid: Grid) -> float:
    """A table to roll on for inspiration has figures only in its first column."""
    cells = [cell for row in grid.rows for cell in row[1:]]
    return 1 + 2 * min(1, 2 * sum(any(map(str.isdigit, cell)) for cell in cells) / max(len(cells), 1))
