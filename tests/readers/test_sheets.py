import io

import openpyxl
import pytest
from documents import read, rows, source_of, texts

from hollowlint.model.errors import HollowlintError
from hollowlint.readers.formats import read_document

TABLE = [["Was", "Now"], ["Grit", "Nerve, mostly"], ["Luck", ""]]


@pytest.mark.parametrize(
    "text",
    [
        'Was,Now\nGrit,"Nerve, mostly"\nLuck,\n',
        'Was, Now\r\nGrit, "Nerve, mostly"\r\nLuck',
        "Was;Now\nGrit;Nerve, mostly\nLuck;",
        "sep=;\nWas;Now\nGrit;Nerve, mostly\nLuck;",
        "Was\tNow\nGrit\tNerve, mostly\nLuck\t",
        "Changes, second draft;;;\n;;;\n;Was;Now;\n\n;Grit;Nerve, mostly;\n;;;\n;Luck;;\n",
    ],
)
def test_one_table_however_it_was_saved(text):
    assert rows(read(text, "a.csv")) == TABLE


def test_a_title_becomes_a_paragraph():
    document = read("Changes\n\nWas,Now\nGrit,Nerve", "a.csv")
    assert (document.blocks[0].kind, document.blocks[0].text) == ("paragraph", "Changes")


def test_quotes_and_lines_in_a_cell():
    document = read('Was,Now\r\n"the ""old""\r\nGrit",6" pole', "a.csv")
    assert rows(document)[1] == ['the "old"\nGrit', '6" pole']
    assert source_of(document, document.blocks[2].span(10)) == "Grit"


def test_an_unclosed_quote_is_named():
    with pytest.raises(HollowlintError, match=r"a\.csv: line 2 opens a quotation mark"):
        read('Was,Now\nGrit,"Nerve\nLuck,Fate\n', "a.csv")


def test_workbook():
    workbook = openpyxl.Workbook()
    for row in [["Changes"], [], ["Was", "Now", "Section"], ["Grit", "Nerve\nor Will", 2.1], [], [3.0, 0.75, 4]]:
        workbook.active.append(row)
    workbook.active["C4"].number_format = "0.00"
    workbook.active["B6"].number_format = "0%"
    workbook.create_sheet("Old").sheet_state = "hidden"
    saved = io.BytesIO()
    workbook.save(saved)
    document = read_document("a.xlsx", saved.getvalue())
    assert texts(document)[0] == "Changes"
    assert rows(document) == [["Was", "Now", "Section"], ["Grit", "Nerve\nor Will", "2.10"], ["3", "75%", "4"]]
    assert document.source.position(document.blocks[-2].span().start) == (6, 3)
    assert [why for _, why in document.unread] == ["the sheet “Old” is hidden"]
