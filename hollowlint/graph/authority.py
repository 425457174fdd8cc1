"""Which of two statements the book means to be believed."""

from collections import defaultdict
from enum import IntEnum

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.deviations import Home, Relation
from hollowlint.model.facts import Evidence, Origin, Stance

_SUMMARIES = ("quick reference", "cheat sheet", "summary", "at a glance", "reference sheet", "recap")


class Standing(IntEnum):
    """The higher wins."""

    ECHO = 0  # an example or a summary, which only repeats a rule
    PROSE = 1
    DEFINITION = 2  # a table, or an entry under its own name
    HOME = 3  # in a chapter that the deviation table names for the rule
    DEVIATION = 4
    SOURCE_OF_TRUTH = 5  # in a chapter that the deviation table itself defers to

    @property
    def reason(self) -> str:
        """A label for the place that wins."""
        return {
            Standing.DEFINITION: "the definition says",
            Standing.HOME: "the rule's home chapter says",
            Standing.DEVIATION: "the deviation table says",
            Standing.SOURCE_OF_TRUTH: "the source of truth says",
        }.get(self, "the rule says")


class Authority:
    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        self._homes: dict[tuple[str, int], list[Home]] = defaultdict(list)
        for home in graph.facts(Home):
            if home.relation is Relation.DEFINED_IN:
                self._homes[home.evidence.entry, home.chapter].append(home)

    def standing(self, evidence: Evidence, entry: str = "") -> Standing:
        """`entry` is the title of the deviation-table entry that the rule in dispute belongs to, if any."""
        if evidence.stance is not Stance.RULE:
            return Standing.ECHO
        if evidence.origin is Origin.DEVIATION:
            return Standing.DEVIATION
        if any(cue in heading.lower() for heading in evidence.headings for cue in _SUMMARIES):
            return Standing.ECHO
        chapter = self._graph.chapter_at(evidence.span) if entry else None
        if chapter and chapter.number is not None and (homes := self._homes.get((entry, chapter.number))):
            return Standing.SOURCE_OF_TRUTH if any(home.source_of_truth for home in homes) else Standing.HOME
        return Standing.PROSE if evidence.origin is Origin.PROSE else Standing.DEFINITION
