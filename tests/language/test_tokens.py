import pytest

from hollowlint.language.sentences import split_sentences
from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import plural, singular, stem
from hollowlint.model.tokens import Dice


@pytest.mark.parametrize(
    ("text", "kind", "number"),
    [
        ("1,400", "NUMBER", 1400),
        ("4.5", "NUMBER", 4.5),
        ("Twenty-five", "NUMBER", 25),
        ("½", "NUMBER", 0.5),
        ("−2", "SIGNED", -2),
        ("–2", "SIGNED", -2),
        ("+1", "SIGNED", 1),
        ("3rd", "ORDINAL", 3),
        ("tenth", "ORDINAL", 10),
    ],
)
def test_numbers(text, kind, number):
    assert [(token.kind, token.number) for token in tokenize(text)] == [(kind, number)]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d20", Dice(1, 20)),
        ("2D6 + 3", Dice(2, 6, 3)),
        ("1d8−1", Dice(1, 8, -1)),
        ("d%", Dice(1, 100)),
        ("d6s", Dice(1, 6)),
    ],
)
def test_dice(text, dice):
    assert [token.dice for token in tokenize(text)] == [dice]


@pytest.mark.parametrize("dash", "-–−‑")
def test_a_range_is_not_a_negative_number(dash):
    assert [token.norm for token in tokenize(f"3{dash}4")] == ["3", "-", "4"]


def test_a_sign_does_not_split_dice():
    assert [token.text for token in tokenize("adds +1d6")] == ["adds", "+", "1d6"]


def test_offsets_survive_typesetting():
    text = "The smith’s “best” axe—2d6"
    assert [text[token.start : token.end] for token in tokenize(text)] == "The smith ’s “ best ” axe — 2d6".split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The Hit-Points", "hit point"),
        ("Armour", "armors"),
        ("Bog Mummies", "bog mummy"),
        ("E\u0301lan", "élan"),
        ("Manoeuvres", "maneuver"),
    ],
)
def test_one_name_has_one_key(one, other):
    assert key_of(one) == key_of(other)


def test_a_key_is_not_a_stem():
    assert key_of("Steadiness") != key_of("steady")
    assert stem("reloading") == stem("reload")


@pytest.mark.parametrize("word", ["die", "knife", "ally", "torch", "boss", "fungus", "axe", "bonus"])
def test_plurals_go_both_ways(word):
    assert singular(plural(word)) == word


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("See Ch. 4. Then rest.", 2),
        ("Mrs. Vane rolls 4.5 on average.", 1),
        ("It moves 30 ft. each turn.", 1),
        ('"Run!" she says. we run.', 3),
        ("Hull 4\nCrew 2", 2),
    ],
)
def test_sentences(text, count):
    assert len(list(split_sentences(tokenize(text)))) == count
