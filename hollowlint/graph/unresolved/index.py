"""Every name that a book defines or uses, by the form that it is looked up by."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.unresolved.families import Family, families_of
from hollowlint.language.dictionary import regional_key
from hollowlint.language.play import DEFINING_VERBS
from hollowlint.language.tokens import key_of
from hollowlint.language.words import word_key, words
from hollowlint.model.deviations import Rename, Retirement
from hollowlint.model.sections import Form, Opening, Purpose, Section
from hollowlint.model.source import Span
from hollowlint.model.symbols import Status, Symbol
from hollowlint.model.terms import Definition, Naming
from hollowlint.model.usage import Usage, Use
from hollowlint.symbols.spellings import plain_key

_ONLY_USING = (Naming.ROW, Naming.COLUMN, Naming.BOLD)
_HOUSEHOLD = 12  # uses
_MOST_HOMES = 12  # a row that every stat block has may be defined hundreds of times
_BLANK = re.compile(r"[(\[<][A-Za-z]+[)\]>] (.+)|(.+) [(\[<][A-Za-z]+[)\]>]")
_NAMING_WORDS = words("called named termed dubbed")
_DEFINING_WORDS = DEFINING_VERBS | words("is are mean allow describe")


class Unresolved(NamedTuple):
    """A name that the book does not define, with the one that was probably meant."""

    name: str
    uses: Sequence[Use]
    meant: str  # empty if nothing is like it
    defined: str  # the name that was meant, a longer one that holds it, or else a sibling
    definition: Span  # of that


@lru_cache(maxsize=100_000)
def lookup_key(name: str) -> str:
    """Spaces do not count either: a Longbow is a Long Bow."""
    return "".join(map(regional_key, plain_key(key_of(name)).split()))


class NameIndex:
    """A base rulebook's definitions count as the book's own."""

    def __init__(self, graph: RuleGraph) -> None:
        self.usages = graph.facts(Usage)
        self._books = [book for book in (graph, graph.base) if book]
        self._wording = " " + " \n ".join([usage.wording for usage in self.usages]) + " "
        self.word_counts = Counter(self._wording.split())
        self.symbols: list[Symbol] = [
            each for book in self._books for each in book.symbols if each.status is Status.LIVE
        ]
        self.definitions = [term for book in self._books for term in book.definitions]
        self._homes: dict[str, list[Section]] = defaultdict(list)
        self._namings: dict[str, set[Naming]] = defaultdict(set)
        self._families: dict[str, dict[Family, Section]] = {}
        self._introduced: dict[str, bool] = {}
        self.abbreviations: set[str] = set()
        for book in self._books:
            for key, symbol in book.symbols.spellings():
                self._homes[lookup_key(key)] += symbol.homes
        for book in self._books:
            for term in book.definitions:
                if term.naming is not Naming.CAPITALS:
                    self._namings[lookup_key(term.name)].add(term.naming)
                if term.alias_of and term.naming is not Naming.FORMER:
                    self._abbreviate(book, term)
        dead = [each.old for each in graph.facts(Rename)] + [each.name for each in graph.facts(Retirement)]
        for name in dead:
            self._namings[lookup_key(name)].add(Naming.DECLARED)
        self._dead = [f" {key_of(name)} " for name in dead]
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for usage in self.usages:
            listed = {use.span: use for listing in usage.listings for use in listing.members}
            for use in ({use.span: use for use in usage.names} | listed).values():
                self.uses[use.text].append(use)

    def _abbreviate(self, book: RuleGraph, term: Definition) -> None:
        """ "Luck (LCK)" defines both, even in the middle of a sentence."""
        homes = self._homes[lookup_key(term.alias_of)]
        if not homes and term.naming is not Naming.DECLARED and (symbol := book.symbols.resolve(term.key)):
            opening = Opening(Form.LEAD, symbol.name, term.span, term.span, range(0), -1)
            homes.append(Section(opening, symbol.name, symbol.key, Purpose.RULES, book.sections.at(term.span)))
        self._homes[lookup_key(term.name)] += homes
        self.abbreviations.add(term.name)

    def count(self, name: str) -> int:
        """How often its words stand together, in any case or number."""
        return self._wording.count(f" {key_of(name)} ")

    def homes(self, name: str) -> Sequence[Section]:
        return self._homes.get(lookup_key(name), ())

    def families(self, name: str) -> Mapping[Family, Section]:
        """Those that it belongs to, each with its definition there."""
        key = lookup_key(name)
        if key not in self._families:
            homes = sorted(dict.fromkeys(self.homes(name)), key=lambda home: home.form is Form.ROW)[:_MOST_HOMES]
            self._families[key] = {family: home for home in reversed(homes) for family in families_of(home)}
        return self._families[key]

    def is_household(self, name: str) -> bool:
        """A name that is used this often is no slip, whatever stands beside it."""
        return len(self.uses.get(name, ())) >= _HOUSEHOLD

    def is_explained(self, name: str) -> bool:
        """Whether a heading, a lead or a declaration gives it. A row's key or bold type may only be using it."""
        return lookup_key(name) in self._explained

    @cached_property
    def _explained(self) -> set[str]:
        keys = {key for key, homes in self._homes.items() if any(home.form is not Form.ROW for home in homes)}
        return keys | {key for key, namings in self._namings.items() if not namings.issubset(_ONLY_USING)}

    def is_declared(self, name: str) -> bool:
        """Whether an alias, a note of its old name or the deviation table accounts for it."""
        key = f" {key_of(name)} "
        namings = self._namings.get(lookup_key(name), ())
        return Naming.DECLARED in namings or Naming.FORMER in namings or any(dead in key for dead in self._dead)

    def is_named(self, name: str) -> bool:
        """Whether anything but its capitals sets it apart, anywhere."""
        return bool(self.homes(name)) or lookup_key(name) in self._namings

    def is_introduced(self, name: str) -> bool:
        """Whether a title or a sentence says what it is: "Rite: Banish", "Fire Giants", "this is called Banish"."""
        if name not in self._introduced:
            key, (headings, leads) = key_of(name), self._titles
            is_titled = f" {key} " in headings or f" {key} \n" in leads
            self._introduced[name] = is_titled or any(map(_introduces, self.uses.get(name, ())))
        return self._introduced[name]

    def fills_a_blank(self, name: str) -> bool:
        """Whether a heading gives all its words but the first or last, with a bracket in that one's place."""
        parts = key_of(name).split()
        return len(parts) > 1 and not self._blanks.isdisjoint([(*parts[:-1], ""), ("", *parts[1:])])

    @cached_property
    def _blanks(self) -> set[tuple[str, ...]]:
        titles = {home.title for homes in self._homes.values() for home in homes if home.form is not Form.ROW}
        found = filter(None, map(_BLANK.fullmatch, titles))
        return {("", *key_of(each[1]).split()) if each[1] else (*key_of(each[2]).split(), "") for each in found}

    @cached_property
    def _titles(self) -> tuple[str, str]:
        sections = [each for book in self._books for each in book.sections.sections if each.form is not Form.ROW]
        headings = {section.title for section in sections if section.is_headed}
        leads = {section.title.partition("(")[0] for section in sections if not section.is_headed}
        return "".join([f" {key_of(title)} \n" for title in headings]), "".join(
            [f" {key_of(title)} \n" for title in leads]
        )

    def uses_of(self, name: str) -> Iterator[Use]:
        """A name of several words is still itself inside a longer run of capitals: "Greater Fire Bolt"."""
        if " " not in name:
            yield from (use for use in self.uses.get(name, ()) if use.marked)
            return
        for text in [text for text in self.uses if name in text]:
            start = text.index(name)
            end = start + len(name)
            is_whole = not (text[start - 1 : start].isalpha() or text[end : end + 1].isalpha())
            if is_whole and (text == name or not self.is_explained(text)):
                yield from (part_of(use, start, end) for use in self.uses[text])


def _introduces(use: Use) -> bool:
    return use.glossed or use.before in _NAMING_WORDS or (not use.marked and word_key(use.after) in _DEFINING_WORDS)


def part_of(use: Use, start: int, end: int) -> Use:
    words = use.words[use.text.count(" ", 0, start) : use.text.count(" ", 0, end) + 1]
    span = words[0].to(words[-1]) if words else Span(use.span.path, use.span.start + start, use.span.start + end)
    before = key_of(use.text[:start]).rpartition(" ")[2] or use.before
    return use._replace(text=use.text[start:end], span=span, before=before, marked=use.marked or start > 0, words=words)
