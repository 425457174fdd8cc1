"""Tells a catalogue's entries from sections of general rules, and their field labels from names."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from hollowlint.language.play import CATALOGUES
from hollowlint.model.sections import Form, Purpose, Section

_QUALIFIER = re.compile(r"[(\[]\W*(?:[\d,.]+\s*)?(\w+)")
_CAPTION = re.compile(r"(?i:table) [A-Z]?[-.]?\d")
_BOOKWIDE_FIELD = 4  # a label under this many parents is a field wherever it stands
_FEWEST_SORTED = 5
_SORTED_PER_SLIP = 8
_FEWEST_FILES = 20
_MOSTLY = 0.8


def classify(sections: Sequence[Section]) -> None:
    """Sets `is_field` and `is_record` on a book's sections, given in reading order."""
    _mark_fields(sections)
    for section in sections:
        headed = [child for child in section.children if child.is_headed and not child.is_field]
        for record in _records_among(headed):
            record.is_record = True
        if not section.is_headed and section.form is not Form.FOLDER:
            is_named = not (section.is_field or section.opening.runs_on or _CAPTION.match(section.title))
            section.is_record = is_named and section.purpose in (Purpose.RULES, Purpose.VARIANT)


def _may_be_field(section: Section) -> bool:
    if section.purpose not in (Purpose.RULES, Purpose.VARIANT) or section.opening.runs_on or not section.key:
        return False
    return section.form is Form.HEADING or section.opening.text is not None


def _mark_fields(sections: Sequence[Section]) -> None:
    bearers: dict[tuple[Form, str], list[Section]] = defaultdict(list)
    for section in filter(_may_be_field, sections):
        bearers[section.form, section.key].append(section)
    for (form, _), labelled in bearers.items():
        parents = {section.parent for section in labelled if section.parent}
        among_siblings = Counter(parent.parent for parent in parents)
        # Two tables or chapters may well list one thing, where two paragraphs with one lead follow a pattern.
        enough = 2 if form is Form.LEAD else 3
        for section in labelled:
            shared = section.parent is not None and among_siblings[section.parent.parent] >= enough
            section.is_field = shared or len(parents) >= _BOOKWIDE_FIELD


def _records_among(siblings: list[Section]) -> list[Section]:
    """Those with the look of an entry, and the rest where most have it or their order or heading shows a list."""
    qualifiers = Counter(map(_qualifier, siblings))
    shaped = [each for each in siblings if _has_shape(each) or (_qualifier(each) and qualifiers[_qualifier(each)] > 1)]
    if len(siblings) > 1 and (len(shaped) >= _MOSTLY * len(siblings) or _is_sorted(siblings)):
        shaped = siblings
    elif len(siblings) > 1 and (noun := _listed_as(siblings[0].parent)):
        shaped += [each for each in siblings if _names_one(each, noun)]
    return [section for section in shaped if section.purpose in (Purpose.RULES, Purpose.VARIANT)]


def _qualifier(section: Section) -> str:
    """The first word in its title's bracket, such as the "tier" of "Hardy (Tier 2)"."""
    return found[1].casefold() if (found := _QUALIFIER.search(section.title)) else ""


def _has_shape(section: Section) -> bool:
    headings = [child for child in section.children if child.is_headed]
    # A chapter may open with a motto or a line of figures too, but goes on under headings of its own.
    if 2 * sum(child.is_field for child in headings) < len(headings) > 1:
        return False
    # The speakers of a dialogue recur like labels, but also within one section.
    labels = Counter(child.key for child in section.children if child.is_field)
    return bool(section.opening.caption) or section.opening.has_stats or list(labels.values()).count(1) > 1


def _is_sorted(siblings: list[Section]) -> bool:
    """Files come in order of name whatever they hold, so among them only a great many are a sign."""
    falls = sum(first.name.casefold() >= second.name.casefold() for first, second in pairwise(siblings))
    if siblings[0].form is Form.FILE:
        return len(siblings) >= _FEWEST_FILES and not any(map(_is_divided, siblings))
    return len(siblings) >= _FEWEST_SORTED and falls <= len(siblings) // _SORTED_PER_SLIP


def _is_divided(section: Section) -> bool:
    return sum(child.is_headed and not child.is_field for child in section.children) > 1


def _listed_as(parent: Section | None) -> str:
    """The "talent" of a heading such as "Combat Talents"."""
    if parent is None or not parent.name.endswith(("s", "S")):
        return ""
    return noun if (noun := parent.key.rpartition(" ")[2]) in CATALOGUES else ""


def _names_one(section: Section, noun: str) -> bool:
    """Not "Buying Talents", "Choosing" or "Weaknesses", which are about them all."""
    words = section.key.split()
    is_topic = noun in words or section.name.casefold().split()[-1:] != words[-1:] or section.key.endswith("ing")
    return not is_topic and not _is_divided(section)
