"""What a column holds tells its role when the header is a joke."""

import pytest
from books import findings_in, graph_of

from hollowlint.model.deviations import Rename, Retirement

CHAPTER = "# Heroes\n\n## Stamina\n\nSpend it to run.\n\n## Cunning\n\nRoll it to lie.\n"
ROWS = """
|---|---|---|---|
| Vigour | Stamina | Renamed | It sounded like a tonic. |
| Wit | Cunning | Renamed | Few of us had any. |
| Tinker | None | Class removed | Nobody played one. |
"""


@pytest.mark.parametrize(
    "header",
    [
        "| Ebb | Flood | Weather | Gossip |",
        "| Old tide | Flood | Weather | Our gossip |",
        "| Ebb | New tide | Weather | Gossip from before |",
    ],
)
def test_columns_are_known_by_what_they_hold(header):
    graph = graph_of(CHAPTER, table=header + ROWS)
    assert {(fact.old, fact.new) for fact in graph.facts(Rename)} == {("Vigour", "Stamina"), ("Wit", "Cunning")}
    assert [fact.name for fact in graph.facts(Retirement)] == ["Tinker"]


def test_remarks_need_no_full_stop():
    rows = "|1|Paint|Vigour|Stamina|Too like a tonic|\n|2|Paint|Wit|Cunning|Few had any|\n"
    graph = graph_of(CHAPTER, table="|Snag|Shed|Ebb|Flood|Gossip|\n|-|-|-|-|-|\n" + rows)
    assert {(fact.old, fact.new) for fact in graph.facts(Rename)} == {("Vigour", "Stamina"), ("Wit", "Cunning")}


def test_a_topic_beside_a_new_name_is_not_an_old_name():
    table = "| Berth | Flood | Ebb |\n|-|-|-|\n| Body | Stamina | Vigour |\n| Mind | Cunning | Wit |\n"
    assert {fact.old for fact in graph_of(CHAPTER, table=table).facts(Rename)} == {"Vigour", "Wit"}


@pytest.mark.parametrize(("name", "rules"), [("Tinker Class", ["retired-name"]), ("Tinker Bridge", [])])
def test_the_type_column_says_what_kind_of_thing_was_removed(name, rules):
    found = findings_in(f"{CHAPTER}\nAny Hero of the {name} mends pots.\n", table="| Old | New | Type | Why |" + ROWS)
    assert [finding.rule for finding in found if finding.kind == "retired-rule"] == rules
