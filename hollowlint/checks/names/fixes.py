"""Puts a new name in an old one's place, keeping its case, its number and the article before it."""

from collections.abc import Sequence

from hollowlint.language.words import plural, singular
from hollowlint.model.deviations import Rename
from hollowlint.model.findings import Fix
from hollowlint.model.mentions import Look, Mention

_CONSONANT_SOUNDS = ("uni", "use", "usu", "uti", "eu", "one", "once")
_VOWEL_SOUNDS = ("hour", "honor", "honour", "honest", "heir")
_BETWEEN_WORDS = " \u00a0\t\r\n>*_["


def renamed(text: str, old: str, new: str) -> str:
    """`new` in the form that `text` gives to `old`."""
    if _is_plural(text) != _is_plural(old):
        new = _singular(new) if _is_plural(old) else new if _is_plural(new) else plural(new)
    if text.isupper() and not old.isupper():
        return new.upper()
    if text.islower() and not new.isupper():
        return new.lower()
    if " " in text and text.istitle() and not old.istitle():
        return " ".join(word[0].upper() + word[1:] for word in new.split())
    return new[0].upper() + new[1:] if text[0].isupper() and not text.isupper() else new


def article_for(name: str, like: str) -> str:
    """ "a" or "an", in the case of the article that it replaces."""
    word = name.split()[0]
    if word.isupper() and len(word) <= 2:
        vowel = word[0] in "AEFHILMNORSX"
    else:
        lower = word.lower()
        vowel = lower.startswith(_VOWEL_SOUNDS) or (lower[0] in "aeiou" and not lower.startswith(_CONSONANT_SOUNDS))
    return like[0] + ("n" if vowel else "")


def fix_for(mention: Mention, chain: Sequence[Rename]) -> Fix:
    old, new = chain[0].old, chain[-1].new
    span, replacement = mention.span, renamed(mention.text, old, new)
    # "1 Experience" cannot become "1 Notes", and markup or a line break inside the name would be lost.
    safe = all(step.exact and not step.implied for step in chain) and _is_plural(old) == _is_plural(new)
    safe = safe and (mention.look is Look.MARKED or mention.framed or " " in mention.key)
    safe = safe and span.end - span.start == len(mention.text) and not mention.is_link_target
    if mention.article:
        article, place, gap = mention.article
        if (needed := article_for(replacement, article)) != article:
            if not gap.strip(_BETWEEN_WORDS):
                return Fix(place.to(span), needed + gap + replacement, safe)
            safe = False
    return Fix(span, replacement, safe)


def _is_plural(name: str) -> bool:
    last = name.split()[-1].lower()
    return singular(last) != last


def _singular(name: str) -> str:
    last = name.split()[-1]
    return name[: -len(last)] + last[0] + singular(last.lower())[1:]
