"""The renames, retirements and aliases that one entry states."""

from collections.abc import Iterator

from hollowlint.extract.names.fields import Row
from hollowlint.extract.names.labels import Role
from hollowlint.extract.names.things import CHANGES, Thing, listed_things, name_tags, things_in
from hollowlint.model.deviations import Alias, Rename, Retirement
from hollowlint.model.sentence import Sentence
from hollowlint.syntax.phrase import Phrase

Change = Rename | Retirement | Alias


def changes(row: Row) -> Iterator[Change]:
    for sentence in row.sentences(Role.TEXT, Role.NOW, Role.NOTES):
        yield from stated_changes(sentence)
    was = [thing for sentence in row.sentences(Role.WAS) for thing in listed_things(sentence)]
    now = [thing for sentence in row.sentences(Role.NOW) for thing in listed_things(sentence)]
    if len(was) == len(now) == 1:
        yield from _renames(was, now, True)
    elif not row.having(Role.NOW):
        yield from _retirements(was)


def stated_changes(sentence: Sentence) -> Iterator[Change]:
    tags = name_tags(sentence)
    for phrase in CHANGES.find("renaming", sentence, tags):
        if phrase.name == "reversed" and (inner := CHANGES.match("renaming", sentence, phrase.children[1].start, tags)):
            phrase = inner  # "the game replaces Cool with Poise"
        yield from _renames(*_sides(phrase), True)
    for phrase in CHANGES.find("retiring", sentence, tags):
        yield from _retirements(things_in(phrase.one("old")))


def _sides(phrase: Phrase) -> tuple[list[Thing], list[Thing]]:
    if phrase.name == "reversed":
        return things_in(phrase.one("old2")), things_in(phrase.one("old"))
    return things_in(phrase.one("old")), things_in(phrase.one("new"))


def _renames(olds: list[Thing], news: list[Thing], exact: bool) -> Iterator[Rename]:
    for old in olds if news else ():
        yield Rename(old.evidence, old.name, news[0].name, old.category, exact)


def _retirements(things: list[Thing]) -> Iterator[Retirement]:
    for thing in things:
        yield Retirement(thing.evidence, thing.name)
