"""What was checked, entry by entry and file by file."""

from collections import defaultdict

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.coverage import Coverage, Shortfall, Tally
from hollowlint.model.deviations import Alias, Entry, Rename, Retirement
from hollowlint.model.facts import Fact, Gap
from hollowlint.model.source import Span


class BookCoverage:
    def __init__(self, graph: RuleGraph) -> None:
        self._checked: dict[tuple[str, str], int] = defaultdict(int)
        self._shortfalls: dict[tuple[str, str], list[Shortfall]] = defaultdict(list)
        for tally in graph.facts(Tally):
            self._checked[_owner(tally)] += tally.checked
            self._shortfalls[_owner(tally)] += [Shortfall(Span(tally.span.path, *at)) for at in tally.unchecked]
        for gap in graph.facts(Gap):
            self._shortfalls[_owner(gap)].append(Shortfall(gap.span, gap.reason))
        # A title or a pair of columns can change a name with no sentence to count.
        for change in (*graph.facts(Rename), *graph.facts(Retirement), *graph.facts(Alias)):
            self._checked[_owner(change)] = self._checked[_owner(change)] or 1
        self.entries = [self._coverage(entry.title, entry.span) for entry in graph.facts(Entry)]
        self.files = [self._coverage("", Span(path, 0, 0)) for path in graph.paths]  # the text outside any entry

    def _coverage(self, title: str, span: Span) -> Coverage:
        owner = span.path, title
        return Coverage(title, span, self._checked[owner], tuple(sorted(self._shortfalls[owner])))


def _owner(fact: Fact) -> tuple[str, str]:
    return fact.span.path, fact.evidence.entry
