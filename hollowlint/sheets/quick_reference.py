"""The quick reference: the rules that the deviation table or the config sends to it, or else a digest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from hollowlint.language.tokens import key_of
from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.model.pages import Notice, Section
from hollowlint.sheets.cards import entry_card, rule_parts, topic_card
from hollowlint.sheets.catalogues import catalogue_items
from hollowlint.sheets.contents import QUICK_REFERENCE_ROLE, Contents, Topic
from hollowlint.sheets.digest import Room, digest
from hollowlint.sheets.excerpts import Excerpt
from hollowlint.sheets.items import Compositor

_TITLES = ("quick reference", "cheat sheet", "rules summary", "reference sheet")
_NOTHING = Section("", (Notice("No rule was found in this book."),))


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
        summaries = contents.chapter(chapter) if chapter is not None else []
        return _excerpt_cards(compositor, digest(contents, Room.of(2), summaries, inside)) or [_NOTHING]
    for title in extra:
        sections += named_cards(compositor, title, "quick-reference-entries", inside)
    pulled = {topic for entry in sent if chapter is not None for topic in contents.topics_on(entry, chapter)}
    pulled = {member for topic in pulled for member in topic.family()}
    for opening in contents.chapter(chapter) if chapter is not None else ():
        own = (topic for topic in opening.family() if topic.tables and topic not in pulled and opening is not inside)
        sections += [topic_card(compositor, topic) for topic in own]
    return list(dict.fromkeys(sections)) or [_NOTHING]


def _excerpt_cards(compositor: Compositor, excerpts: Sequence[Excerpt]) -> list[Section]:
    cards = []
    for topic, run in groupby(excerpts, lambda excerpt: excerpt.topic):
        own = list(run)
        card = topic_card(compositor, topic, [part for each in own if not each.entries for part in each.parts])
        cards.append(replace(card, items=(*card.items, *catalogue_items(compositor, own[-1].entries))))
    return [card for card in cards if card.items]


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
