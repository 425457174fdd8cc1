"""Text that a book's readers do not see is not read, and text that may have been swallowed is named."""

from pathlib import Path

import pytest
from documents import kinds, read, rows, source_of, texts

INLINE = [
    "<!-- ambush -->",
    "<!--- ambush --->",
    "<!-- ambush | at\n\n# dawn\n- ambush -->",
    "%%ambush%%",
    "{% comment %}ambush{% endcomment %}",
    "{%- comment -%}ambush\n\n{% comment %}a{% endcomment %} ambush{%- endcomment -%}",
    "{% if false %}ambush{% endif %}",
    "{::comment}ambush{:/}",
    "{# ambush\n\nambush #}",
    "{>>ambush<<}",
    "<span hidden>am<span>bu</span>sh</span>",
    "<SPAN HIDDEN=''>ambush</SPAN>",
    '<b style="color: red; DISPLAY : none">ambush</b>',
    "<i style='visibility:hidden'>ambush</i>",
    '<span class="gm hidden">ambush</span>',
    "<template>ambush</template>",
    "<script>ambush()</script>",
    "[ambush [at] <!-- x --> dawn]{.content-hidden}",
    '[ambush]{style="display: none"}',
    "*ambush*{: .d-none}",
    "{{display:none ambush}}",
]
BLOCKS = [
    "%%\nambush\n\n## Ambush\n%%",
    "<div hidden>\n\n## Ambush\n\n<div>\n\nambush\n\n</div>\n\nambush\n\n</div>",
    "<p hidden>ambush",
    "::: {.content-hidden}\nambush\n\n::: note\nambush\n:::\n\nambush\n:::",
    "::: hidden\nambush\n:::",
    "{{note,display:none\nambush\n}}",
    "Ambush\nat dawn.\n{: .hidden}",
    "{: .hidden}\nAmbush.",
    "```{.content-hidden}\nambush\n```",
    "[//]: # (ambush (at dawn))",
]


@pytest.mark.parametrize("hidden", INLINE)
def test_inside_a_sentence_a_heading_an_item_or_a_cell(hidden):
    document = read(f"# Tolls {hidden}\n\nPay {hidden} 2 coins.\n\n- Oar {hidden}\n\n|a|b|\n|-|-|\n|1 {hidden}|2|\n")
    assert texts(document) == ["Tolls", "Pay 2 coins.", "Oar", "a", "b", "1", "2"]
    assert source_of(document, document.blocks[1].span(4)) == "2 coins."
    assert not document.unread


@pytest.mark.parametrize("hidden", INLINE + BLOCKS)
def test_between_paragraphs(hidden):
    document = read(f"Row.\n\n{hidden}\n\n# Locks\n")
    assert (kinds(document), document.unread) == ([("paragraph", "Row."), ("heading", "Locks")], ())


def test_hidden_rows_items_and_sections():
    table = "<table><tr><td>a<td>b<tr hidden><td>x<td>y<tr><td>1<td>2</table>"
    assert rows(read(table)) == [["a", "b"], ["1", "2"]]
    assert texts(read("<ul><li>Oar<li hidden>Knife<li>Tar</ul>")) == ["Oar", "Tar"]
    assert texts(read("## Plot {.hidden}\n\nAmbush.\n\n### When\n\nDawn.\n\n## Locks")) == ["Locks"]
    assert texts(read("Pay\n<span hidden>never</span>\n2 coins.")) == ["Pay 2 coins."]
    assert texts(read("```\nHull 4 {% comment %}or 9{% endcomment %}\n```")) == ["Hull 4"]


@pytest.mark.parametrize(
    "shown",
    [
        '<span aria-hidden="true">Row.</span>',
        '<span title="a hidden door" style="overflow: hidden">Row.</span>',
        '<span class="hidden-door">Row.</span>',
        '<div hidden="until-found">Row.</div>',
        '<img hidden src="a.png">Row.',
        '::: {.callout-note title="A hidden door"}\nRow.\n:::',
        "::: note The hidden door\nRow.\n:::",
        '::: {.content-visible when-format="pdf"}\nRow.\n:::',
        "Type `<!--` first.\n\nRow.\n\nType `-->` last.",
        "```\n<div hidden>\n```\n\nRow.",
        "Roll d%% here.\n\nRow.\n\nRoll d%% there.",
        "Add the <template> of your choice.\n\nRow.",
    ],
)
def test_what_only_looks_hidden_is_read(shown):
    document = read(shown)
    assert ("Row." in texts(document), document.unread) == (True, ())


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("<!-- todo\n\nRow.", "a comment is never closed"),
        ("%% todo\n\nRow.", "a comment is never closed"),
        ("<!-- todo\n\nRow.\n\n<!-- later -->", "a comment is not closed before the next one"),
        ("%% todo\n\nRow.\n\n%% later %%", "a %% comment is never closed"),
        ("{% comment %}\n\nRow.", "a Liquid comment tag is never closed"),
        ("<div hidden>\n\nRow.", "a hidden <div> is never closed"),
        ("Pay <span hidden>Row.", "a hidden <span> is never closed"),
        ("<style>\np {}\n\nRow.", "a hidden <style> is never closed"),
        ("::: {.content-hidden}\n\nRow.", "a hidden block is never closed"),
        ("```css\np {}\n\nRow.", "a code block is not closed with ```"),
        ("~~~metadata\n\nRow.\n\n~~~css\np {}\n~~~", "a code block is not closed with ~~~"),
        ("```css\np {}\n\nAll hands. Row.\n\n```", "a code block is not closed with ```"),
        ("{% if site.referee %}Row.{% else %}Sail.{% endif %}", "text that is shown only on a condition"),
        ('::: {.content-visible when-profile="referee"}\nRow.\n:::', "text that is shown only on a condition"),
    ],
)
def test_what_may_be_meant_for_readers_is_named_as_unread(markdown, cause):
    document = read(f"Cast off.\n\n{markdown}\n")
    ((span, reason),) = document.unread
    assert (reason, "Row." in source_of(document, span)) == (cause, True)
    assert texts(document)[0] == "Cast off."
    assert "Row." not in " ".join(texts(document))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_no_built_page_quotes_hidden_text(line_end, write, run):
    chapter = "# Boats\n\nHire <span hidden>ambush</span> a Punt for <!-- ambush --> 3 coins.\n"
    write({"01.md": chapter.replace("\n", line_end).encode(), "deviations.csv": "Was,Now\nPunt,Barge\n"})
    run("build", "--out", "pages")
    pages = " ".join(" ".join(page.read_text("utf-8").split()) for page in Path("pages").rglob("*.md"))
    assert ("Hire a Punt for 3 coins." in pages, "ambush" in pages) == (True, False)


def test_an_unclosed_stat_block_is_read_and_named():
    document = read("```\nHull 4\n\n# Locks <!-- ambush -->\n")
    assert (texts(document), len(document.unread)) == (["Hull 4", "# Locks"], 1)
