import contextlib
import re
from unittest import mock

from documents import source_of
from hypothesis import given, settings
from hypothesis import strategies as st

from hollowlint.model.errors import HollowlintError
from hollowlint.readers import inline
from hollowlint.readers.formats import read_document

PIECES = [
    *"* ** _ __ ~~ ` [ ] ](x) ![ [[ ]] | \\ \\* &amp; < > -- == %% :: {{a }} {#i} {.c}".split(),
    *'( ) . , ; " é 7 [^1] [^1]:'.split(),
    *"<b> </b> <br> <!-- --> <table> <tr> <td> </table> <details> </details> <p> <li> <ul> <sup>".split(),
    *[" ", "  ", "\t", "\u00a0", "\n", "\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n# ", "\n    ", "\n```\n", "\n• "],
    *["\n|-|-|\n", "\n---\n", "\n--- ---\n", "\n+--+--+\n|", "\n::: a\n", "\n!!! a\n", "\n**A:** ", "\u0301"],
    *["W"] * 25,
]
NAMES = st.sampled_from(["a.md", "a.md", "a.txt", "a.csv"])
quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def numbered(pieces):
    """Each word is different, so a span that slips to another copy is noticed."""
    return "".join(
        f"Q{chr(97 + at // 26)}{chr(97 + at % 26)}Z" if piece == "W" else piece for at, piece in enumerate(pieces)
    )


manuscripts = st.lists(st.sampled_from(PIECES), min_size=4, max_size=60).map(numbered)


def read_or_none(name, text):
    with contextlib.suppress(HollowlintError):
        return read_document(name, text.encode())
    return None


@quick
@given(NAMES, manuscripts, st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_word_maps_back_to_itself(name, text, line_end):
    document = read_or_none(name, text.replace("\n", line_end))
    for block in document.blocks if document else ():
        assert 0 <= block.span().start <= block.span().end <= len(document.source.text)
        assert all(0 <= mark.start < mark.end <= len(block.text) for mark in block.marks)
        for word in re.finditer(r"Q[a-z]{2}Z", block.text):
            assert source_of(document, block.span(*word.span())) == word[0]


@quick
@given(NAMES, manuscripts)
def test_line_ends_change_no_text(name, text):
    unix, windows = (read_or_none(name, each) for each in (text, text.replace("\n", "\r\n")))
    assert (
        [block._replace(runs=()) for block in unix.blocks] == [block._replace(runs=()) for block in windows.blocks]
        if unix
        else windows is None
    )


@quick
@given(
    st.lists(
        st.sampled_from([*"* ** *** _ __ . : ( ) “ ” - + é 1 W W W [ **_ _** <em> </em> <br>".split(), " ", " ", "\n"]),
        max_size=14,
    ).map(numbered)
)
def test_the_fast_path_agrees_with_the_parser(text):
    fast = read_document("a.md", f"A {text}".encode())
    with mock.patch.object(inline, "_MARKUP", re.compile("")):
        assert read_document("a.md", f"A {text}".encode()).blocks == fast.blocks


@quick
@given(st.sampled_from(["a.md", "a.txt", "a.csv", "a.docx", "a.xlsx"]), st.binary(max_size=80))
def test_any_bytes_are_read_or_refused_by_name(name, data):
    try:
        source = read_document(name, data).source
    except HollowlintError as error:
        assert str(error).startswith(f"{name}: ")
    else:
        assert source.encoding is None or source.encode(source.text) == data
