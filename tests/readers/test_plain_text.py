import textwrap

from documents import kinds, read, rows, texts

PROSE = "A barge carries eight crates and moves two leagues a day, or three when the current runs with it downstream."


def test_titles_and_bullets():
    document = read(f"Chapter 2: Boats\n\nBarges\n\n{PROSE}\n\n• Pole\n  - long\n• Rope\n\nOars\n----\nRow.", "a.txt")
    assert [(block.kind, block.level) for block in document.blocks] == [
        ("heading", 1),
        ("heading", 2),
        ("paragraph", 0),
        ("item", 1),
        ("item", 2),
        ("item", 1),
        ("heading", 2),
        ("paragraph", 0),
    ]


def test_a_pasted_form_keeps_a_paragraph_for_each_line():
    lines = ["Cargo", PROSE, "Defined in", "Ch. 2", "Speed", PROSE, "Defined in", "Ch. 3"]
    for gap in ("\n", "\n\n"):
        assert kinds(read(gap.join(lines), "a.txt")) == [("paragraph", line) for line in lines]


def test_wrapped_lines_are_joined():
    wrapped = textwrap.fill(PROSE, 50)
    assert texts(read(f"{wrapped}\n\n{wrapped}\nHull 4\nCrew 2", "a.txt")) == [PROSE, PROSE, "Hull 4", "Crew 2"]


def test_tabs_make_a_table():
    assert rows(read("Winds\nd4\tWind\n1\tCalm\n", "a.txt")) == [["d4", "Wind"], ["1", "Calm"]]


def test_markdown_saved_as_text():
    assert kinds(read("# Boats\n\nRow **hard**.", "a.txt")) == [("heading", "Boats"), ("paragraph", "Row hard.")]
