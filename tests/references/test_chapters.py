import pytest
from books import graph_of

from hollowlint.model.facts import Chapter

FILLER = "The road goes on through the fen. " * 25


def chapters_of(text, name="book.md"):
    return [(c.appendix or c.number, c.title) for c in graph_of(files={name: text}).facts(Chapter)]


@pytest.mark.parametrize(
    "heading", ["Chapter 05: Tides", "5. Tides", "Chapter Five — Tides", "V. Tides", "CH. 5 Tides", "**5\\. Tides**"]
)
def test_the_heading_outranks_the_file_name(heading):
    assert chapters_of(f"# {heading}\n\nThe sea rises.", "09-tides.md") == [(5, "Tides")]


@pytest.mark.parametrize(
    ("name", "number"),
    [("05-tides.md", 5), ("ch5_tides.md", 5), ("0005_Tides.md", 5), ("9-appendix-c.md", "C"), ("tides.md", None)],
)
def test_the_file_name_stands_in(name, number):
    assert chapters_of("# Tides\n\nThe sea rises.", name) == [(number, "Tides")]


def test_one_file_holds_a_whole_book():
    text = "# Saltmarch\n\n## Chapter 1: Tides\n\n### 1. Wade\n\n## Chapter 2: Boats\n\n## Appendix I: Knots\n"
    assert chapters_of(text) == [(None, "Saltmarch"), (1, "Tides"), (2, "Boats"), ("I", "Knots")]


def test_long_numbered_sections_under_a_title_are_chapters():
    text = f"# Saltmarch\n\n## 1. Tides\n\n{FILLER}\n\n## 2. Boats\n\n{FILLER}"
    assert chapters_of(text) == [(None, "Saltmarch"), (1, "Tides"), (2, "Boats")]


def test_numbered_steps_are_not_chapters():
    text = "# Making a Sailor\n\n## 1. Name\n\nPick one.\n\n## 2. Port\n\nPick one."
    assert chapters_of(text) == [(None, "Making a Sailor")]


def test_a_tour_of_the_book_is_not_the_book():
    text = "# Welcome\n\n## Chapter 2\n\nTides.\n\n## Chapter 3\n\nBoats."
    assert chapters_of(text, "01-welcome.md") == [(1, "Welcome")]


def test_the_deviation_table_is_no_chapter():
    assert not graph_of(table="# 1. Changes\n\n- Pluck is renamed Nerve.").facts(Chapter)
