"""Groups sibling definitions into kinds, and learns each kind's word from what stands above it."""

from collections.abc import Iterator, Mapping

from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.sections import Form, Section
from hollowlint.model.symbols import Kind, Symbol

# "Spell Descriptions" and "List of Skills" hold spells and skills.
_CONTAINERS = words("list description table chart catalog catalogue index summary reference name type sample detail")
_HEADINGS_ABOVE = 3


def kinds_of(symbols: Mapping[Section, Symbol]) -> Iterator[Kind]:
    groups: dict[tuple[Section, Form, int], list[Section]] = {}
    for section in symbols:
        if section.parent:
            table = section.opening.group if section.form is Form.ROW else -1
            groups.setdefault((section.parent, section.form, table), []).append(section)
    for (parent, _, _), sections in groups.items():
        if len(sections) > 1:
            members = list(dict.fromkeys(symbols[section] for section in sections))
            yield Kind(_word(key_of(sections[0].opening.column)) or _plural_above(parent), parent, members)


def _word(key: str) -> str:
    """The head noun: the "spell" of "Spells of the Third Circle"."""
    named = ""
    for word in key.split():
        if word in FUNCTION_WORDS and named:
            break
        if word.isalpha() and len(word) > 1 and word not in _CONTAINERS and word not in FUNCTION_WORDS:
            named = word
    return named


def _plural_above(section: Section) -> str:
    """Past headings that only group, such as "A" or "Tier 1"."""
    for above in list(section.upwards())[:_HEADINGS_ABOVE]:
        word = _word(above.key)
        is_plural = word not in above.name.casefold().split()
        if word and (is_plural or not _CONTAINERS.isdisjoint(above.key.split())):
            return word
    return ""
