"""Divides a heading's text into the least pieces that are still right when printed alone."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, islice, pairwise, product

from hollowlint.language.play import SUBJECT_OF
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Grid
from hollowlint.model.prose import Paragraph, RuleSentence
from hollowlint.model.sections import Purpose
from hollowlint.sections.purposes import purpose_of
from hollowlint.sheets.cards import wording
from hollowlint.sheets.catalogues import entries_under
from hollowlint.sheets.contents import Contents, Part, Topic
from hollowlint.sheets.likeness import gist, points_back, title_stems

_WORD = re.compile(r"[^\W_]+")
_POINTS_TO_TABLE = re.compile(r"\b(?:table|chart|(?:see|shown|listed|given) below)\b", re.IGNORECASE)
_POINTS_ON = re.compile(
    r":$|\b(?:the following(?! (?:round|turn|day|morning|week|scene|session)\b)|as follows|of the \w+s below)\b"
    r"[^.]*\.?$",
    re.IGNORECASE,
)
_COUNTS = re.compile(r"\b(?:three|four|five|six|two|[2-6]) (?:\w+ ){0,2}\w+s\b[^.]*:$")
_HEDGES = re.compile(r"\b(?:normally|usually|typically|generally|ordinarily|by default|most)\b", re.IGNORECASE)
_EXPLAINS = re.compile(r"(?:That|This) (?:means|gives|lets|allows|costs|lasts|applies|includes)\b")
_OPENS_CASE = re.compile(r"\W?(?:If|When|Whenever|While|Once|On an?) ")
_REQUIRES = re.compile(r"\bmust\b")
_SPECIAL_CASES = re.compile(r"\b(?:special cases?|exceptions?|restrictions?)\b", re.IGNORECASE)
_ASIDE = re.compile(
    r"^(?:[\w’' ]{1,30}, )?for (?:instance|example),|\b(?:is an|are|is another) (?:good )?examples? (?:of|where)\b"
    r"|^(?:in )?this (?:section|chapter),? (?:covers|describes|explains|contains|details|presents|we)\b",
    re.IGNORECASE,
)
_LONGEST_CAPTION = 25  # words
_LONGEST_ITEM = 60  # words, on average
_LONGEST_STEP = 18  # words, on average
_LONGEST_CHOICE = 250  # words, for one option to bring the others
_REACH = 3  # headings between a sentence and the table that it says is below
_FEWEST_RECORDS = 5
_ROLLED_SHARE = 0.8
_SHARED_WITH_RULE = 2  # words, for a later exception to be about it


@dataclass(eq=False)
class Excerpt:
    topic: Topic
    parts: list[Part]
    entries: Sequence[Topic] = ()  # if it is the catalogue under its heading
    needs: list["Excerpt"] = field(default_factory=list)  # those that it leans on, and those that bend it

    @cached_property
    def texts(self) -> list[str]:
        """Each sentence, and each row of a table."""
        return [
            text
            for part in self.parts
            for text in (map(" ; ".join, part.rows) if isinstance(part, Grid) else (s.text for s in part.statements))
        ]

    @cached_property
    def words(self) -> int:
        return sum(map(count_words, [*wording(self.parts), *(entry.title for entry in self.entries)]))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word for text in self.texts for word in gist(text).stems)

    @cached_property
    def subjects(self) -> Counter[str]:
        """How often it speaks of each subject of play."""
        said = [word for text in (self.topic.title, *self.texts) for word in sorted(gist(text).stems)]
        return Counter(SUBJECT_OF[word] for word in said if word in SUBJECT_OF)

    @cached_property
    def subject(self) -> str:
        """The one that its heading names, or else the one that it speaks of most."""
        named = {SUBJECT_OF.get(word) for word in gist(self.topic.title).stems}
        return max(self.subjects, key=lambda subject: (subject in named, self.subjects[subject]), default="")

    @cached_property
    def rolls(self) -> int:
        """How many ways to roll it holds. A catalogue of them is long only because it is many rules."""
        said = [gist(" ".join(wording(entry.parts))).stems for entry in self.entries]
        count = sum(any(SUBJECT_OF.get(word) == "roll" for word in stems) for stems in said)
        return count if count and count >= _ROLLED_SHARE * len(said) else 1

    @property
    def resolves(self) -> bool:
        """Whether it says what comes of a roll."""
        return {"roll", "outcome"} <= self.subjects.keys()

    @property
    def has_table(self) -> bool:
        return any(isinstance(part, Grid) for part in self.parts)

    def with_needs(self) -> list["Excerpt"]:
        found = [self]
        for excerpt in found:
            found += [each for each in excerpt.needs if each not in found]
        return found


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def excerpts_of(contents: Contents, topics: Sequence[Topic], *, whole: Container[Topic] = ()) -> list[Excerpt]:
    """In the order of `topics`. Those in `whole` keep the sentences that only introduce or justify a rule."""
    own = {topic: _excerpts_under(contents, topic, whole=topic in whole) for topic in topics}
    for topic, excerpts in own.items():
        for excerpt, other in product(excerpts, (each for bent in topic.qualifies for each in own.get(bent, ()))):
            other.needs.append(excerpt)
            # The opening of a long chapter is not the one rule that a heading in it bends.
            excerpt.needs += [other] if other.topic.level or len(other.topic.children) < _FEWEST_RECORDS else []
        outcomes = [found[0] for child in topic.children if _names_an_outcome(child) and (found := own.get(child))]
        for pair in pairwise(outcomes if sum(each.words for each in outcomes) <= _LONGEST_CHOICE else ()):
            _bind(*pair)
        if entries := entries_under(contents, topic):
            parts = [part for entry in entries for member in entry.family() for part in member.parts]
            excerpts += [Excerpt(topic, parts, entries)] if parts else []
    for excerpts in own.values():
        for index, excerpt in enumerate(excerpts):
            promised = [] if excerpt.entries else _promised(excerpt, excerpts[index + 1 :], own)
            excerpt.needs += promised
            if all(each.has_table for each in promised) or sum(each.words for each in promised) <= _LONGEST_CHOICE:
                for each in promised:
                    each.needs.append(excerpt)
    return [excerpt for excerpts in own.values() for excerpt in excerpts]


def _names_an_outcome(topic: Topic) -> bool:
    return any(SUBJECT_OF.get(word) == "outcome" for word in gist(topic.title).stems)


def _bind(one: Excerpt, other: Excerpt) -> None:
    one.needs.append(other)
    other.needs.append(one)


def _promised(excerpt: Excerpt, rest: list[Excerpt], own: Mapping[Topic, list[Excerpt]]) -> list[Excerpt]:
    """The table or the options that it points on to: the `rest` of its heading, or the headings after that."""
    topic, last = excerpt.topic, excerpt.parts[-1]
    if excerpt.has_table or isinstance(last, Grid):
        return []
    prose = [part for part in excerpt.parts if isinstance(part, Paragraph) and part.kind is BlockKind.PARAGRAPH]
    counts = len(prose) == len(excerpt.parts) == 2 and _COUNTS.search(prose[0].text) and not prose[1].evidence.lead
    points_on = counts or (last.kind is not BlockKind.ITEM and _POINTS_ON.search(last.text))
    if not (points_on or any(map(_POINTS_TO_TABLE.search, excerpt.texts))):
        return []
    siblings = topic.parent.children if topic.parent else [topic]
    after = topic.children or siblings[siblings.index(topic) + 1 :]
    is_below = points_on or any(" below" in text for text in excerpt.texts)
    near = [*topic.family()][1 : 1 + _REACH] + after[:_REACH] if is_below else topic.children[:1]
    tables = (each for each in (*rest, *(each for member in near for each in own.get(member, ()))) if each.has_table)
    if not points_on or (not counts and rest and rest[0].has_table) or _POINTS_TO_TABLE.search(excerpt.texts[-1]):
        return list(islice(tables, 1))
    return rest or [each for member in after for each in own.get(member, ())]


def _excerpts_under(contents: Contents, topic: Topic, *, whole: bool) -> list[Excerpt]:
    runs = _runs(topic.parts) if whole or topic.qualifies else map(_trimmed, _runs(topic.parts))
    excerpts = [
        excerpt
        for parts in runs
        if parts
        for excerpt in ([Excerpt(topic, parts)] if _lists_records(contents, parts) else _divided(Excerpt(topic, parts)))
    ]
    for index, excerpt in enumerate(excerpts):
        leans = gist(excerpt.texts[0]).follows_on or _SPECIAL_CASES.search(excerpt.texts[0])
        if index and isinstance(excerpt.parts[0], Paragraph) and leans:
            excerpt.needs.append(excerpts[index - 1])
        if index and _opens_with_its_rule(excerpts[0]):
            excerpt.needs.append(excerpts[0])
        if excerpt.resolves:  # the first word on a roll is the rule, and what follows are its cases
            excerpt.needs += islice((each for each in excerpts[:index] if each.resolves), 1)
        for distance, later in enumerate(excerpts[index + 1 :]):
            if isinstance(later.parts[0], Paragraph) and _bends(later, excerpt, is_next=not distance):
                excerpt.needs.append(later)
    return excerpts


def _opens_with_its_rule(first: Excerpt) -> bool:
    """A table, or a passage that says when the heading applies or what it requires. What follows are notes on it."""
    opening = gist(first.texts[0])
    applies = bool(opening.conditions) and title_stems(first.topic.title) <= opening.stems
    requires = any(
        _REQUIRES.search(text) and title_stems(first.topic.title) <= gist(text).stems for text in first.texts
    )
    return applies or requires or isinstance(first.parts[0], Grid)


def _lists_records(contents: Contents, run: Sequence[Part]) -> bool:
    """As with a paragraph for each class. One of them alone would pass for a rule of the game."""
    named = [part for part in run if part.evidence.lead and isinstance(part, Paragraph)]
    return len(named) >= _FEWEST_RECORDS and all(contents.graph.sections.at(each.span).is_record for each in named)


def _divided(excerpt: Excerpt) -> list[Excerpt]:
    """A list of whole paragraphs is prose with bullets. Its items may stand alone, but not the words that open it."""
    pieces: list[Excerpt] = []
    for part in excerpt.parts:
        if isinstance(part, Grid) or part.number:
            return [excerpt]
        if not pieces or part.level <= 1:
            pieces.append(Excerpt(excerpt.topic, []))
        pieces[-1].parts.append(part)
    if excerpt.words < _LONGEST_ITEM * len(pieces) or len(pieces) == 1:
        return [excerpt]
    for index, piece in enumerate(pieces):
        piece.needs += pieces[index + 1 :] if piece.texts[-1].endswith(":") else []
    return pieces


def _bends(later: Excerpt, rule: Excerpt, *, is_next: bool) -> bool:
    opening = gist(later.texts[0])
    if is_next and _SPECIAL_CASES.search(later.texts[0]):
        return True
    if is_next and (opening.is_exception or (opening.bends and (opening.follows_on or len(later.texts) == 1))):
        return True
    exceptions = (each for each in map(gist, later.texts) if each.is_exception)
    return any(
        len(each.stems & gist(text).stems) >= max(_SHARED_WITH_RULE, len(each.stems) / 3)
        for each in exceptions
        for text in rule.texts
    )


def _runs(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """A list, a table or a row of named options stays whole, with the sentence that introduces it."""
    run: list[Part] = []
    for is_list, group in groupby(parts, lambda part: isinstance(part, Paragraph) and part.kind is BlockKind.ITEM):
        members = list(group)
        is_terse = is_list and sum(map(count_words, wording(members))) <= _LONGEST_STEP * len(members)
        for index, part in enumerate(members):
            if run and not ((is_terse and index) or _continues(run, part)):
                yield run
                run = []
            run.append(part)
    yield from filter(None, [run])


def _continues(run: Sequence[Part], part: Part) -> bool:
    before = run[-1]
    if isinstance(before, Grid):
        return isinstance(part, Paragraph) and part.text.startswith(("*", "†"))
    if before.text.endswith(":") or (isinstance(part, Paragraph) and before.kind is part.kind is BlockKind.CODE):
        return True
    if isinstance(part, Grid):
        return before.kind is not BlockKind.ITEM and count_words(before.text) <= _LONGEST_CAPTION
    if part.kind is BlockKind.ITEM:
        if any(isinstance(each, Paragraph) and each.kind is not BlockKind.ITEM for each in run):
            return True
        # Some books set every paragraph as a bullet. Only steps, options and sub-points make a list.
        return part.level > 1 or (_is_option(part) and (_is_option(before) or before.kind is not BlockKind.ITEM))
    return bool(part.evidence.lead and before.evidence.lead)


def _is_option(part: Paragraph) -> bool:
    return bool(part.number or part.evidence.lead or not part.text.endswith("."))


def _trimmed(run: list[Part]) -> list[Part]:
    """Without the sentences that only introduce or justify a rule. What follows a colon is never cut."""
    first, *rest = run
    if all(map(_is_beside_the_rule, run)):
        return []
    if isinstance(first, Grid) or first.kind in (BlockKind.ITEM, BlockKind.CODE) or first.evidence.lead:
        return run
    statements = first.statements
    kept = [_states_rule(each) for each in statements]
    kept[-1] = kept[-1] or bool(rest)
    for index in range(1, len(kept)):
        own, text = gist(statements[index].text), statements[index].text
        goes_on = (
            own.bends or _EXPLAINS.match(text) or _OPENS_CASE.match(text) or _HEDGES.search(statements[index - 1].text)
        )
        kept[index] = kept[index] or (any(kept[:index]) and own.is_exception) or bool(kept[index - 1] and goes_on)
    for index in reversed(range(1, len(kept))):
        kept[index - 1] = kept[index - 1] or (kept[index] and _sets_up(*statements[index - 1 : index + 1]))
    # A sentence between two that are kept may be what the second is about.
    for index, statement in enumerate(statements):
        kept[index] |= any(kept[:index]) and any(kept[index:]) and not _ASIDE.search(statement.text)
    chosen = tuple(statement for statement, keep in zip(statements, kept, strict=True) if keep)
    return [replace(first, statements=chosen), *rest] if chosen else []


def _sets_up(before: RuleSentence, rule: RuleSentence) -> bool:
    """Whether a sentence says what the next is about, when it applies, or when it does not."""
    if points_back(rule.text):
        return True
    limits = _OPENS_CASE.match(before.text) or gist(before.text).is_exception
    return bool(limits) and not _ASIDE.search(before.text)


def _is_beside_the_rule(part: Part) -> bool:
    """A paragraph that is labelled optional, or an example that brings up no cap or exception."""
    if isinstance(part, Grid):
        return False
    if part.text.lower().startswith(("for example", "for instance")):
        return not any(gist(each.text).is_exception for each in part.statements)
    return purpose_of(part.evidence.lead) is Purpose.VARIANT


def _states_rule(statement: RuleSentence) -> bool:
    own = gist(statement.text)
    if _ASIDE.search(statement.text) and not (own.bends or own.is_exception):
        return False
    signs = len(own.stems & SUBJECT_OF.keys()) + bool(own.names) + own.is_rule + bool(own.conditions)
    return own.measures or signs > 2 or (signs > 1 and len(own.stems) < 10)
