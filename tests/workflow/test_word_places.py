"""A place in a Word file is its heading, and words to search for."""

import pytest
from documents import paragraph, word_file
from documents import run as words

from hollowlint.output.saved import is_untouched_result

CELLS = "".join(f"<w:tc>{paragraph(each)}</w:tc>" for each in ("Deep water", "Roll Nerve"))
HEADER = "".join(f"<w:tc>{paragraph(each)}</w:tc>" for each in ("Hazard", "Test"))


@pytest.fixture(autouse=True)
def chapter(book, write):
    book("# Tides\n")
    body = (
        paragraph("Ambushes", "Heading1"),
        paragraph(words("Eels hide. When an eel strikes from below, roll Nerve.")),
        paragraph(words("Pilots are exempt.") + '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        paragraph("Hazards", "Heading1"),
        f"<w:tbl><w:tr>{HEADER}</w:tr><w:tr>{CELLS}</w:tr></w:tbl>",
    )
    write({"02.docx": word_file(*body, footnotes=f'<w:footnote w:id="2">{paragraph("They roll Nerve.")}</w:footnote>')})


@pytest.mark.parametrize("command", [("check",), ("check", "--format", "concise"), ("superseded",)])
def test_people_get_words(run, command):
    printed = run(*command).stdout
    for place in ("Ambushes: “When an eel strikes from”", "Hazards: “Deep water”", "Ambushes: “They roll Nerve.”"):
        assert f"02.docx ({place})" in printed
    assert "02.docx:" not in printed
    assert is_untouched_result(printed)


def test_programs_get_numbers(found):
    assert ("02.docx", 2, 49) in [(each["path"], each["line"], each["column"]) for each in found()]
