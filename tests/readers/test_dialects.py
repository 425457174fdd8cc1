from documents import kinds, read, texts


def links(document):
    return [(link.form, link.target) for link in document.links]


def test_google_docs():
    document = read("""
        [Ferries\t3](#1.-ferries)

        # **1\\. Ferries** {#1.-ferries}

        #

        &nbsp;

        Roll 2d8 \\+ 1, at \\-2. ![][image1]

        [image1]: <data:image/png;base64,AAAA>
    """)
    assert texts(document) == ["Ferries", "1. Ferries", "Roll 2d8 + 1, at -2."]
    assert (document.anchors, links(document)) == (("1.-ferries",), [("link", "#1.-ferries")])


def test_pandoc():
    document = read("""
        ## Locks {#locks .unnumbered}

        Ranks 1--4 --- [never **five**]{.underline}[^1] --- use --fix. []{#mark}![](a.png){width="2in"
        height="1in"}

        [^1]: Pilots aside.
    """)
    assert texts(document) == ["Locks", "Ranks 1–4 — never five — use --fix.", "Pilots aside."]
    assert document.anchors == ("locks", "mark")


def test_obsidian():
    document = read("""
        ---
        aliases: [Barges, "Punts, flat"]
        tags:
          - river
        ---
        See [[Locks#Gates|the gates]] and [[Weirs]]. ==Roll== [[1d6]]. %%too low?%% ![[map.png|200]] ^toll

        %%
        Cut this.

        And this.
        %%

        > [!example]- At the weir
        > Ila poles across.

        ```statblock
        hull: 4
        ```
    """)
    assert texts(document) == ["See the gates and Weirs. Roll 1d6.", "At the weir", "Ila poles across.", "hull: 4"]
    assert links(document) == [("wiki", "Locks#Gates"), ("wiki", "Weirs"), ("embed", "map.png")]
    assert document.front_matter == {"aliases": ("Barges", "Punts, flat"), "tags": ("river",)}
    assert document.blocks[2].aside == "Example: At the weir"
    assert (document.anchors, len(document.comments)) == (("^toll",), 2)


def test_homebrewery_and_gm_binder():
    document = read("""
        ```metadata
        title: Rivers
        ```
        {{monster,frame
        ## Eel
        **Hull** :: 4
        **Bite:** :: {{color:red 1d6}}
        :
        {{note
        It hides.
        }}
        }}
        {{pageNumber,auto}}
        \\page
        <div class='wide'>
        ### Pike
        </div>
    """)
    assert texts(document) == ["Eel", "Hull: 4", "Bite: 1d6", "It hides.", "Pike"]
    assert [block.aside for block in document.blocks] == ["", "", "", "Note", ""]


def test_jekyll():
    document = read("""
        ---
        permalink: /rivers/
        redirect_from:
        - /streams/
        ---
        # Rivers
        {: .no_toc #top }

        {% comment %}
        Draft.
        {% endcomment %}
        {% raw %}
        Cross at [the ford]({{ site.baseurl }}/ford){: .btn }.
        {% endraw %}
    """)
    assert texts(document) == ["Rivers", "Cross at the ford."]
    assert document.front_matter == {"permalink": ("/rivers/",), "redirect_from": ("/streams/",)}
    assert (document.anchors, document.links) == (("top",), ())


def test_docsify():
    assert links(read("[Gates](locks.md?id=gates)")) == [("link", "locks.md?id=gates")]


def test_mkdocs():
    document = read("""
        !!! tip "Low water"

            Poles reach **twice** as far.

            - Punts only

        --8<-- "tolls.md"
        After.
    """)
    assert kinds(document)[1:] == [
        ("paragraph", "Poles reach twice as far."),
        ("item", "Punts only"),
        ("paragraph", "After."),
    ]
    assert [block.aside for block in document.blocks] == ["Low water"] * 3 + [""]
    assert links(document) == [("include", "tolls.md")]


def test_mdbook_and_quarto():
    document = read(
        """
        {{#include tolls.md:2:9}}

        {{< include _fees.qmd >}}

        :::: {.columns}
        ::: {#tip-fog .callout-tip title="Fog"}
        Ring the bell.
        :::
        Steer.
        ::::
        """,
        "a.QMD",
    )
    assert [(block.text, block.aside) for block in document.blocks] == [("Ring the bell.", "Fog"), ("Steer.", "")]
    assert links(document) == [("include", "tolls.md"), ("include", "_fees.qmd")]
    assert document.anchors == ("tip-fog",)
