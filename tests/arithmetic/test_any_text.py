import random

from arithmetic.slips import messages

WORDS = """She rolls adds subtracts spends takes has deals leaving making for a total of to from by each per with so and
is equals plus minus times half twice rounded down Guard Wits Brawn damage XP dice tier when if average chance % ( ) , .
: ; + − × / = 0 1 2 3 +2 −1 7 12 one two 999999999999999 2d6 d0 0d6 1000000d1000000 's her the"""
RULES = "Guard is 10 + Wits. Subtract Brawn from the damage. A skill costs 5 XP times the new rank. Each 6 is a hit."


def test_jumbled_sums_never_raise():
    chance, words = random.Random(1), WORDS.split()
    lines = [" ".join(chance.choices(words, k=chance.randint(1, 16))) for _ in range(1500)]
    found = messages("\n\n".join([RULES, *(f"Example: {line}" if len(line) % 2 else line for line in lines)]))
    assert not any("inf" in message or "nan" in message for message in found)


def test_a_huge_product_is_still_a_number():
    (message,) = messages(" × ".join(["999999999999999"] * 40) + ", rounded down = 3.")
    assert message.endswith("not 3.")
