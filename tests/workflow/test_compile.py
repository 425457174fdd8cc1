"""compile, superseded and explain."""

import json
import re

import networkx as nx
import pytest

from hollowlint.graph.views.export import ENDPOINTS, build_network
from hollowlint.project.compiling.book import load_book
from hollowlint.project.settings.rules import PAGES

TABLE = """\
# Deviations

| Rule | What changes | Applies to | Defined in |
|---|---|---|---|
| Grit | Grit replaces the skill Nerve. | Ch. 2 | Ch. 2 |
| Guard | Guard = 10 + Grit. Shields cannot help here. | Ch. 7 | Ch. 2, Ch. 3 (quick reference) |
| Ghosts | Ghosts are subtler than before. | | Ch. 2 |
| Fortune | Luck is retired. | | Ch. 2 |
"""
CHAPTER = """\
# Chapter 2: Grit and Guard

When afraid, roll Nerve.

<!-- hollowlint:ignore -->
When hurt, roll 2 Nerve.

A Torch costs 2 coins. See Chapter 2.
"""


@pytest.fixture(autouse=True)
def rules(write):
    write({"deviations.md": TABLE, "02.md": CHAPTER})


def test_each_entry_is_graded_with_its_facts_in_plain_words(run):
    output = run("compile").stdout
    grades = dict(re.findall(r"^(\w+)  deviations.md:\d+  \[(.+)\]", output, re.MULTILINE))
    assert grades == {"Grit": "checked", "Guard": "partly checked", "Ghosts": "needs a reader", "Fortune": "checked"}
    for words in ("Nerve is now Grit", "Guard = 10 + Grit", "Luck is retired", '"Shields cannot help here."'):
        assert words in output
    assert "02.md  Ch. 2: Grit and Guard" in output


def test_check_counts_the_same_entries_as_unchecked(run):
    unchecked = json.loads(run("check", "--format", "json").stdout)["summary"]["unchecked"]
    assert [(entry["title"], entry["line"]) for entry in unchecked] == [("Guard", 6), ("Ghosts", 7)]
    assert "Unchecked: 1 of 4 table entries, and part of 1 more" in run("check").stdout


def test_one_file_is_shown_fact_by_fact(run):
    assert re.search(r"value +line 8: .*2 coins", run("compile", "02.md").stdout)


def test_json_tells_the_base_book_s_chapters_from_the_manuscript_s(run):
    data = json.loads(run("compile", "--format", "json").stdout)
    network = nx.node_link_graph(data, edges="edges")
    nodes = network.nodes
    (guard,) = (node for node in nodes if nodes[node].get("title") == "Guard")
    homes = {
        (edge["type"], nodes[target]["book"], nodes[target]["number"], edge["role"])
        for _, target, edge in network.edges(guard, data=True)
        if nodes[target]["type"] == "chapter"
    }
    assert (data["version"], nodes[guard]["path"], nodes[guard]["line"]) == (1, "deviations.md", 6)
    assert homes == {
        ("applies_to", "base", 7, None),
        ("defined_in", "manuscript", 2, None),
        ("defined_in", "manuscript", 3, "quick reference"),
    }


def test_graphml_holds_terms_renames_and_dependencies(run):
    network = nx.parse_graphml(run("compile", "--format", "graphml").stdout)
    names = dict(network.nodes(data="name"))
    statuses = {names[node]: status for node, status in network.nodes(data="status") if status}
    links = {(names[source], kind, names[target]) for source, target, kind in network.edges(data="type")}
    assert statuses.items() >= {"Grit": "live", "Nerve": "superseded", "Luck": "retired"}.items()
    assert links >= {("Grit", "supersedes", "Nerve"), ("Guard", "depends_on", "Grit")}


def test_the_network_is_typed_and_frozen():
    network = build_network(load_book().graph)
    types = dict(network.nodes(data="type"))
    assert nx.is_frozen(network)
    assert set(types.values()) == {"entry", "chapter", "term", "fact"}
    for source, target, edge in network.edges(data=True):
        assert (types[source], types[target]) == ENDPOINTS[edge["type"]]
        assert edge["span"].end > edge["span"].start


def test_superseded_lists_every_dead_rule_and_its_uses(run):
    output = run("superseded").stdout
    assert re.search(r"^Nerve +Grit +deviations.md:5 +1 +0 +0 +1 +by name$", output, re.MULTILINE)
    assert re.search(r"^Luck +– +deviations.md:8 +0 +0 +0 +0 +by name$", output, re.MULTILINE)
    assert re.search(r"live +02.md:3:19  Chapter 2: Grit and Guard\n +When afraid, roll Nerve.", output)
    assert "Ghosts (needs a reader)" in output


def test_a_retired_use_of_a_live_term_is_listed_in_full(write, run):
    write({"deviations.md": f"{TABLE}| Order | Using Grit as a fixed turn order is retired. | |\n"})
    assert re.search(r"^Using Grit as a fixed turn order .+ by wording$", run("superseded").stdout, re.MULTILINE)


def test_explain(run, refused):
    assert all(name in run("explain").stdout for name in PAGES)
    assert re.search(r"^Wrong:$.+^Right:$", run("explain", "placeholder").stdout, re.MULTILINE | re.DOTALL)
    assert refused("explain", "stale").endswith('did you mean "stale-term"?')
