"""One stem for the words that rules use for one act."""

import re
from functools import cache

from hollowlint.language.words import FUNCTION_WORDS, stem, word_key

# Words after a bar are near enough to show that two wordings are alike, but one of them does not deny another.
_SYNONYMS = (
    "recover regain restore heal cure | shed shake clear",
    "raise increase improve boost | add plus lift",
    "reduce lower decrease | reduction",
    "reroll retry reattempt",
    "wound harm hurt injure",
    "help assist aid",
    "buy purchase",
    "stack combine",
    "die kill slay slain",
    "choose pick select",
    "speak talk spoke",
    "gain earn receive",
    "trade exchange swap",
    "armor armored armoured",
    "immune immunity",
    "flee fled retreat",
    "evade dodge sidestep",
    "possess possession",
    "each | every per",
    "extra | additional spare surplus excess further",
    "fixed | static",
    "double | twice",
    "weight | weigh",
)
_SAME = {stem(word): stem(line.split()[0]) for line in _SYNONYMS for word in line.partition("|")[0].split()}
ALIKE = {stem(word): stem(line.split()[0]) for line in _SYNONYMS for word in line.replace("|", "").split()}
_DICE = re.compile(r"\d*d\d")
_NOT_STEMMED = {"dice": "dice", "died": "die", "dying": "die", "used": "use", "using": "use", "seen": "see"}


@cache
def meaning(norm: str) -> str:
    """A function word, a figure or a mark stays as it is."""
    if _DICE.match(norm):
        return "dice"
    if norm in FUNCTION_WORDS or not norm[0].isalpha():
        return norm
    root = _NOT_STEMMED.get(norm) or stem(word_key(norm))
    root = _SAME.get(root, root)
    return f"{root}e" if root in FUNCTION_WORDS else root  # "note" is not "not"
