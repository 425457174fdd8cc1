"""What a rename would do, for the terminal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from click import style

from hollowlint.model.mentions import Mention
from hollowlint.model.terms import Definition
from hollowlint.output.frames import snippet
from hollowlint.output.report import Texts
from hollowlint.output.terminal import counted, printable

_COLUMNS = 80


class Preview(NamedTuple):
    old: str
    new: str
    sure: Sequence[tuple[Mention, str]]  # each with the form that the new name takes there
    by_hand: Sequence[Mention]  # sure, but they cannot be rewritten
    doubtful: Sequence[Mention]
    deliberate: Sequence[Mention]
    unrelated: Sequence[Mention]
    collision: Definition | None  # where the new name is already a term
    breakages: Sequence[str]  # findings that the renamed book would have and this one has not


def preview_text(preview: Preview, texts: Texts) -> str:
    lines = [style(printable(f"{preview.old} → {preview.new}"), bold=True)]
    if preview.sure:
        lines += ["", style(f"Sure uses, which are renamed ({len(preview.sure):,})", bold=True)]
        lines += [f"{_line(texts, use, 'green')}  → {printable(name)}" for use, name in preview.sure]
    for title, uses, colour in (
        (
            "Sure uses to rename by hand: in a Word file, or where a link, a verb or a column is in the way",
            preview.by_hand,
            "yellow",
        ),
        ("Doubtful uses, left for you to read", preview.doubtful, "yellow"),
        ("Deliberate mentions, left alone: in the deviation table, history or waived text", preview.deliberate, "blue"),
        ("Parts of other names, left alone", [use for use in preview.unrelated if use.within], "blue"),
    ):
        if uses:
            lines += ["", style(f"{title} ({len(uses):,})", bold=True), *(_line(texts, use, colour) for use in uses)]
    if english := sum(not use.within for use in preview.unrelated):
        lines += ["", f"Ordinary English, left alone: {counted(english, 'place')}."]
    if warnings := list(_warnings(preview, texts)):
        lines += ["", *(f"{style('Warning:', fg='yellow', bold=True)} {printable(text)}" for text in warnings)]
    return "\n".join([*lines, ""])


def _line(texts: Texts, use: Mention, colour: str) -> str:
    return f"  {printable(str(texts.place(use.span)))}  {snippet(texts, use.span, _COLUMNS, colour)}"


def _warnings(preview: Preview, texts: Texts) -> Iterator[str]:
    if term := preview.collision:
        yield f"{term.name} is already a term, at {texts.place(term.span)}. The two would become one."
    for breakage in preview.breakages:
        yield f"the rename brings a new finding: {breakage}"
