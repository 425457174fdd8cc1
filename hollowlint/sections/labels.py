"""The number at the front of a heading, a caption or a file name."""

import re
from typing import NamedTuple

from hollowlint.language.numerals import CARDINALS, COMPOUND_PATTERN, ROMAN

_DASHES = "‐‑‒–—―−-"
_SPELLED = "|".join([COMPOUND_PATTERN, *CARDINALS, *ROMAN])
_NOUNS = r"chapter|chap|ch|appendix|annex|part|section|§|rule|table|figure|fig"
_BREAK = rf"[\s.:)|·•_,{_DASHES}]*"
NUMBER_PATTERN = (
    rf"(?:(?-i:[A-Z]{{1,2}})[.‑–-]?)?\d{{1,4}}(?:[.‑–-]\d{{1,3}}){{0,4}}[a-z]?|{_SPELLED}|(?-i:[A-Z]{{2}}-[A-Z])|[a-z]"
)
_NAMED = re.compile(
    rf"(?P<noun>{_NOUNS})(?:[\s._-]+|(?=\d))(?P<number>{NUMBER_PATTERN})(?![^\W_]|['’]){_BREAK}", re.IGNORECASE
)
# "5. Magic", "05 Magic", "V. Magic", "Five: Magic" and "5.2 Wards", but not "5 Gold" or "1–3: Rain".
_BARE = re.compile(
    rf"(?P<number>(?:[A-Z]|\d{{1,3}})(?:\.\d{{1,3}})+(?=[\s.:]|$)|0\d{{1,2}}(?=\s)"
    rf"|(?:\d{{1,3}}|(?i:{_SPELLED}))(?=[.:)](?!\d)|\s*[—|·•/]|\s+[{_DASHES}]\s+\D|$)){_BREAK}/*\s*"
)
_FULL_NOUNS = {
    "ch": "chapter",
    "chap": "chapter",
    "annex": "appendix",
    "§": "section",
    "rule": "section",
    "fig": "figure",
}


class Label(NamedTuple):
    noun: str  # "chapter", "table" and so on; empty for a bare number
    number: str
    title: str


def plain_number(written: str, letters: bool = False) -> str:
    """One spelling for "05", "Five" and "V", and for "3-2" and "3.2". With `letters`, "I" is a letter."""
    text = written.lower()
    if all(part in CARDINALS for part in text.split("-")):
        return str(sum(CARDINALS[part] for part in text.split("-")))
    if text in ROMAN and not (letters and len(text) == 1):
        return str(ROMAN[text])
    return ".".join(part.lstrip("0") or "0" for part in re.findall(r"\d+|[a-z]+", text)).upper()


def label_of(text: str) -> Label | None:
    if named := _NAMED.match(text):
        noun = _FULL_NOUNS.get(named["noun"].lower(), named["noun"].lower())
        return Label(noun, plain_number(named["number"], letters=noun == "appendix"), text[named.end() :])
    if bare := _BARE.match(text):
        return Label("", plain_number(bare["number"]), text[bare.end() :])
    return None


def label_of_file(stem: str) -> Label | None:
    """Reads "05-magic", "ch5_magic", "18-appendix-a-gear" and "Rules Chapter 5"."""
    spaced = re.sub(r"[\s_-]+", " ", stem)
    if found := re.search(r"\b(?:chapter|chap|ch|appendix)", spaced, re.IGNORECASE):
        label = label_of(spaced[found.start() :])
        if label:
            return label
    digits = re.match(r"(0*\d{1,3})(?:[ .]+|$|(?=[A-Z][a-z]))", spaced)
    return Label("", plain_number(digits[1]), spaced[digits.end() :]) if digits else None
