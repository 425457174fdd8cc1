import datetime
import io

import openpyxl
import pytest
from documents import marked, read, rows, source_of, texts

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


def sheet_of(*lines):
    sheet = openpyxl.Workbook().active
    for line in lines:
        sheet.append(line)
    return sheet


def saved_and_read(sheet):
    saved = io.BytesIO()
    sheet.parent.save(saved)
    return read_document("a.xlsx", saved.getvalue())


@pytest.mark.parametrize(
    ("day", "form", "typed"),
    [
        ((2025, 3, 5), "d-mmm", "3-5"),
        ((2025, 5, 3), "d-mmm", "3-5"),
        ((2025, 3, 5), "m\\-d", "3-5"),
        ((2025, 2, 4), "d.m", "4.2"),
        ((1940, 5, 1), "mmm-yy", "5-40"),
        ((2025, 3, 5), "dd/mm/yyyy", "2025-03-05"),
    ],
)
def test_numbers_that_became_dates(day, form, typed):
    sheet = sheet_of(["Rule", "Chapters"], ["Tolls", datetime.date(*day)])
    sheet["B2"].number_format = form
    assert rows(saved_and_read(sheet))[1] == ["Tolls", typed]


def test_a_range_exported_as_a_date():
    assert rows(read("Rule,Chapters\nTolls,05-Mar", "a.csv"))[1] == ["Tolls", "3-5"]


def test_merged_and_struck_cells():
    sheet = sheet_of(["Was", "Now"], ["Punt", "Boat"], ["Skiff"])
    sheet.merge_cells("B2:B3")
    sheet["A3"].font = openpyxl.styles.Font(strike=True)
    document = saved_and_read(sheet)
    assert rows(document)[1:] == [["Punt", "Boat"], ["Skiff", "Boat"]]
    assert marked(document.blocks[4]) == [("strike", "Skiff")]


def test_hidden_rows_and_columns_and_unsaved_formulas_are_named_and_not_read():
    sheet = sheet_of(["Was", "Plot", "Now"], ["Raft", "a", "Barge"], ["Punt", "b", "Boat"], ["Oar", "c", "=C3"])
    sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True
    document = saved_and_read(sheet)
    assert rows(document) == [["Was", "Now"], ["Punt", "Boat"], ["Oar", ""]]
    assert [(document.source.position(span.start)[0], why) for span, why in document.unread] == [
        (1, "column B of the sheet “Sheet” is hidden"),
        (2, "row 2 of the sheet “Sheet” is hidden"),
        (4, "the formula in C4 has no saved value"),
    ]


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
