"""All the pages that are made from a book's rules."""

from collections.abc import Sequence
from dataclasses import replace

from hollowlint.model.pages import Link, Page, Section, Slugs, anchored
from hollowlint.model.source import Span
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.disputes import Disputes
from hollowlint.sheets.glossary import GLOSSARY, glossary
from hollowlint.sheets.items import Compositor, lists_set_apart
from hollowlint.sheets.quick_reference import quick_reference, quick_reference_chapter
from hollowlint.sheets.say_this import say_this_not_that
from hollowlint.sheets.topic_sheets import Groups, topic_sheets

QUICK_REFERENCE = "quick-reference"
_SAY_THIS = "say-this-not-that"


class Edition:
    """The graph must have been compiled with its prose. `chapter` and `extra` are the config's quick reference."""

    def __init__(
        self, contents: Contents, disputes: Disputes, chapter: int | None = None, extra: Sequence[str] = ()
    ) -> None:
        self.contents, self.disputes = contents, disputes
        self._compositor = Compositor(self.contents, self.disputes)
        self._chapter = quick_reference_chapter(self.contents) if chapter is None else chapter
        self._extra = extra

    def quick_reference(self, region: Span | None = None) -> Page:
        """For a `region` of the manuscript, it leaves out what that chapter holds already."""
        inside = self.contents.topic_at(region) if region else None
        while inside and inside.parent:
            inside = inside.parent
        sections = quick_reference(self._compositor, self._chapter, self._extra, inside)
        pointer = "" if self._chapter is None else self.contents.numbered(self._chapter)
        return anchored(Page(QUICK_REFERENCE, "Quick Reference", _finished(sections), pointer, in_order=False))

    def pages(self, groups: Groups) -> list[Page]:
        """The quick reference, the sheets and the glossary."""
        slugs = Slugs(_SAY_THIS)
        sheets = [
            anchored(Page(f"sheets/{slugs.take(sheet.title)}", sheet.title, _finished(sheet.sections), sheet.pointer))
            for sheet in topic_sheets(self._compositor, groups, self._chapter)
        ]
        pages = [self.quick_reference(), *sheets]
        links = {
            (section.pointer, section.title.rpartition(" › ")[2]): Link(page.name, section.anchor)
            for page in [pages[0], *reversed(sheets)]
            for section in reversed(page.sections)
        }
        pages = [pages[0], *map(_without_own_pointer, sheets)]
        if advice := say_this_not_that(self.contents):
            pages.append(anchored(Page(f"sheets/{_SAY_THIS}", "Say This, Not That", tuple(advice), "For writers", 1)))
        return [*pages, anchored(Page(GLOSSARY, "Glossary", tuple(glossary(self._compositor, links))))]


def _finished(sections: Sequence[Section]) -> tuple[Section, ...]:
    return tuple(replace(section, items=tuple(lists_set_apart(section.items))) for section in sections)


def _without_own_pointer(page: Page) -> Page:
    """A sheet of an unnumbered chapter would repeat its own title beside every heading."""
    sections = (replace(each, pointer="") if each.pointer == page.title else each for each in page.sections)
    return replace(page, sections=tuple(sections))
