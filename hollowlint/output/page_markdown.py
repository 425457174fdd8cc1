"""A page as Markdown."""

import re
from collections.abc import Iterator, Sequence

from hollowlint.model.pages import Item, Line, Look, Notice, Page, Section, Table, Term
from hollowlint.model.styled import carried, pieces, stretches_of
from hollowlint.output.page_layout import columns_of, href, runs, typed_rows

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#${}]|&(?=#?\w+;)|(?<==)=|(?<=%)%")
_OPENS_BLOCK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+=:!](?:[-+=:! ]|$)))")


def as_markdown(page: Page, look: Look) -> str:
    byline = " · ".join(filter(None, [look.book, page.subtitle, f"Draft {page.stamp}"]))
    credit = look.credit and f"\n---\n\n{_escape(look.credit)}\n"
    return f"# {_escape(page.title)}\n\n{_escape(byline)}\n\n{markdown_body(page, 2)}{credit}"


def markdown_body(page: Page, level: int) -> str:
    """The sections alone, under headings of a given level."""
    return "\n\n".join(block for section in page.sections for block in _blocks(page, section, level)) + "\n"


def _blocks(page: Page, section: Section, level: int) -> Iterator[str]:
    if section.title:
        yield f"{'#' * min(level, 6)} {_escape(section.title)}"
    if section.pointer:
        yield f"*{_escape(section.pointer)}*"
    for kind, run in runs(section.items):
        if kind == "bullets":
            yield "\n".join(_bullets([line for line in run if isinstance(line, Line)]))
        else:
            yield from (_block(page, item, level) for item in run)


def _block(page: Page, item: Item, level: int) -> str:
    if isinstance(item, Table):
        return _table(item)
    if isinstance(item, Line):
        return _sentence(item.lead, item.text, item.pointer)
    if isinstance(item, Notice):
        return f"> {_escape(item.text)}"
    if isinstance(item, Term):
        return _term(page, item)
    return f"{'#' * min(level + 1, 6)} {_escape(item.text)}"


def _bullets(lines: Sequence[Line]) -> Iterator[str]:
    """Markdown counts on from a list's first number, so a number out of turn starts a new list, with the other mark."""
    above: list[tuple[Line, str]] = []  # the last line at each depth, and its mark
    for line in lines:
        depth = sum(each.depth < line.depth for each, _ in above)  # an indent under no item would be code
        last, mark = above[depth] if depth < len(above) else (None, ".")
        if last and last.number and line.number != last.number + 1:
            mark = ")" if mark == "." else "."
        if depth and not last and line.number > 1:
            yield ""  # only a list that starts at 1 may interrupt a paragraph
        above[depth:] = [(line, mark)]
        marker = f"{line.number}{mark}" if line.number else "-"
        yield f"{'    ' * depth}{marker}{' [ ]' * line.task} {_sentence(line.lead, line.text, line.pointer)}"


def _sentence(lead: str, text: str, pointer: str) -> str:
    parts = [lead and f"**{_escape(lead)}**", _marked(text), pointer and f"*({_escape(pointer)})*"]
    return " ".join(filter(None, parts))


def _term(page: Page, term: Term) -> str:
    if term.see:
        return f"**{_escape(term.name)}** *see* {_escape(term.see)}"
    if term.link and term.pointer:
        target = href(page, term.link._replace(anchor=""), ".md")
        return f"{_sentence(term.name, term.text, '')} *([{_escape(term.pointer)}]({target}))*"
    return _sentence(term.name, term.text, term.pointer)


def _table(table: Table) -> str:
    rows = list(typed_rows(table))
    # Markdown has no table without a header. A track can serve as one.
    header = rows.pop(0) if table.headed or (len(rows) == 1 and len(rows[0]) > 2) else ("",) * len(rows[0])
    rule = "|".join(":---:" if column.figures else "---" for column in columns_of(table))
    caption = _sentence(table.caption, "", table.pointer)
    return "\n".join([*([caption, ""] if caption else []), _row([*map(str, header)]), f"|{rule}|", *map(_row, rows)])


def _row(cells: Sequence[str]) -> str:
    lines = ("<br>".join(_marked(carried(cell, line)) for line in cell.split("\n")) for cell in cells)
    return f"| {' | '.join(lines)} |"


def _marked(text: str) -> str:
    """Markdown sees no emphasis in stars that touch a letter or other stars outside them, so those are left off."""
    if not stretches_of(text):
        return _escape(text)
    written, done = "", 0
    for piece in pieces(text):
        words, stars = piece.text.strip(), "*" * (2 * piece.bold + piece.italic)
        before, _, after = piece.text.partition(words) if words else (piece.text, "", "")
        done += len(piece.text)
        outside = (written + before)[-1:] + (after + text[done:])[:1]
        stars = stars if words and not any(each.isalnum() or each == "*" for each in outside) else ""
        written += before + stars + _MARKUP.sub(r"\\\g<0>", words) + stars + after
    return _OPENS_BLOCK.sub(r"\1\\", " ".join(written.split()))


def _escape(text: str) -> str:
    return _OPENS_BLOCK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
