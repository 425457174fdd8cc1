"""Definitions that belong together, however many headings sort them."""

from typing import NamedTuple

from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.sections import Form, Section

_GENERATIONS = 4


class Family(NamedTuple):
    """Definitions of one form at one depth under a section: siblings, or cousins such as spells sorted by school."""

    root: Section
    depth: int
    form: Form

    def members(self) -> list[Section]:
        level = [self.root]
        for _ in range(self.depth):
            level = [child for section in level for child in section.children]
        return [section for section in level if _form(section) is self.form and not section.is_field]


def _form(section: Section) -> Form:
    return Form.HEADING if section.is_headed else section.form


def families_of(home: Section) -> list[Family]:
    """The narrowest first."""
    form = _form(home)
    return [Family(above, depth, form) for depth, above in enumerate(home.upwards()) if 0 < depth <= _GENERATIONS]


def words_above(home: Section) -> set[str]:
    """What the headings over a definition may call it."""
    near = families_of(home)[: _GENERATIONS - 1]
    return {word for family in near for word in family.root.key.split()} - FUNCTION_WORDS
