"""Puts a new name in an old one's place, keeping its case, its number and the article before it."""

from collections.abc import Sequence

from hollowlint.language.play import MEASURES
from hollowlint.language.words import plural, singular, words
from hollowlint.model.deviations import Rename
from hollowlint.model.findings import Fix
from hollowlint.model.mentions import Mention

_CONSONANT_SOUNDS = ("uni", "use", "usu", "uti", "eu", "one", "once")
_VOWEL_SOUNDS = ("hour", "honor", "honour", "honest", "heir")
_NUMBERLESS = words("your their his her its of to in")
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


def respelt(mention: Mention, old: str, new: str) -> str:
    """What to write in a mention's place. It keeps a line break, and the hyphen of "Wound-Point loss"."""
    name = renamed(mention.text, old, new)
    parts, gaps = name.split(" "), [gap for gap in mention.text if gap.isspace() or gap == "-"]
    if len(parts) == len(gaps) + 1:
        name = "".join(part + gap for part, gap in zip(parts, [*gaps, ""], strict=True))
    return name.replace(" ", mention.line_break or " ", 1)


def article_for(name: str, like: str) -> str:
    """ "a" or "an", in the case of the article that it replaces."""
    word = name.split()[0]
    if word.isupper() and len(word) <= 2:
        vowel = word[0] in "AEFHILMNORSX"
    else:
        lower = word.lower()
        vowel = lower.startswith(_VOWEL_SOUNDS) or (lower[0] in "aeiou" and not lower.startswith(_CONSONANT_SOUNDS))
    return like[0] + ("n" if vowel else "")


def keeps_agreement(mention: Mention, old: str, new: str) -> bool:
    """Where one name is plural and the other is not, whether no word of the sentence depends on that."""
    if _is_plural(old) == _is_plural(new) or mention.evidence.sentence == mention.span:
        return True
    is_label = not mention.before and (mention.after == "#" or not mention.after.isalpha())
    is_object = mention.before in _NUMBERLESS and mention.after in (".", ")", "")
    return is_label or is_object or (mention.after in MEASURES and not _is_plural(new))


def fix_for(mention: Mention, chain: Sequence[Rename], is_sure: bool = False) -> Fix:
    old, new = chain[0].old, chain[-1].new
    span, replacement = mention.span, respelt(mention, old, new)
    # "1 Experience" cannot become "1 Notes", and markup inside the name would be lost.
    safe = is_sure and all(step.exact and not step.implied for step in chain) and _is_plural(old) == _is_plural(new)
    safe = safe and not mention.has_markup_inside and not mention.is_link_target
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
