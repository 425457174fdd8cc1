"""The rule graph as JSON and GraphML."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.views.export import build_network, graphml, node_link_data
from hollowlint.output.findings_json import dumped
from hollowlint.output.report import Texts
from hollowlint.output.terminal import printable

GRAPH_VERSION = 1


def as_node_link(graph: RuleGraph, texts: Texts) -> str:
    return dumped({"version": GRAPH_VERSION, **node_link_data(graph.view(build_network), partial(_placed, texts))})


def as_graphml(graph: RuleGraph, texts: Texts) -> str:
    return graphml(graph.view(build_network), partial(_placed, texts), printable)


def _placed(texts: Texts, fields: Mapping[str, Any]) -> dict[str, Any]:
    others = dict(fields)
    span = others.pop("span", None)
    return others | texts.place(span)._asdict() if span else others
