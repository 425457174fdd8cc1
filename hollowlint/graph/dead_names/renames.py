"""Terms: their aliases, their renames and whether they are live."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import networkx as nx

from hollowlint.graph.dead_names.uses import Uses, Verdict
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Rename, RetiredWording, Retirement
from hollowlint.model.facts import Evidence
from hollowlint.model.mentions import Echo
from hollowlint.model.source import Span
from hollowlint.model.symbols import Status
from hollowlint.model.terms import Naming


@dataclass(frozen=True)
class DeadRule:
    """One row of the superseded-rules report."""

    name: str  # or its wording, if it has no name
    status: Status
    replacement: str  # empty when the table names none
    source: Evidence
    live: tuple[Evidence, ...]
    mentions: tuple[Evidence, ...]  # history, denials and talk of another book
    doubtful: tuple[Evidence, ...]  # passages for an editor to read
    searched: str  # "by name", "by name, as range bands" or "by wording"


class Names:
    """Every method takes a term's key."""

    def __init__(self, graph: RuleGraph) -> None:
        self._graph = graph
        self.renames: dict[str, Rename] = {}
        for rename in graph.facts(Rename):
            self.renames.setdefault(key_of(rename.old), rename)
        self.retirements = {key_of(retired.name): retired for retired in reversed(graph.facts(Retirement))}
        aliases = (term for term in graph.definitions if term.alias_of and term.naming is not Naming.FORMER)
        self._full_forms = {term.key: term.alias_of for term in aliases}
        self._reused = graph.symbols.reused
        self.current = graph.symbols.current

    def status(self, key: str) -> Status:
        if key in self.renames and key not in self._reused:
            return Status.SUPERSEDED
        retirement = self.retirements.get(key)
        return Status.RETIRED if retirement and not retirement.partial else Status.LIVE

    def display(self, key: str) -> str:
        """The term as its surest definition spells it."""
        return self._spellings.get(key, key)

    def aliases(self, key: str) -> list[str]:
        """The abbreviations and other live names of a term, as written."""
        return sorted(self.display(short) for short in self._short_forms.get(key, ()))

    def chain(self, key: str) -> list[Rename]:
        """The renames that lead from a term to its present name. Empty for a live term, and where they go round."""
        steps: dict[str, Rename] = {}
        while key in self.renames and not (steps and key in self._reused):
            if key in steps:
                return []
            steps[key] = self.renames[key]
            key = key_of(steps[key].new)
        return list(steps.values())

    def successor(self, key: str) -> str | None:
        """The name that a superseded term goes by today, as written."""
        return chain[-1].new if (chain := self.chain(key)) else None

    def cycles(self) -> list[list[Rename]]:
        """Each ring of renames that ends where it began, in the table's order."""
        steps: nx.DiGraph[str] = nx.DiGraph([(key, key_of(rename.new)) for key, rename in self.renames.items()])
        rings = [[self.renames[key] for key in ring] for ring in nx.simple_cycles(steps)]
        return sorted((sorted(ring, key=lambda step: step.span) for ring in rings), key=lambda ring: ring[0].span)

    def dead_rules(self) -> list[DeadRule]:
        """Every dead rule in the table's order, those with no uses too."""
        facts = [*(self.retirements | self.renames).values(), *self._graph.facts(RetiredWording)]
        return [self._dead_rule(fact) for fact in sorted(facts, key=lambda fact: self._graph.order(fact.span))]

    def _dead_rule(self, fact: Rename | Retirement | RetiredWording) -> DeadRule:
        if isinstance(fact, Rename):
            name, status, searched = fact.old, Status.SUPERSEDED, "by name"
            instead = self.successor(key_of(name)) or fact.new
        elif isinstance(fact, Retirement):
            name, status, instead = fact.name, Status.RETIRED, fact.instead
            searched = f"by name, as {fact.scope}" if fact.scope else "by name"
        else:
            name, status, instead, searched = fact.text, Status.RETIRED, fact.instead, "by wording"
        live, mentions, doubtful = (
            tuple(use.evidence for use in self._graph.view(Uses).of(key_of(name), verdict))
            + tuple(self._echoes.get((fact.span, verdict), ()))
            for verdict in (Verdict.LIVE, Verdict.MENTIONED, Verdict.DOUBTFUL)
        )
        return DeadRule(name, status, instead, fact.evidence, live, mentions, doubtful, searched)

    @cached_property
    def _echoes(self) -> dict[tuple[Span, Verdict], list[Evidence]]:
        echoes = defaultdict(list)
        for echo in self._graph.facts(Echo):
            verdict = Verdict.MENTIONED if echo.denied else Verdict.LIVE if echo.close else Verdict.DOUBTFUL
            echoes[echo.wording, verdict].append(echo.evidence)
        return echoes

    @cached_property
    def _spellings(self) -> dict[str, str]:
        sureness = {naming: place for place, naming in enumerate(Naming)}
        definitions = sorted(self._graph.definitions, key=lambda term: (sureness[term.naming], term.span), reverse=True)
        return {term.key: term.name for term in definitions}

    @cached_property
    def _short_forms(self) -> dict[str, list[str]]:
        short_forms = defaultdict(list)
        for short, full in self._full_forms.items():
            short_forms[full].append(short)
        return short_forms
