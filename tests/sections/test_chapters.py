from hollowlint.model.source import Span
from hollowlint.readers.formats import read_document
from hollowlint.sections.openings import openings_of
from hollowlint.sections.tree import SectionTree

PAGE = "The road goes on, and the mules go with it.\n\n" * 80
PARTS = "".join(f"## {title}\n\n{PAGE}" for title in ("Travel", "Trade", "Trouble"))


def tree_of(files):
    return SectionTree({path: openings_of(read_document(path, text.encode())) for path, text in files.items()})


def titles(files):
    return [chapter.title for chapter in tree_of(files).chapters]


def test_the_top_headings_of_a_book_in_one_file_are_its_chapters():
    text = f"# Caravan\n\n{PARTS}"
    tree = tree_of({"book.md": text, "credits.md": "# Credits\n\nThanks to the mules.\n"})
    assert [chapter.title for chapter in tree.chapters] == ["Caravan", "Travel", "Trade", "Trouble", "Credits"]
    assert tree.chapter_at(Span("book.md", len(text) - 5, len(text))).title == "Trouble"


def test_a_book_with_no_title_opens_with_its_first_chapter():
    assert titles({"book.md": PARTS}) == ["Travel", "Trade", "Trouble"]


def test_the_headings_of_one_chapter_among_others_are_not_chapters():
    assert titles({"a.md": f"# Road\n\n{PARTS}", "b.md": f"# Town\n\n{PARTS}"}) == ["Road", "Town"]
    assert titles({"a.md": f"# Chapter 2: Road\n\n{PARTS}"}) == ["Road"]


def test_short_sections_are_not_chapters():
    assert titles({"a.md": "# Road\n\n## Mud\n\nSlow.\n\n## Dust\n\nDry.\n\n## Ice\n\nFast.\n"}) == ["Road"]
