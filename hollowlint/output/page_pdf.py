"""Pages as PDF. The Typst template is fixed and the words reach it as JSON, so they never run as code."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from hollowlint.model.errors import HollowlintError
from hollowlint.model.pages import Item, Line, Look, Page, Picture, Section, Table, Term, texts
from hollowlint.model.styled import pieces, stretches_of
from hollowlint.output.page_layout import PAGE_WIDTH, columns_of, is_wide, placed, template_text

_TEMPLATE = "page.typ"
_LETTERS_PER_PAGE = 5000
_LETTERS_PER_PIECE = 12
_MOST_MISSING = 12
_GLYPH_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"


def bulk(page: Page) -> int:
    """Roughly how many printed pages it needs."""
    return (
        sum(len(text) + _LETTERS_PER_PIECE for section in page.sections for text in texts(section)) // _LETTERS_PER_PAGE
    )


def can_show(picture: Picture) -> bool:
    with TemporaryDirectory() as empty:
        Path(empty, f"picture{picture.suffix}").write_bytes(picture.data)
        (probe := Path(empty, _TEMPLATE)).write_text(f'#image("picture{picture.suffix}")', encoding="utf-8")
        try:
            typst.Compiler(probe, root=empty, font_paths=typst.Fonts(include_system_fonts=False)).compile(format="pdf")
        except typst.TypstError:
            return False
    return True


class Typesetter:
    """Uses Typst's own fonts and the book's font folder, never the machine's, so every machine gives the same file."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._template = (template_text(_TEMPLATE, look) or "").encode()
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=list(look.fonts))

    def pdf(self, page: Page, page_numbers: Mapping[str, int] | None = None) -> bytes:
        """`page_numbers` are those of a booklet, for links that lead out of this page."""
        return self._set([page], page.title, page_numbers or {})[0]

    def booklet(self, pages: Sequence[Page], title: str) -> tuple[bytes, dict[str, int]]:
        """All the pages in one file with a table of contents, and the page number that each link leads to."""
        return self._set(pages, title, {})

    def missing_glyphs(self, pages: Iterable[Page]) -> list[str]:
        """The first few characters that no font has, which Typst would print as empty boxes without a word."""
        wording = [self._look.book]
        for page in pages:
            wording += [page.title, page.subtitle, *(text for section in page.sections for text in texts(section))]
        unusual = sorted(letter for letter in set("".join(wording)) if not letter.isascii() and letter.isprintable())
        return list(islice(self._missing(unusual), _MOST_MISSING))

    def _missing(self, letters: Sequence[str]) -> Iterator[str]:
        try:
            # Only an archival PDF makes a missing glyph an error.
            typst.compile(
                _GLYPH_PROBE, font_paths=self._fonts, sys_inputs={"text": " ".join(letters)}, pdf_standards="a-2b"
            )
        except typst.TypstError:
            if len(letters) > 1:
                yield from self._missing(letters[: len(letters) // 2])
                yield from self._missing(letters[len(letters) // 2 :])
            else:
                yield from letters

    def _set(self, pages: Sequence[Page], title: str, page_numbers: Mapping[str, int]) -> tuple[bytes, dict[str, int]]:
        look = self._look
        files = {path: f"{index}{picture.suffix}" for index, (path, picture) in enumerate(look.pictures.items())}
        data = {
            "pictures": files,
            "title": title,
            "book": look.book,
            "paper": look.paper,
            "accent": look.accent,
            "page-numbers": page_numbers,
            "pages": [_page_data(page) for page in pages],
        }
        try:
            with TemporaryDirectory() as empty:
                inputs = {"data": json.dumps(data)}
                (template := Path(empty, _TEMPLATE)).write_bytes(self._template)
                for path, name in files.items():
                    Path(empty, name).write_bytes(look.pictures[path].data)
                compiler = typst.Compiler(
                    template,
                    root=empty,
                    package_path=empty,
                    package_cache_path=empty,
                    font_paths=self._fonts,
                    sys_inputs=inputs,
                )
                pdf = compiler.compile(format="pdf")
                places = json.loads(compiler.query("<place>", field="value")) if len(pages) > 1 else []
        except typst.TypstError as error:
            raise HollowlintError(f"{_TEMPLATE}: {title} cannot be typeset: {error.message}") from error
        assert isinstance(pdf, bytes)
        return pdf, dict(places)


def _page_data(page: Page) -> dict[str, Any]:
    sections = [_section_data(section) for section in placed(page)]
    return {**vars(page), "stamp": page.stamp, "sections": sections, "letters": sum(s["letters"] for s in sections)}


def _section_data(section: Section) -> dict[str, Any]:
    items = [part for item in section.items for part in (_fitted(item) if isinstance(item, Table) else [item])]
    letters = sum(map(len, texts(section)))
    return {
        **vars(section),
        "wide": is_wide(section),
        "letters": letters,
        "items": [_item_data(item) for item in items],
    }


def _item_data(item: Item) -> dict[str, Any]:
    if isinstance(item, Table):
        cells = [[_rich(cell) for cell in row] for row in item.rows]
        return {**vars(item), "cells": cells, "columns": [column._asdict() for column in columns_of(item)]}
    return {**vars(item), "rich": _rich(item.text)} if isinstance(item, Line | Term) else vars(item)


def _rich(text: str) -> str | list[dict[str, Any]]:
    return [piece._asdict() for piece in pieces(text)] if stretches_of(text) else text


def _fitted(table: Table) -> Iterator[Table]:
    """A table too wide for the paper is cut into several, each with the first column."""
    key, *widths = [column.least for column in columns_of(table)]
    start, used = 1, key
    for end, width in enumerate(widths, 1):
        if used + width > PAGE_WIDTH:
            yield replace(table, rows=tuple((row[0], *row[start:end]) for row in table.rows))
            start, used = end, key
        used += width
    yield replace(table, rows=tuple((row[0], *row[start:]) for row in table.rows))
