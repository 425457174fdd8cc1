from math import inf

import pytest
from books import reading_of
from hypothesis import given, settings
from hypothesis import strategies as st

from hollowlint.clauses.display import show_clause
from hollowlint.clauses.parser import clauses_of, parse
from hollowlint.model.clauses import Bound, Case
from hollowlint.model.tokens import Dice
from hollowlint.model.value import Number, Scale


def sentence_of(text):
    return reading_of(text).sentences[0]


def clauses(text):
    return parse(sentence_of(text)).clauses


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A pike deals 5 damage.", "[A pike] <deals> [5 damage]"),
        ("Pikes cost 5 crowns at any port.", "[Pikes] <cost> [5 crowns] [at: any port]"),
        ("Make two attack rolls.", "<Make> [two attack rolls]"),
        ("Hull 4 Crew 2", "[Hull = 4] [Crew = 2]"),
        ("He holds a Boat Hook (damage 3).", "[He] <holds> [a Boat Hook ([damage = 3])]"),
        ("When surprised, roll 2d6.", "condition: <surprised> | <roll> [2d6]"),
        ("If you fail, the mast takes 3 damage.", "condition: [you] <fail> | [the mast] <takes> [3 damage]"),
        ("It costs 2 Breath and the crew loses a turn.", "[It] <costs> [2 Breath] | [the crew] <loses> [a turn]"),
        ("A diver who has a rope adds one die.", "[A diver] (relative: <has> [a rope]) <adds> [one die]"),
        (
            "Ghouls can never be charmed unless they sleep.",
            "[Ghouls] <can never be charmed> | exception: [they] <sleep>",
        ),
        ("Spend 2 Luck to reroll a die.", "<Spend> [2 Luck] [rerol: a die]"),
        ("Rest restores the Luck you spent.", "[Rest] <restores> [the Luck] | relative: [you] <spent>"),
        ("Count the oars that your crew has lost.", "<Count> [the oars] | relative: [your crew] <has lost>"),
        ("The pilot never steers.", "[The pilot] <never steers>"),
        ("You may Brace a door.", "[You] <may Brace> [a door]"),
        ("A sunk boat cannot be Mended.", "[A sunk boat] <cannot be Mended>"),
        ("Successful prayer can calm it.", "[Successful prayer] <can calm> [it]"),
        ("An otter slows in the weir.", "[An otter] <slows> [in: the weir]"),
        ("Scars are ugly and never heal.", "[Scars] <are> [ugly] | <never heal>"),
        ("Everyone but a witch may row.", "[Everyone] [but: a witch] <may row>"),
        ("Because it is dark, shots at her add 2.", "reason: [it] <is> [dark] | [shots] [at: her] <add> [2]"),
        ("Skills have a maximum of 5.", "[Skills] <have> [a maximum = 5]"),
    ],
)
def test_clauses(text, shown):
    sentence = sentence_of(text)
    assert " | ".join(show_clause(sentence, clause) for clause in parse(sentence).clauses) == shown


@pytest.mark.parametrize(
    ("words", "value", "bound", "unit", "rate"),
    [
        ("up to 3 extra Luck dice per round", Number.of(3), Bound.MOST, "luck die", "round"),
        ("7 or more", Number(7, inf), Bound.EXACT, None, None),
        ("10+", Number(10, inf), Bound.EXACT, None, None),
        ("2–4 crowns", Number(2, 4), Bound.EXACT, "crown", None),
        ("$20", Number.of(20), Bound.EXACT, "$", None),
        ("the usual two hours", Number.of(7200, Scale.SECONDS), Bound.USUAL, "hour", None),
        ("2d6 + 1 damage a turn", Dice(2, 6, 1), Bound.EXACT, "damage", "turn"),
    ],
)
def test_amounts(words, value, bound, unit, rate):
    amount = clauses(f"It takes {words}.")[0].after[0].amount
    assert (amount.value, amount.bound) == (value, bound)
    assert (amount.unit and amount.unit.key, amount.rate and amount.rate.key) == (unit, rate)


def test_a_noun_phrase_keeps_its_possessor_and_case_apart():
    [subject] = clauses("Each pilot's heavy Tier 2 knack costs 10 crowns.")[0].subjects
    noun = subject.noun
    assert (noun.key, noun.cases, noun.possessor.key) == ("heavy knack", (Case("tier", 2),), "pilot")


def test_a_verb_with_no_subject_shares_the_one_before():
    first, second = clauses("A gaff costs 6 crowns and deals 2 damage.")
    assert second.subjects == first.subjects


@pytest.mark.parametrize(
    ("text", "negated"),
    [("No ghoul can swim.", True), ("Ghouls are unable to swim.", True), ("You hold no more than 3 ropes.", False)],
)
def test_negation(text, negated):
    assert clauses(text)[0].negated is negated


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from("the a Might 3 d6 ( ) , ; : and if who is costs to of not 's + - you that".split()), min_size=1
    )
)
def test_any_words_parse_within_the_sentence(words):
    for sentence in reading_of("Sail " + " ".join(words)).sentences:
        assert all(0 <= clause.start < clause.end <= len(sentence.tokens) for clause in clauses_of(sentence))


def test_the_same_words_are_parsed_again_where_their_terms_differ():
    plain, termed = (
        reading_of(f"{heading}\n\nShe holds a long pike.").sentences[-1] for heading in ("# Arms", "# Long Pike")
    )
    termed.terms = [term._replace(marked=True) for term in termed.terms]
    assert [parse(each).phrases[-1].marked for each in (plain, termed)] == [False, True]
