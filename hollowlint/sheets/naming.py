"""Finds what a name in the settings stands for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Entry
from hollowlint.model.errors import HollowlintError, did_you_mean
from hollowlint.model.sections import Form
from hollowlint.sheets.contents import QUICK_REFERENCE_ROLE, Contents, Topic
from hollowlint.sheets.plan import Name

_STEP = re.compile(r"\s+[›>]\s+")


class Named(NamedTuple):
    entries: list[Entry]
    topics: list[Topic]  # each stands for its subheadings too
    are_records: bool = False  # the topics are the members of a kind


def find(contents: Contents, name: Name, setting: str) -> Named:
    """Fails if the book has nothing of that name. What this edition leaves out is simply not found."""
    named = _named(contents, name)
    if named.entries or named.topics or any(_named(contents.whole, name)[:2]):
        return named
    if isinstance(name, int):
        raise HollowlintError(f'hollowlint.toml: "build.{setting}" names chapter {name}; there is none')
    titles = [entry.title for entry in contents.whole.entries] + [topic.title for topic in contents.whole.topics]
    if _STEP.search(name):
        titles = [" › ".join(path) for topic in contents.whole.topics for path in _paths(topic)]
    fault = f'"build.{setting}" names "{name}", but no entry, heading, table or kind of record has that name'
    raise HollowlintError(f"hollowlint.toml: {fault}{did_you_mean(name, titles)}")


def _named(contents: Contents, name: Name) -> Named:
    if isinstance(name, int):
        homed = (each for each in contents.entries if any(h.chapter == name for h in contents.homes[each.title]))
        return Named([] if contents.chapter(name) else list(homed), contents.chapter(name))
    key = _key(name)
    entries = [entry for entry in contents.entries if _key(entry.title) == key]
    *above, last = map(_key, _STEP.split(name))
    topics = [
        topic
        for topic in contents.topics
        if _key(topic.title) == key or (above and _key(topic.title) == last and _is_under(topic, above))
    ]
    topics += [] if above else [each for each in contents.openings if key in _folders(contents, each)]
    if entries or topics:
        return Named(entries, outermost(topics))
    if tables := [
        replace(topic, parts=[grid], children=[])
        for topic in contents.topics
        for grid in topic.tables
        if grid.headed and _key(grid.rows[0][0]) == key
    ]:
        return Named([], tables)
    homes = {
        home
        for symbol in contents.graph.symbols
        if any(kind.word == key for kind in symbol.kinds)
        for home in symbol.homes
        if home.is_record
    }
    return Named([], [topic for topic in contents.topics if contents.section_of(topic) in homes], are_records=True)


def _key(title: str) -> str:
    return key_of(title.replace("’", "'")) or title.casefold()


def _is_under(topic: Topic, titles: list[str]) -> bool:
    around = (_key(each.title) for each in list(topic.upwards())[1:])
    return all(title in around for title in reversed(titles))


def _folders(contents: Contents, opening: Topic) -> list[str]:
    folders = (each for each in contents.section_of(opening).upwards() if each.form is Form.FOLDER)
    return [_key(re.sub("[_-]+", " ", folder.title)) for folder in folders]


def _paths(topic: Topic) -> Iterator[list[str]]:
    """The ways to name a heading, shortest first."""
    titles = [each.title for each in topic.upwards()][::-1]
    yield titles[-1:]
    yield from ([title, titles[-1]] for title in reversed(titles[:-1]))
    yield titles


def name_of(contents: Contents, topic: Topic) -> str:
    """The shortest that means this heading alone."""
    names = [" › ".join(path) for path in _paths(topic)]
    return next((name for name in names if _named(contents, name)[:2] == ([], [topic])), names[-1])


def outermost(topics: Iterable[Topic]) -> list[Topic]:
    found = dict.fromkeys(topics)
    return [topic for topic in found if found.keys().isdisjoint(list(topic.upwards())[1:])]


def without(contents: Contents, names: Iterable[Name], setting: str) -> Contents:
    """The book less some of its parts, and less each entry that is written up in one of them."""
    found = [find(contents, name, setting) for name in names]
    if not found:
        return contents
    topics = {member for named in found for topic in named.topics for member in topic.family()}
    entries = {entry.title for named in found for entry in named.entries}
    for entry in contents.entries:
        homes = [home.chapter for home in contents.homes[entry.title] if home.role != QUICK_REFERENCE_ROLE]
        own = [topic for number in homes for topic in contents.topics_on(entry, number)]
        if entry.title in entries:
            topics.update(member for topic in own for member in topic.family())
        elif not topics.isdisjoint([*own, *(opening for number in homes for opening in contents.chapter(number))]):
            entries.add(entry.title)
    spans = {part.span for topic in topics for part in topic.parts}
    spans |= {topic.span for topic in topics.intersection(contents.topics)}
    spans |= {part.span for title in entries for part in contents.entry_parts[title]}
    return Contents(contents.graph, contents, spans, entries)
