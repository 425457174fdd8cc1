"""The rule graph in its published shape, which `compile` writes and other programs rely on."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import networkx as nx

from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.views.coverage import BookCoverage
from hollowlint.graph.views.plain_words import statement
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Home, Relation, Rename, Retirement
from hollowlint.model.facts import Chapter, Fact
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement
from hollowlint.model.terms import Definition, Naming
from hollowlint.model.value import Formula

Network: TypeAlias = "nx.MultiDiGraph[str]"

# Each type of edge, and the types of node that it runs from and to.
ENDPOINTS = {
    "applies_to": ("entry", "chapter"),
    "replaces": ("entry", "chapter"),
    "defined_in": ("entry", "chapter"),
    "declares": ("entry", "fact"),
    "states": ("chapter", "fact"),
    "retires": ("entry", "term"),
    "about": ("fact", "term"),
    "supersedes": ("term", "term"),
    "stands_for": ("term", "term"),
    "depends_on": ("term", "term"),
}
_SURENESS = {naming: place for place, naming in enumerate(Naming)}


def build_network(graph: RuleGraph) -> Network:
    """Nodes and edges have a `type`, and a `span` unless the book only points at them."""
    builder = _Builder(graph)
    for fact in graph.all_facts():
        builder.add_links(fact)
        builder.add_statement(fact)
    frozen: Network = nx.freeze(builder.network)
    return frozen


class _Builder:
    def __init__(self, graph: RuleGraph) -> None:
        self.network: Network = nx.MultiDiGraph()
        self._graph, self._names = graph, graph.view(Names)
        self._fact_count = self._edge_count = 0
        self._entries: dict[tuple[str, str], str] = {}
        for number, entry in enumerate(graph.view(BookCoverage).entries, 1):
            node = self._node("entry", number, title=entry.title, coverage=entry.grade.value, span=entry.span)
            self._entries.setdefault((entry.span.path, entry.title), node)
        self._chapters = {chapter.span: self._add_chapter("manuscript", chapter) for chapter in graph.facts(Chapter)}
        for chapter in graph.base.facts(Chapter) if graph.base else ():
            self._add_chapter("base", chapter)
        self._definitions: dict[str, Definition] = {}
        for term in sorted(graph.definitions, key=lambda term: _SURENESS[term.naming]):
            self._definitions.setdefault(term.key, term)
        for term in graph.definitions:
            if term.naming is not Naming.CAPITALS:
                self._term(term.key)
            if term.alias_of:
                self._edge("stands_for", self._term(term.key), self._term(term.alias_of), term.span)

    def add_links(self, fact: Fact) -> None:
        entry = self._entries.get((fact.span.path, fact.evidence.entry))
        match fact:
            case Home() if entry:
                book = "manuscript" if fact.relation is Relation.DEFINED_IN else "base"
                chapter = self._node("chapter", f"{book}:{fact.chapter}", book=book, number=fact.chapter)
                self._edge(fact.relation.value, entry, chapter, fact.span, role=fact.role)
            case Rename():
                self._edge("supersedes", self._term(key_of(fact.new)), self._term(key_of(fact.old)), fact.span)
            case Retirement() if entry:
                self._edge("retires", entry, self._term(key_of(fact.name)), fact.span, scope=fact.scope)
            case Statement(value=Formula() as formula, owner_text=name):
                for key in dict.fromkeys(each.id for each in formula.inputs):
                    self._edge("depends_on", self._term(key_of(name), name), self._term(key), fact.span)

    def add_statement(self, fact: Fact) -> None:
        if not (said := statement(fact)):
            return
        self._fact_count += 1
        stance = fact.evidence.stance.value
        node = self._node("fact", self._fact_count, kind=said.kind, text=said.text, stance=stance, span=fact.span)
        if entry := self._entries.get((fact.span.path, fact.evidence.entry)):
            self._edge("declares", entry, node, fact.span)
        elif chapter := self._graph.chapter_at(fact.span):
            self._edge("states", self._chapters[chapter.span], node, fact.span)
        for key in dict.fromkeys(map(key_of, said.about)):
            if key in self._definitions:
                self._edge("about", node, self._term(key), fact.span)

    def _add_chapter(self, book: str, chapter: Chapter) -> str:
        name = f"{book}:{chapter.number}"
        if chapter.number is None or f"chapter:{name}" in self.network:
            name = f"{book}:{chapter.span.path}:{chapter.span.start}"
        return self._node("chapter", name, book=book, number=chapter.number, title=chapter.title, span=chapter.span)

    def _term(self, key: str, spelling: str = "") -> str:
        term = self._definitions.get(key)
        name, place = (self._names.display(key), {"span": term.span}) if term else (spelling or key, {})
        return self._node("term", key, name=name, status=self._names.status(key).value, **place)

    def _node(self, node_type: str, key: object, /, **fields: object) -> str:
        if (node := f"{node_type}:{key}") not in self.network:
            self.network.add_node(node, type=node_type, **fields)
        return node

    def _edge(self, edge_type: str, source: str, target: str, span: Span, **fields: object) -> None:
        assert (self.network.nodes[source]["type"], self.network.nodes[target]["type"]) == ENDPOINTS[edge_type]
        self._edge_count += 1
        self.network.add_edge(source, target, self._edge_count, type=edge_type, span=span, **fields)


Exporter = Callable[[Mapping[str, Any]], dict[str, Any]]  # a node's or an edge's fields, as a file should hold them


def node_link_data(network: Network, export: Exporter) -> dict[str, Any]:
    data: dict[str, Any] = nx.node_link_data(network, edges="edges")
    return data | {part: list(map(export, data[part])) for part in ("nodes", "edges")}


def graphml(network: Network, export: Exporter, clean: Callable[[str], str]) -> str:
    """GraphML has no null, so empty fields are left out. `clean` makes a text fit for XML."""

    def fields(data: Mapping[str, Any]) -> dict[str, Any]:
        present = {key: value for key, value in export(data).items() if value is not None}
        return {key: clean(value) if isinstance(value, str) else value for key, value in present.items()}

    plain: Network = nx.MultiDiGraph()
    plain.add_nodes_from((clean(node), fields(data)) for node, data in network.nodes(data=True))
    for source, target, key, data in network.edges(keys=True, data=True):
        plain.add_edge(clean(source), clean(target), key, **fields(data))
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(plain), ""])
