"""A sheet has one header row, no merged cells and no footnote numbers, and must lose nothing by that."""

import pytest
from books import graph_of
from documents import paragraph, run, word_file

from hollowlint.model.facts import Grid
from hollowlint.model.prose import Paragraph
from hollowlint.model.terms import Naming
from hollowlint.project.compiling.pipeline import compile_documents
from hollowlint.readers.formats import read_document

STACKED = """<table><thead>
<tr><th rowspan="2">Weapon</th><th colspan="2">Held</th><th colspan="2">Thrown</th></tr>
<tr><th>{}</th><th>{}</th><th>Hit</th><th>Harm</th></tr></thead>
<tr><td>Gaff</td><td>+1</td><td>3</td><td>+0</td><td>2</td></tr></table>"""


def printed(graph):
    (grid,) = graph.facts(Grid)
    return grid.rows, [each.text for part in graph.facts(Paragraph) for each in part.statements]


def test_headers_that_recur_keep_the_label_over_them():
    rows, texts = printed(graph_of(STACKED.format("Hit", "Harm"), with_prose=True))
    assert rows[0] == ("Weapon", "Held Hit", "Held Harm", "Thrown Hit", "Thrown Harm")
    assert texts == []


def test_headers_that_differ_stand_alone():
    rows, texts = printed(graph_of(STACKED.format("Reach", "Bulk"), with_prose=True))
    assert rows[0] == ("Weapon", "Reach", "Bulk", "Hit", "Harm")
    assert texts == ["Held", "Thrown"]


@pytest.mark.parametrize(
    ("cells", "row"),
    [
        ('<td>Gaff</td><td colspan="2">+3</td>', ("Gaff", "+3", "+3")),
        ('<td colspan="3">Poles</td>', ("Poles", "", "")),
        ('<td colspan="2">Any other</td><td>+1</td>', ("Any other", "", "+1")),
    ],
)
def test_a_value_stands_in_each_column_that_it_spans(cells, row):
    table = f"<table><tr><th>Weapon</th><th>Day</th><th>Night</th></tr><tr>{cells}</tr></table>"
    assert printed(graph_of(table, with_prose=True))[0][1] == row


@pytest.mark.parametrize(
    ("rows", "about"),
    [
        ("| Lamp | 12[^a] |\n| Rope | 3 |", "Lamp, Cost"),
        ("| Lamp[^a] | 12 |\n| Rope[^a] | 3 |", "Lamp; Rope"),
    ],
)
def test_a_footnote_names_the_cells_that_cite_it(rows, about):
    graph = graph_of(f"| Ware | Cost |\n|---|---|\n{rows}\n\n[^a]: Only in town.\n", with_prose=True)
    assert printed(graph)[1] == [f"{about}: Only in town."]


def test_a_footnote_names_its_own_half_of_a_row():
    table = "| Food | Bulk | Drink | Bulk |\n|---|---|---|---|\n| Oats | 2 | Cider | 7[^a] |"
    graph = graph_of(f"{table}\n\n[^a]: With its cask.\n", with_prose=True)
    assert printed(graph)[1] == ["Cider, Bulk: With its cask."]


def test_so_does_a_footnote_in_word():
    cited = run("12") + '<w:r><w:footnoteReference w:id="2"/></w:r>'
    rows = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in (("Ware", "Cost"), ("Lamp", cited)))
    table = "<w:tbl>{}</w:tbl>".format("".join(f"<w:tr>{row}</w:tr>" for row in rows))
    data = word_file(table, footnotes=f'<w:footnote w:id="2">{paragraph("Only in town.")}</w:footnote>')
    graph = compile_documents([read_document("a.docx", data)], with_prose=True)
    assert printed(graph)[1] == ["Lamp, Cost: Only in town."]


def test_the_rows_of_a_second_table_in_one_grid_are_terms():
    graph = graph_of("| Food | Bulk | Drink | Bulk |\n|---|---|---|---|\n| Oats | 2 | Cider | 7 |\n")
    assert [term.name for term in graph.definitions if term.naming is Naming.ROW] == ["Oats", "Cider"]
