"""The errata page, for the terminal."""

from click import style

from hollowlint.model.pages import Line, Notice, Page
from hollowlint.output.terminal import printable

_MARGIN = 9


def errata_text(page: Page) -> str:
    lines = []
    for section in page.sections:
        label = style(section.title.upper().removeprefix("TO ").ljust(_MARGIN), bold=True)
        for item in section.items:
            if isinstance(item, Line) and item.task:
                doubt = style(f"  {item.lead}".ljust(_MARGIN), fg="yellow" if item.lead == "sure" else None)
                lines.append(f"{doubt}{printable(item.pointer)}  {printable(item.text)}")
            elif isinstance(item, Line):
                words = " ".join(filter(None, [item.lead, item.text, item.pointer and f"({item.pointer})"]))
                lines.append(label + printable(words))
            elif isinstance(item, Notice):
                lines.append(printable(item.text))
    return "\n".join([*lines, ""])
