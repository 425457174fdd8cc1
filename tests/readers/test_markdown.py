import pytest
from documents import kinds, marked, read, rows, source_of, texts


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Spend **two** _Embers_.", "Spend two Embers."),
        ("Spend\ntwo  Embers.", "Spend two Embers."),
        ("Reach 2  \nSpeed 4", "Reach 2\nSpeed 4"),
        ("Reach 2<br>\nSpeed 4", "Reach 2\nSpeed 4"),
        ("**Reach:** 2 paces\nor so\n**Speed:** 4", "Reach: 2 paces or so\nSpeed: 4"),
        ("2 * 3 and snake_case_name", "2 * 3 and snake_case_name"),
        ("Salt &amp; iron&nbsp;nails", "Salt & iron nails"),
        ("Type `a *b* {#c}` here", "Type a *b* {#c} here"),
        ("Roll <Skill> twice", "Roll <Skill> twice"),
        ("Costs 10<sup>1</sup> on the 1<sup>st</sup> day", "Costs 10 ¹ on the 1st day"),
        ("Cafe\u0301 Wil\u00adlow", "Café Willow"),
        ("Take <!-- not three --> two", "Take two"),
        ("A {Range: 30} stays", "A {Range: 30} stays"),
        ("From 50%% to 20%% off", "From 50%% to 20%% off"),
        ("An <!-- open comment stays", "An <!-- open comment stays"),
    ],
)
def test_inline_text(markdown, text):
    assert texts(read(markdown)) == [text]


def test_a_repeated_word_maps_to_its_own_copy():
    document = read("> - [ash](ash.md) \\+ **ash**\n>   `ash` ash")
    (block,) = document.blocks
    assert block.text == "ash + ash ash ash"
    places = [document.source.position(block.span(start, start + 3).start) for start in (0, 6, 10, 14)]
    assert places == [(1, 6), (1, 24), (2, 6), (2, 11)]
    assert source_of(document, block.span(4, 5)) == "\\+"


def test_marks():
    (block,) = read("***Tide.*** ~~Old~~ <b>new</b> [rule](r.md) `x`").blocks
    assert marked(block) == [
        ("emphasis", "Tide."),
        ("strong", "Tide."),
        ("strike", "Old"),
        ("strong", "new"),
        ("link", "rule"),
        ("code", "x"),
    ]


def test_headings_nest_and_empty_ones_go():
    document = read("Boats\n=====\n\n#\n\n### Oars ##\n\n## Sails\n\nReef early.")
    assert [document.headings(block) for block in document.blocks] == [(), ("Boats",), ("Boats",), ("Boats", "Sails")]


def test_lists_know_their_parents():
    document = read("1. Row\n   - port\n   - starboard\n\n   Then rest.\n2. Bail")
    assert [(each.items, each.ordered, each.parent) for each in document.lists] == [
        ((0, 4), True, -1),
        ((1, 2), False, 0),
    ]
    assert kinds(document)[3] == ("paragraph", "Then rest.")


def test_typed_bullets_are_a_list():
    assert kinds(read("Bring:\n• rope\n• tar")) == [("paragraph", "Bring:"), ("item", "rope"), ("item", "tar")]


def test_deep_lists_lose_nothing():
    nested = "".join(f"{'  ' * depth}- level {depth}\n" for depth in range(30))
    assert texts(read(nested + "\nThe end."))[-2:] == ["level 29", "The end."]


def test_code_is_read_by_line_and_programs_are_reported():
    document = read("> ```\n> Hull 4\n>   Crew 2\n> ```\n\n```python\nx = 1\n```")
    assert kinds(document) == [("code", "Hull 4"), ("code", "Crew 2")]
    assert [(source_of(document, span), why) for span, why in document.unread] == [("x = 1", "a block of python code")]


@pytest.mark.parametrize(
    "table",
    [
        "| d4 | Wind |\n|:-:|---|\n| 1 | Calm |",
        "Roll.\nd4 | Wind\n-- | --\n1 | Calm\nThen sail.",
        "|  |  |\n|--|--|\n| **d4** | Wind |\n| | |\n| 1 | Calm |",
        "> | d4 | Wind |\n> |--|--|\n> | 1 | Calm | <!-- fine -->",
        "- Roll:\n\n  | d4 | Wind |\n  |--|--|\n  | 1 | [[Weather|Calm]] |",
        "| d4 | Wind |\n|--|--|\n<!-- fine -->\n| 1 | Calm |",
        "<table><tr><th>d4<th>Wind<tr><td>1<td><p>Calm</p></table>",
        "<div><TABLE>\n<tr><td>d4</td>\n\n    <td>Wind</td></tr>\n\n<tr><td>1</td><td>*Calm*</td></tr></TABLE></div>",
        "+----+------+\n| d4 | Wind |\n+====+======+\n| 1  | Calm |\n|    |      |\n+----+------+",
        "  d4   Wind\n  ---- ------\n  1    Calm\n\nAfter.",
        "  ---- ------\n  d4   Wind\n  1    Calm\n  ---- ------",
        "  -----------\n  d4   Wind\n  ---- ------\n  1    Calm\n\n  -----------",
    ],
)
def test_every_table_syntax(table):
    document = read(table + "\n\nEnd.")
    assert rows(document) == [["d4", "Wind"], ["1", "Calm"]]
    assert source_of(document, document.blocks[document.tables[0].rows[1][1]].span()) == "Calm"
    assert texts(document)[-1] == "End."
    assert not document.unread


def test_rows_of_several_lines():
    table = "----------------\nd4   Wind\n---- -----------\n1    Dead\n     calm\n\n2    Gale\n----------------"
    assert rows(read(table)) == [["d4", "Wind"], ["1", "Dead calm"], ["2", "Gale"]]


def test_short_rows_are_padded_and_surplus_cells_reported():
    document = read("| a | b |\n|-|-|\n| 1 |\n| 2 \\| 3 | 4 | lost |")
    assert rows(document) == [["a", "b"], ["1", ""], ["2 | 3", "4"]]
    assert [source_of(document, span) for span, _ in document.unread] == ["lost"]


def test_merged_cells_keep_their_columns():
    document = read("""
        <table><caption>Fares</caption>
        <thead><tr><th rowspan="2">Boat</th><th colspan="2">Coins</th></tr><tr><th>Day</th><th>Night</th></tr></thead>
        <tr><td rowspan=2>Punt</td><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr>
        </table>
    """)
    assert texts(document)[:2] == ["Fares", "Coins"]
    assert rows(document) == [["Boat", "Day", "Night"], ["Punt", "1", "2"], ["", "3", "4"]]


def test_html_blocks():
    document = read('<h2 id="kit">Kit</h2>\n<ul><li>Rope</li><li><p>Tar</p></li></ul>\n<style>\np {}\n\n</style>\nEnd')
    assert kinds(document) == [("heading", "Kit"), ("item", "Rope"), ("item", "Tar"), ("paragraph", "End")]
    assert document.anchors == ("kit",)


def test_details_name_what_they_hold():
    document = read("<details>\n<summary>Errata</summary>\n- Was 3.\n\nNow 4.</details>\n\nOutside.")
    assert [(block.text, block.aside) for block in document.blocks[1:]] == [
        ("Was 3.", "Errata"),
        ("Now 4.", "Errata"),
        ("Outside.", ""),
    ]


def test_links_and_comments():
    document = read('[Oars][o], ![map](m%20x.png) <a href="#top">up</a>\n\n<!-- one\n\ntwo -->\n\n[o]: boats.md#oars')
    assert [(source_of(document, link.span), link.target, link.text, link.form) for link in document.links] == [
        ("[Oars][o]", "boats.md#oars", "Oars", "link"),
        ("![map](m%20x.png)", "m%20x.png", "map", "image"),
        ('<a href="#top">up</a>', "#top", "up", "link"),
    ]
    assert [(source_of(document, span), text) for span, text in document.comments] == [
        ("<!-- one\n\ntwo -->", "one\n\ntwo")
    ]


def test_generated_regions_need_both_markers():
    document = read(
        "A\n<!-- hollowlint:begin x -->\n# B\n\n- C\n<!-- hollowlint:end -->\nD\n<!-- hollowlint:begin x -->\nE"
    )
    assert [block.text for block in document.blocks if block.generated] == ["B", "C"]
    assert texts(document) == list("ABCDE")


def test_a_rule_at_the_top_is_not_front_matter():
    assert texts(read("---\n\nThe tide turns twice.\n\n---\n\nRow.")) == ["The tide turns twice.", "Row."]
    assert texts(read("---\nTides: two.\n\nThey turn fast.\n\n---\n")) == ["Tides: two.", "They turn fast."]


def test_only_an_empty_comment_ends_a_list():
    document = read("- Pole\n<!-- too long? -->\n- Rope\n\n<!-- -->\n\n- Tar")
    assert [each.items for each in document.lists] == [(0, 1), (2,)]


def test_a_short_header_is_as_wide_as_its_delimiter():
    assert rows(read("| d4 |\n|-|-|\n| 1 | Calm |")) == [["d4", ""], ["1", "Calm"]]


def test_indented_prose_is_not_code():
    document = read("# A\n\n\tRow **hard**\n\tand long.\n\n# B\n\n    Hull   4 pts.")
    assert kinds(document)[1::2] == [("paragraph", "Row hard and long."), ("code", "Hull 4 pts.")]


def test_a_heading_needs_no_space_but_a_tag_is_no_heading():
    assert kinds(read("##Oars\n#River Boats\n#draft")) == [
        ("heading", "Oars"),
        ("heading", "River Boats"),
        ("paragraph", "#draft"),
    ]
