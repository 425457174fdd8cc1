"""The renames and aliases that one entry states."""

from collections.abc import Iterator

from hollowlint.extract.clauses import is_conditional
from hollowlint.extract.names.fields import Row
from hollowlint.extract.names.labels import Role
from hollowlint.extract.names.subject import Intent, intent, old_names, title_names
from hollowlint.extract.names.things import CHANGES, Thing, listed_things, name_tags, things_in
from hollowlint.language.tokens import key_of
from hollowlint.language.words import CONJUNCTIONS, PREPOSITIONS, words
from hollowlint.model.deviations import Alias, Rename
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.syntax.phrase import Phrase

_ONLY_THE_NAME = words("everywhere throughout contexts rename renamed name")
_MAY_FOLLOW = CONJUNCTIONS | words("everywhere throughout in for across under from rename instead")


def renames(row: Row) -> Iterator[Rename]:
    prose = row.sentences(Role.TEXT, Role.NOW, Role.NOTES)
    says_so = intent(row) is Intent.RENAME
    only_the_name = says_so or any(sentence.words & _ONLY_THE_NAME for sentence in prose)
    for sentence in prose + row.sentences(Role.TITLE):
        for phrase in _statements(sentence):
            yield from _stated(row, phrase, says_so, only_the_name)
    if intent(row) in (Intent.RENAME, None):
        yield from _side_by_side(row, says_so)


def aliases(row: Row) -> Iterator[Alias]:
    for sentence in row.sentences(Role.TEXT, Role.NOW, Role.NOTES):
        for phrase in CHANGES.find("aliasing", sentence, name_tags(sentence)):
            first, second = things_in(phrase.one("old")), things_in(phrase.one("other", "new"))
            fulls, shorts = (second, first) if phrase.name == "reversed" else (first, second)
            yield from (Alias(short.evidence, short.name, full.name) for full in fulls[:1] for short in shorts)


def _statements(sentence: Sentence) -> Iterator[Phrase]:
    tags = name_tags(sentence)
    for phrase in CHANGES.find("renaming", sentence, tags):
        # "The game replaces Cool with Poise" also opens like "Poise replaces Cool".
        verb = phrase.first("REPLACES")
        longer = CHANGES.match("renaming", sentence, verb.start, tags) if verb else None
        chosen = longer if longer and longer.end > phrase.end else phrase
        if not is_conditional(sentence, chosen.start):
            yield chosen


def _stated(row: Row, phrase: Phrase, says_so: bool, only_the_name: bool) -> Iterator[Rename]:
    first, second = phrase.first("old"), phrase.one("other", "new")
    if first is None and phrase.start > 0:
        return
    if first is None:
        subjects = title_names(row) if phrase.name == "reversed" else old_names(row)
    else:
        subjects = _subjects(phrase, first)
    plainly = phrase.first("RENAMED", "RENAME", "FORMERLY", "READ") is not None
    others = things_in(second) if plainly or _is_complete(second) else []
    olds, news = (others, subjects[-1:]) if phrase.name == "reversed" else (subjects, others)
    if phrase.first("FORMERLY", "WAS") is None and len(olds) != len(news):
        news = news[:1] if phrase.first("RENAMED") or len(news) == 1 else []
    is_swap = phrase.first("REPLACED", "REPLACES", "REPLACE") is not None
    if phrase.first("FORMERLY") and not says_so:
        olds = [old for old in olds if old.marked or CHANGES.cued(phrase.sentence, "CALLED")]  # "used to be slower"
    if not (plainly or says_so or all(new.marked for new in news)):
        return  # "healing is now slower"
    if not plainly and not is_swap and first and first.tokens[0].norm in ("a", "an") and not says_so:
        olds = [old for old in olds if old.name.islower()]  # "a Wounded hero becomes Dying"
    certain = plainly or says_so or (is_swap and all(old.marked and old.category != "system" for old in olds))
    exact = plainly or not is_swap or only_the_name or len(olds) > len(news) or any(old.category for old in olds)
    yield from _pairs(olds, news, exact and certain, implied=not certain)


def _subjects(phrase: Phrase, side: Phrase) -> list[Thing]:
    """Nothing for "the bonus for Luck is renamed…", and only Grit for "For hunters, Grit is renamed…"."""
    things = things_in(side)
    separators = [separator.key for separator in side.all("SEPARATOR")]
    if side.start == phrase.start and side.start and side.sentence.tokens[side.start - 1].norm in PREPOSITIONS:
        return things[1:] if separators[:1] == [","] else []
    is_list = (separators and separators[-1] not in (",", ", and")) or len(separators) > 1
    return things if is_list or side.start > phrase.start else things[-1:]


def _is_complete(side: Phrase) -> bool:
    """ "Initiative is now Wits + 2" gives a formula, not a name."""
    following = side.sentence.tokens[side.end : side.end + 1]
    if not following or following[0].norm in _MAY_FOLLOW:
        return True
    return following[0].kind is TokenKind.SYMBOL and following[0].norm not in "+×*=%"


def _side_by_side(row: Row, says_so: bool) -> Iterator[Rename]:
    """Was and Now columns that hold only names."""
    olds = _cell_names(row, Role.WAS)
    news = _cell_names(row, Role.NOW)
    called = any(CHANGES.cued(sentence, "CALLED") for sentence in row.sentences(Role.WAS))
    if not news and (says_so or called):
        news = title_names(row)
    if not olds and says_so:
        olds = [thing for sentence in row.sentences(Role.REPLACES) for thing in listed_things(sentence)]
    certain = says_so or called or (not row.having(Role.TYPE) and all(thing.marked for thing in olds + news))
    if len(news) == 1:
        yield from _pairs(olds, news, exact=certain, implied=not says_so)


def _cell_names(row: Row, role: Role) -> list[Thing]:
    for sentence in row.sentences(role)[:1]:
        for naming in CHANGES.find("naming", sentence, name_tags(sentence)):
            return things_in(naming)
        return listed_things(sentence)
    return []


def _pairs(olds: list[Thing], news: list[Thing], exact: bool, implied: bool) -> Iterator[Rename]:
    if len(news) != len(olds):
        news = news[:1] * len(olds)
    for old, new in zip(olds, news, strict=False):
        category = old.category or new.category
        names = [(old, new)]
        if short := old.abbreviation:
            names.append((short, new.abbreviation or new))
        for was, now in names:
            if key_of(was.name) != key_of(now.name):
                yield Rename(was.evidence, was.name, now.name, category, exact, implied)
