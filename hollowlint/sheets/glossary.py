"""The glossary: each term that the book defines and then uses, in its own words."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from hollowlint.graph.dead_names.renames import Names
from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import ARTICLES, capitalised, words
from hollowlint.model.deviations import Entry, Rename
from hollowlint.model.facts import Grid, Origin
from hollowlint.model.pages import Link, Notice, Section, Slugs, Term
from hollowlint.model.prose import Paragraph, RuleSentence
from hollowlint.model.sections import Purpose
from hollowlint.model.source import Span
from hollowlint.model.span_set import SpanSet
from hollowlint.model.styled import carried, joined
from hollowlint.model.symbols import Status
from hollowlint.model.terms import Definition, Naming
from hollowlint.sections.purposes import is_remark
from hollowlint.sections.table_layout import entries
from hollowlint.sheets.contents import Contents, Part
from hollowlint.sheets.items import Compositor
from hollowlint.sheets.likeness import gist, title_stems

GLOSSARY = "glossary"
_DEFINES = words("is are means equals stands")
_NAMES = words("call calls called known termed named")
_AFTER_LEAD = re.compile(r"^(?:[\s:—]|\.(?!\d)|–(?!d?\d)|-+(?=\s))*")  # never a minus sign or a decimal point
_LONGEST_DEFINITION = 420
_LONGEST_ENTRY_TERM = 3
_LONGEST_TERM = 4
_SUBJECT_WORDS = 3  # before a term, in a sentence that is about it
_SCANT = 70
_MOST_DEFINITIONS = 3  # a lead that opens more blocks than this is a label, such as "Range:"


class _Meaning(NamedTuple):
    rank: int  # the lowest is the surest
    span: Span
    text: str
    is_local: bool = False  # a lead's or a row's, which may hold only under its heading


def glossary(compositor: Compositor, links: Mapping[tuple[str, str], Link]) -> list[Section]:
    """`links` leads from a pointer and a heading's or entry's title to the sheet that prints it."""
    contents = compositor.contents
    names = contents.graph.view(Names)
    meanings = _Meanings(compositor)
    slugs = Slugs()
    terms: dict[str, Term] = {}
    for key, definitions in sorted(meanings.candidates.items()):
        if names.status(key) is Status.LIVE and names.current(key) == key and (meaning := meanings.best(key)):
            own = [definition for definition in definitions if not definition.alias_of]
            name = next((each.name for each in own if each.span.overlaps(meaning.span)), names.display(key))
            name = _as_spelled(name, meaning.text)
            pointer = contents.pointer(meaning.span)
            link = links.get((pointer, meanings.owner(meaning.span)))
            pointer = " › ".join(filter(None, [pointer, *meanings.scope(meaning, key)]))
            terms[key] = Term(capitalised(name), slugs.take(f"term {name}"), meaning.text, pointer, link=link)
    other_names = {key: rename.old for key, rename in names.renames.items() if names.successor(key)}
    other_names |= {key_of(alias): alias for key in terms for alias in names.aliases(key)}
    for key, name in sorted(other_names.items()):
        current = names.current(key)
        if current not in terms and contents is not contents.whole:
            continue  # it may be explained only in what is left out
        if current not in terms:
            new, place = names.successor(key) or current, names.renames[key].span
            terms[current] = Term(capitalised(new), slugs.take(f"term {new}"), pointer=contents.pointer(place))
        target = terms[current]
        terms[key] = Term(
            capitalised(name), slugs.take(f"term {name}"), see=target.name, link=Link(GLOSSARY, target.anchor)
        )
    ordered = sorted(terms.values(), key=lambda term: (term.anchor, term.name))
    sections = [Section(letter, tuple(run)) for letter, run in groupby(ordered, _initial)]
    return sections or [Section("", (Notice("No defined term was found in this book."),))]


def _as_spelled(name: str, text: str) -> str:
    """Without an article, and with the capitals that its definition gives it."""
    name = name.removeprefix("The ")
    at = text.lower().find(name.lower())
    spelled = text[at : at + len(name)] if at >= 0 else name
    return max(name, spelled, key=lambda each: sum(map(str.isupper, each))) if spelled.lower() == name.lower() else name


def _initial(term: Term) -> str:
    letter = term.anchor.removeprefix("term")[1:2].upper()
    return letter if letter.isalpha() else "#"


class _Meanings:
    def __init__(self, compositor: Compositor) -> None:
        self._contents: Contents = compositor.contents
        self._disputes = compositor.disputes
        graph = self._contents.graph
        self._starts = [graph.order(part.span) for part in self._contents.parts]
        self._uses: Counter[str] = Counter()
        self._subjects: dict[str, list[tuple[Paragraph, int]]] = defaultdict(list)
        self._leads: Counter[str] = Counter()
        for part in self._contents.parts:
            if isinstance(part, Paragraph):
                self._leads[key_of(part.evidence.lead)] += 1
                self._uses.update({term for statement in part.statements for term in statement.terms})
                for index, statement in enumerate(part.statements):
                    self._subjects[_subject(statement)].append((part, index))
        self.candidates: dict[str, list[Definition]] = defaultdict(list)
        shown = SpanSet(part.span for part in self._contents.parts)
        is_whole = self._contents is self._contents.whole
        for definition in graph.definitions:
            if not (is_whole or shown.overlaps(definition.span)):
                continue
            if definition.naming is not Naming.COLUMN and not self._is_label(definition):
                self.candidates[definition.alias_of or definition.key].append(definition)
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        renaming = {rename.evidence.entry for rename in graph.facts(Rename)}
        for entry in self._contents.entries:
            # "Armor Rules" is about Armor.
            name = " ".join(word for word in entry.title.split() if title_stems(word) or not gist(word).stems)
            if (
                key_of(name) in self.candidates
                and len(name.split()) <= _LONGEST_ENTRY_TERM
                and entry.title not in renaming
            ):
                self._entries[key_of(name)].append(entry)

    def _is_label(self, definition: Definition) -> bool:
        """A field such as "Range:", a result to roll, or a title or step that names no thing."""
        section = self._contents.graph.sections.at(definition.span)
        is_title = section.span.overlaps(definition.span)
        if is_title and (section.is_field or section.opening.rolled or section.purpose is Purpose.EXAMPLE):
            return True
        name = definition.name.split()
        is_phrase = len(name) > _LONGEST_TERM or not definition.name[:1].isalpha() or is_remark(definition.name)
        return is_phrase or self._leads[definition.key] > _MOST_DEFINITIONS

    def owner(self, span: Span) -> str:
        """The title of the heading or entry that a place is under."""
        part, topic = self._part_at(span), self._contents.topic_at(span)
        return topic.title if topic else part.evidence.entry if part else ""

    def scope(self, meaning: _Meaning, key: str) -> list[str]:
        """The headings without which one foe's or one action's rule would pass for a rule of the game."""
        topic = self._contents.topic_at(meaning.span) if meaning.is_local else None
        trail = self._contents.trail(topic) if topic and topic.level else []
        return [self._disputes.title(each.span, each.title) for each in trail if key_of(each.title) != key]

    def best(self, key: str) -> _Meaning | None:
        """The manuscript's words before the deviation table's, and "X is …" before a mere mention."""
        forms = dict.fromkeys([key, *(each.key for each in self.candidates[key] if each.naming is Naming.DECLARED)])
        found = [self._meaning(0, part, index) for form in forms for part, index in self._subjects.get(form, ())]
        named = any(definition.naming is Naming.LEAD or definition.alias_of for definition in self.candidates[key])
        found += self._in_entry(key)
        if not any(found) and not named and self._uses[key] < 2:
            return None
        found += [meaning for definition in self.candidates[key] for meaning in self._at(definition)]
        order = self._contents.graph.order
        return min(filter(None, found), key=lambda meaning: (meaning.rank, order(meaning.span)), default=None)

    def _in_entry(self, key: str) -> Iterator[_Meaning | None]:
        """A rule that has an entry is explained under its heading in a home chapter, or else by the entry."""
        contents = self._contents
        for entry in self._entries.get(key, ()):
            topics = [
                topic for home in contents.homes[entry.title] for topic in contents.topics_on(entry, home.chapter)
            ]
            topics = [topic for topic in topics if title_stems(topic.title) == title_stems(entry.title)]
            fullest = max((topic.parts for topic in topics), key=len, default=[])
            for parts in (fullest, contents.entry_parts[entry.title]):
                if not parts or isinstance(parts[0], Grid):
                    continue
                if parts is not fullest or title_stems(entry.title) & gist(parts[0].statements[0].text).stems:
                    yield self._meaning(1, parts[0], 0)

    def _at(self, definition: Definition) -> Iterator[_Meaning | None]:
        part = self._part_at(definition.span)
        if definition.naming is Naming.HEADING and (topic := self._contents.topic_at(definition.span)):
            first = topic.parts[0] if topic.parts else None
            for index, each in enumerate(first.statements[:2] if isinstance(first, Paragraph) else ()):
                if isinstance(first, Paragraph) and _explains(each.text, definition.name):
                    yield self._meaning(2, first, 0 if gist(each.text).follows_on else index)
        elif isinstance(part, Grid) and definition.naming is Naming.ROW and part.headed:
            yield self._row(part, definition.span)
        elif isinstance(part, Paragraph) and definition.naming is Naming.LEAD:
            yield self._meaning(1, part, 0, lead=part.evidence.lead)
        elif isinstance(part, Paragraph) and definition.naming is Naming.BOLD:
            places = (index for index, each in enumerate(part.statements) if each.span.contains(definition.span))
            yield from (
                self._meaning(3, part, i) for i in places if _explains(part.statements[i].text, definition.name)
            )

    def _meaning(self, rank: int, part: Paragraph, index: int, lead: str = "") -> _Meaning | None:
        """A sentence with those that follow on from it or make exceptions to it. A named rule is given whole."""
        statements = [part.statements[index]]
        for place, statement in enumerate(later := part.statements[index + 1 :]):
            is_scant = len(statements) == 1 and len(statements[0].text) < _SCANT and not statement.text.endswith(":")
            is_bent = any(gist(each.text).bends for each in later[place:])
            if not (lead or is_scant or is_bent or gist(statement.text).follows_on):
                break
            statements.append(statement)
        span = statements[0].span.to(statements[-1].span)
        text, disputed = self._disputes.renamed(span, joined(statement.text for statement in statements))
        text = carried(text, _AFTER_LEAD.sub("", text.removeprefix(lead)))
        if not 0 < len(text) <= _LONGEST_DEFINITION or text.endswith((":", " this.", " that.")) or disputed:
            return None
        return _Meaning(rank + 5 * (part.evidence.origin is Origin.DEVIATION), span, text, is_local=bool(lead))

    def _row(self, grid: Grid, span: Span) -> _Meaning | None:
        index = bisect_right(grid.cells, span.start, key=lambda cells: cells[0].start) - 1
        for row, columns, labels in entries(grid.rows, grid.headed):
            places = grid.cells[row][columns]
            if row == index and (whole := places[0].to(places[-1])).overlaps(span):
                name = next((at for at, place in enumerate(places) if place.overlaps(span)), 0)
                cells = [*zip(labels, grid.rows[row][columns], strict=True)]
                kind, _ = cells.pop(name)
                text = "; ".join(f"{label}: {cell}" if label else cell for label, cell in cells if cell)
                if 0 < len(text) <= _LONGEST_DEFINITION and not self._disputes.within(whole):
                    return _Meaning(4, whole, f"{kind}. " * bool(kind) + f"{text.rstrip('.')}.", is_local=True)
        return None

    def _part_at(self, span: Span) -> Part | None:
        index = bisect_right(self._starts, self._contents.graph.order(span)) - 1
        parts: Sequence[Part] = self._contents.parts
        return parts[index] if index >= 0 and parts[index].span.overlaps(span) else None


def _explains(text: str, name: str) -> bool:
    """Whether a sentence opens with a term or gives its name. Bold is also used for stress, and for a mere mention."""
    said, found, _ = f" {' '.join(token.key for token in tokenize(text))} ".partition(f" {key_of(name)} ")
    before = said.split()
    is_named = not (_NAMES.isdisjoint(before) and _DEFINES.isdisjoint(before[-_SUBJECT_WORDS:]))
    return bool(found) and (len(before) <= _SUBJECT_WORDS or is_named)


def _subject(statement: RuleSentence) -> str:
    """The term in "A Ward is a …" or "Ward (W) equals …", or nothing."""
    tokens = tokenize(statement.text[:90])
    verb = next((index for index, token in enumerate(tokens[:-1]) if token.norm in _DEFINES), 0)
    if not verb or (tokens[verb].norm in ("is", "are") and tokens[verb + 1].norm not in ARTICLES | {"one"}):
        return ""
    key = key_of(statement.text[: tokens[verb].start].partition("(")[0])
    return key if key in statement.terms else ""
