"""A deviation table gives every row, with or without a header."""

import pytest

CHAPTER = "# Boats\n\nA **Barge** is slow. A **Skiff** is fast.\n\nHire a Punt. Then hire a Raft.\n"


@pytest.mark.parametrize(
    "table",
    [
        "Rule,What changes\nBarge,Punt is renamed Barge.\nSkiff,Raft is renamed Skiff.\n",
        "Barge,Punt is renamed Barge.\nSkiff,Raft is renamed Skiff.\n",
        "Barge,Punt is renamed Barge\nSkiff,Raft → Skiff\n",
        "Our changes\n1,Barge,Punt is renamed Barge.,ok\n2,Skiff,Raft is renamed Skiff.\n",
        "Punt is renamed Barge.\nRaft is renamed Skiff.\n",
        "Rule,What changes\nBarge,Punt is renamed Barge.\nSkiff,Raft is renamed Skiff.,query,Jo,May\n",
        "Was,Now\nPunt,Barge,a,b,c\nRaft,Skiff,d,e,f\n",
        "Rule,What changes\nBarge,Punt is renamed Barge.\nSkiff,At last, Raft is renamed Skiff.\n",
        "Saved on,Monday\nNo,Rule,Was,Now,Why\n1,Big,Punt,Barge,\n2,Small,Raft,Skiff,Clearer\n",
    ],
)
def test_every_row_is_read_whatever_the_header(table, write, places):
    write({"book.md": CHAPTER, "deviations.csv": table})
    assert places() == [("stale-term", "book.md", 5)] * 2


def test_a_first_row_that_may_be_a_change_is_named(write, run):
    write({"book.md": CHAPTER, "deviations.csv": "Punt,Barge\nRaft,Skiff\n"})
    assert 'the row "Punt, Barge" was taken for the header' in run("compile").stdout


def test_a_merged_cell_counts_in_each_row(write, places):
    table = "<table><tr><th>Was<th>Now<tr><td>Punt<td rowspan=2>Barge<tr><td>Raft</table>"
    write({"book.md": CHAPTER, "deviations.md": table})
    assert places() == [("stale-term", "book.md", 5)] * 2
