"""English word classes and inflection."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = words("a an the")
DETERMINERS = ARTICLES | words(
    "this that these those each every any all some no both either neither another such my your his her its our their"
)
PRONOUNS = words(
    """i you he she it we they me him us them who whom whose which what whatever whoever whichever someone somebody
    anyone anybody everyone everybody nobody nothing something anything everything none itself yourself themselves
    himself herself yours theirs there here you'll you're you've you'd they're they'll they've i'm i've we've we're"""
)
PREPOSITIONS = words(
    """of in on at to for from by with without into onto over under above below beyond past through during before
    after between among against within across around about per up down out off than as like until upon toward
    towards beside besides behind via except plus minus"""
)
CONJUNCTIONS = words(
    "and or but nor so if when whenever while unless because although though where wherever whether since then how why"
)
AUXILIARIES = words(
    """am is are was were be been being has have had having do does did can could may might must shall should will
    would cannot can't don't doesn't didn't isn't aren't wasn't weren't won't couldn't shouldn't hasn't haven't 's"""
)
ADVERBS = words(
    """not never always only just also even still too very now already again ever instead rather more most less
    least much many exactly simply therefore however yet else usually normally often"""
)
FUNCTION_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | ADVERBS
NEGATIONS = words(
    """no not never nor neither none nobody nothing without cannot can't don't doesn't didn't isn't aren't wasn't
    weren't won't couldn't shouldn't hasn't haven't"""
)
EXCEPTION_WORDS = words(
    "unless except exception exceptions only instead otherwise regardless however cannot can't never"
)

_IRREGULAR_PLURALS = {
    "dice": "die", "dies": "die", "feet": "foot", "teeth": "tooth", "men": "man", "women": "woman",
    "children": "child", "people": "person", "mice": "mouse", "geese": "goose", "knives": "knife", "lives": "life",
    "wives": "wife", "thieves": "thief", "fungi": "fungus", "nemeses": "nemesis", "crises": "crisis",
    "heroes": "hero", "echoes": "echo", "torpedoes": "torpedo", "cargoes": "cargo", "caches": "cache",
    "bonuses": "bonus", "statuses": "status", "focuses": "focus", "viruses": "virus", "foci": "focus",
    "zombies": "zombie", "movies": "movie", "rookies": "rookie", "series": "series", "species": "species",
}  # fmt: skip
_PLURAL_OF = {one: many for many, one in reversed(_IRREGULAR_PLURALS.items())}
_IRREGULAR_VERBS = {
    "spent": "spend", "paid": "pay", "lost": "lose", "took": "take", "taken": "take", "gave": "give", "given": "give",
    "dealt": "deal", "held": "hold", "bought": "buy", "made": "make", "sold": "sell", "began": "begin",
    "goe": "go", "went": "go", "fell": "fall", "fallen": "fall", "threw": "throw", "thrown": "throw",
    "wore": "wear", "worn": "wear", "slept": "sleep", "drawn": "draw", "chosen": "choose", "lent": "lend",
    "sung": "sing", "driven": "drive", "eaten": "eat", "hidden": "hide", "broken": "break", "stolen": "steal",
    "failure": "fail",
    "success": "succeed", "successful": "succeed", "recovery": "recover",
}  # fmt: skip
_PLURAL_ENDINGS = (
    (re.compile(r"(?<=..)ies$"), "y"),
    (re.compile(r"(?<=ss|ch|sh|zz)es$|(?<=[^a]x)es$"), ""),
    (re.compile(r"(?<=[aeo]l|ar|ea|oo)ves$"), "f"),
    (re.compile(r"(?<=..[^sui])s$"), ""),
)


@cache
def singular(word: str) -> str:
    """The singular of a lower-case word. No stemmer: one would merge "readiness" with "ready"."""
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if word.endswith("s") and word not in FUNCTION_WORDS:
        for ending, replacement in _PLURAL_ENDINGS:
            if ending.search(word):
                return ending.sub(replacement, word)
    return word


def is_plural(word: str) -> bool:
    """Of a lower-case word."""
    return singular(word) != word


_BRITISH = (
    (re.compile(r"(?<=...)our(?=$|ed$|able$|ite$)"), "or"),
    (re.compile(r"(?<=def|off|lic)ence$"), "ense"),
    (re.compile(r"(?<=[eib]t|ib)re$"), "er"),
    (re.compile(r"oeuvre$"), "euver"),
    (re.compile(r"(?<=il)ful$"), "lful"),
)


@cache
def word_key(word: str) -> str:
    """One spelling for singular and plural, British and American."""
    word = singular(word)
    for british, american in _BRITISH:
        word = british.sub(american, word)
    return word


@lru_cache(maxsize=10_000)
def plural(name: str) -> str:
    if many := _PLURAL_OF.get(one := name.rpartition(" ")[2].lower()):
        return name[: len(name) - len(one) + 1] + many[1:]
    if re.search(r"[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if re.search(r"(s|x|z|ch|sh)$", name) else "s")


@cache
def stem(key: str) -> str:
    """A word's key without its verb ending, so that "reloading" meets "reload". For likeness, never for identity."""
    key = _IRREGULAR_VERBS.get(key, key)
    root = re.sub(r"(?<=..[^e])ed$|(?<=...)ing$", "", re.sub(r"(?<=..)ied$", "y", key))
    return re.sub(r"(?<=..)([bdgmnprtl])\1$", r"\1", re.sub(r"(?<=...)e$", "", root))


def capitalised(text: str) -> str:
    """With a capital first letter, unless that would spoil dice such as "d6"."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]


def initials(name: Iterable[str]) -> str:
    return "".join(word[0] for word in name)


@lru_cache(maxsize=50_000)
def is_titled(name: str) -> bool:
    return name[:1].isupper() and all(
        word[0].isupper() or word in FUNCTION_WORDS or word == "&" for word in name.split()
    )
