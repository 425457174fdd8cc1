"""What was checked, entry by entry and file by file."""

from collections import defaultdict

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.coverage import Coverage, Shortfall, Tally
from hollowlint.model.deviations import Alias, Entry, Rename, Retirement
from hollowlint.model.facts import Fact, Gap
from hollowlint.model.sections import Purpose
from hollowlint.model.source import Span


class BookCoverage:
    def __init__(self, graph: RuleGraph) -> None:
        self._checked: dict[tuple[str, str], int] = defaultdict(int)
        self._shortfalls: dict[tuple[str, str], list[Shortfall]] = defaultdict(list)
        self._prose: dict[tuple[str, str], list[Span]] = defaultdict(list)
        for tally in graph.facts(Tally):
            path, shortfalls = tally.span.path, self._shortfalls[_owner(tally)]
            self._checked[_owner(tally)] += tally.checked
            shortfalls += [Shortfall(Span(path, *at)) for at in tally.unchecked]
            shortfalls += [Shortfall(Span(path, *at), left=left) for at, left in tally.partial]
            self._prose[_owner(tally)] += [Span(path, *at) for at in tally.prose]
        for gap in graph.facts(Gap):
            self._shortfalls[_owner(gap)].append(Shortfall(gap.span, gap.reason))
        # A title or a pair of columns can change a name with no sentence to count.
        for change in (*graph.facts(Rename), *graph.facts(Retirement), *graph.facts(Alias)):
            self._checked[_owner(change)] = self._checked[_owner(change)] or 1
        self.entries = [self._coverage(entry.title, entry.span) for entry in graph.facts(Entry)]
        self.files = [self._coverage("", Span(path, 0, 0)) for path in graph.paths]  # the text outside any entry

    def _coverage(self, title: str, span: Span) -> Coverage:
        owner = span.path, title
        shortfalls = tuple(sorted(self._shortfalls[owner]))
        prose = tuple(each for each in self._prose[owner] if not any(each.overlaps(gap.span) for gap in shortfalls))
        return Coverage(title, span, self._checked[owner], shortfalls, prose)


def history_files(graph: RuleGraph) -> list[str]:
    """Archives, change notes and playtest feedback, whose rules are not compared."""
    firsts = ((path, graph.sections.in_file(path)[:1]) for path in graph.paths)
    return [path for path, first in firsts if first and first[0].purpose is Purpose.HISTORY]


def _owner(fact: Fact) -> tuple[str, str]:
    return fact.span.path, fact.evidence.entry
