"""What stands in the place of a retired rule, in the words of the entry that retired it."""

from hollowlint.graph.dead_names.renames import DeadRule
from hollowlint.model.prose import Paragraph
from hollowlint.sheets.contents import Contents
from hollowlint.sheets.likeness import gist

_OPENING = 3  # sentences


def rule_in_force(contents: Contents, dead: DeadRule) -> str:
    """The sentence that says "instead" straight after the retirement, or else the entry's opening, up to a figure."""
    if dead.replacement:
        return dead.replacement
    parts = [part for part in contents.entry_parts[dead.source.entry] if isinstance(part, Paragraph)]
    live = [each for part in parts for each in part.statements if not each.span.overlaps(dead.source.sentence)]
    after = [each.text for each in live if each.span > dead.source.sentence][:1]
    if not (said := [text for text in after if "instead" in gist(text).limits | set(text.lower().split())]):
        last = next((index for index, each in enumerate(live[:_OPENING]) if gist(each.text).measures), 0)
        said = [each.text for each in live[: last + 1]]
    return " ".join(said)
