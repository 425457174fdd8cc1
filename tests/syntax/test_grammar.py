from importlib.resources import files

import pytest

from hollowlint.clauses.parser import CLAUSES
from hollowlint.readers.formats import read_document
from hollowlint.symbols.sentences import sentences_of
from hollowlint.symbols.vocabulary import Vocabulary
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.tables import load_tables

SOURCES = {
    path.name: path.read_text("utf-8") for path in files("hollowlint.grammars").iterdir() if ".lark" in path.name
}
NAMES = sorted(name.removesuffix(".lark") for name, text in SOURCES.items() if "// Phrases:" in text)


def sentence(text):
    return sentences_of(read_document("a.md", text.encode()).blocks[0], 0, Vocabulary([]))[0]


@pytest.mark.parametrize("name", NAMES)
def test_cue_words_are_lower_case(name):
    """Tokens are compared in lower case, so a capital in a grammar could never match."""
    assert [word for word in load_tables(name).cues if word != word.lower()] == []


def test_finds_the_longest_islands_in_order():
    counts = {at: [("COUNT", at + 1)] for at in (3, 8, 14, 16)}
    found = Grammar("phrases").find("phrase", sentence("Hold up to 3, and win on 7 or more, or on 2-4."), counts)
    assert [phrase.text for phrase in found] == ["up to 3", "7 or more", "2-4"]


def test_parts_keep_their_names_and_places():
    text = "Carry at most 3 ropes."
    tags = {3: [("COUNT", 4)], 4: [("NOUN", 5)]}
    [phrase] = Grammar("phrases").match("phrase", sentence(text), at=1, tags=tags).children
    assert [(part.name, text[part.span.start : part.span.end]) for part in phrase.children] == [
        ("most", "at most"),
        ("number", "3"),
        ("unit", "ropes"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use rope rather than chain", ["rather than"]),
        ("Use rope instead", ["instead"]),
        ("Use rope, rather", []),
        ("Use rope in place", []),
        ("Use rope in the place of chain", []),
    ],
)
def test_a_cue_needs_all_its_words_even_at_the_end(text, expected):
    words = sentence(text)
    cues = ((at, end) for at in range(len(words.tokens)) for cue, end in CLAUSES.spelt(words, at) if cue == "DEPARTS")
    assert [words.text(*cue) for cue in cues] == expected
