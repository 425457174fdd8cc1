"""One stem for the words that rules use for one act."""

import re
from functools import cache

from hollowlint.language.words import FUNCTION_WORDS, stem, word_key

_SAME_ACT = (
    "recover regain restore heal cure",
    "raise increase improve boost",
    "reduce lower decrease",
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
)
_FIRST_OF_KIND = {stem(word): stem(line.split()[0]) for line in _SAME_ACT for word in line.split()}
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
    root = _FIRST_OF_KIND.get(root, root)
    return f"{root}e" if root in FUNCTION_WORDS else root  # "note" is not "not"
