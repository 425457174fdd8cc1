"""All of a book's facts, behind typed queries."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from hollowlint.model.facts import Chapter, Fact
from hollowlint.model.source import Span
from hollowlint.model.terms import Definition

F = TypeVar("F", bound=Fact)
V = TypeVar("V")


class RuleGraph:
    """Conflicting facts coexist. Results come in reading order, whatever order the files were found in."""

    def __init__(
        self,
        facts: Iterable[Fact],
        definitions: Sequence[Definition],
        paths: Sequence[str],
        base: "RuleGraph | None" = None,
        exists: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.paths = tuple(paths)
        self.definitions = definitions
        self.base = base  # the base rulebook, when the config names its folder
        self.exists = exists  # whether the book holds a file or folder that is not a chapter, such as a picture
        self._facts: dict[type[Fact], list[Any]] = defaultdict(list)
        self._views: dict[Callable[[RuleGraph], Any], Any] = {}
        self._file_order = {path: place for place, path in enumerate(paths)}
        for fact in facts:
            self._facts[type(fact)].append(fact)
        for same_type in self._facts.values():
            same_type.sort(key=lambda fact: self.order(fact.evidence.span))

    def order(self, span: Span) -> tuple[int, int]:
        """A sort key for reading order."""
        return self._file_order.get(span.path, -1), span.start

    def facts(self, fact_type: type[F]) -> Sequence[F]:
        return self._facts.get(fact_type, ())

    def all_facts(self) -> list[Fact]:
        everything = (fact for same_type in self._facts.values() for fact in same_type)
        return sorted(everything, key=lambda fact: (self.order(fact.span), type(fact).__name__))

    def view(self, build: Callable[["RuleGraph"], V]) -> V:
        """An index or analysis over the facts, built once."""
        if build not in self._views:
            self._views[build] = build(self)
        view: V = self._views[build]
        return view

    def chapter_at(self, span: Span) -> Chapter | None:
        chapters = self.view(_chapters_by_file).get(span.path, [])
        index = bisect_right(chapters, span.start, key=lambda chapter: chapter.extent.start) - 1
        return chapters[index] if index >= 0 else None


def _chapters_by_file(graph: RuleGraph) -> dict[str, list[Chapter]]:
    by_file = defaultdict(list)
    for chapter in graph.facts(Chapter):
        by_file[chapter.span.path].append(chapter)
    return by_file
