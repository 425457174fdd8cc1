"""Carries a rule's exceptions over from a second source, and sets each beside the words that it bends."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from hollowlint.language.rule_cues import CONDITIONS
from hollowlint.language.words import words
from hollowlint.model.document import BlockKind
from hollowlint.model.pages import Item, Line, Table
from hollowlint.model.prose import Paragraph
from hollowlint.sheets.contents import Part
from hollowlint.sheets.items import Compositor
from hollowlint.sheets.likeness import gist, is_restated_by, is_said_by, points_back

_CONDITIONS = words("if when while whenever in on at with without against during after before")
_MOSTLY = 0.7


def with_exceptions(
    compositor: Compositor,
    items: Sequence[Item],
    parts: Iterable[Part],
    said: Iterable[str],
    *,
    special_cases: bool = True,
) -> list[Item]:
    """The items, with each exception in `parts` that is not `said` already."""
    items, said = list(items), list(map(compositor.contents.with_new_names, said))
    known = {word for passage in said for word in gist(passage).stems}
    figures = {figure for passage in said for figure in gist(passage).figures}
    statements = [(part, i) for part in parts if isinstance(part, Paragraph) for i in range(len(part.statements))]
    for part, index in statements:
        statement = part.statements[index]
        own = gist(text := compositor.contents.with_new_names(statement.text))
        is_overruled = any(not dispute.new_name for dispute in compositor.disputes.within(statement.span))
        is_special_case = special_cases and not is_overruled and _is_special_case(text, known, figures)
        if statement.span in compositor.contents.spelled and not own.is_exception and own.figures <= figures:
            continue
        if not (is_special_case or own.is_exception):
            continue
        if own.is_exception and not (is_special_case and own.measures) and is_restated_by(_rule_in(text, known), said):
            continue
        if not index and own.limits == {"instead"} and points_back(text) and not (own.figures or own.conditions):
            continue  # it stands in for a rule that is retired, and bends none that is printed
        before = part.statements[index - 1].text if index and points_back(text) else ""
        place = _likest(items, before or text)
        stands_alone = not before or (place is not None and is_said_by(before, [_text(items[place])]))
        first = 0 if part.evidence.lead else index if stands_alone else index - 1
        kept = replace(part, statements=part.statements[first : index + 1], kind=BlockKind.PARAGRAPH, level=0, number=0)
        pointer = compositor.contents.pointer(statement.span)
        added = [item for item in (_pointed(each, pointer) for each in compositor.items([kept])) if item not in items]
        at = len(items) if place is None else _end_of_thought(items, place)
        items[at:at] = added
        said.append(kept.text)
        known |= own.stems
        figures |= own.figures
    return items


def _rule_in(text: str, known: set[str]) -> str:
    """Without the instances after its colon, if the sheet has them elsewhere."""
    rule, _, instances = text.partition(": ")
    own = gist(instances)
    is_known = own.names <= known and len(own.stems & known) > _MOSTLY * len(own.stems)
    return rule if is_known and gist(rule).is_exception and not (own.figures or own.bends) else text


def _is_special_case(text: str, known: set[str], figures: set[str]) -> bool:
    """A figure that the rule lacks, or a denial for someone or on a condition that it has not mentioned."""
    own = gist(text)
    if own.measures and not own.names <= known:  # "With Quick Hands, it costs 1."
        return True
    if own.measures and own.figures - figures and (own.follows_on or own.bends or CONDITIONS & set(text.split())):
        return True  # "It costs 2 more at night."
    opening = text.split()[0].lower()
    if opening in _CONDITIONS:  # "In an inn it restores 8."
        condition = gist(text.partition(",")[0]).stems
        return not condition <= known and bool(own.bends or own.measures or own.figures - figures)
    has_new_subject = not gist(opening).stems <= known  # "Elves need no rest."
    if has_new_subject:
        return own.bends or bool(own.measures and own.figures - figures)
    return own.bends and own.follows_on and not own.stems <= known


def _text(item: Item) -> str:
    if isinstance(item, Table):
        return " ; ".join(cell for row in item.rows for cell in row)
    return f"{item.lead} {item.text}" if isinstance(item, Line) else ""


def _likest(items: Sequence[Item], text: str) -> int | None:
    """The item that shares most words and figures with a text, if any shares a third of them."""
    own = gist(text).stems | gist(text).figures
    shared = [len(own & (other.stems | other.figures)) for other in (gist(_text(item)) for item in items)]
    return shared.index(max(shared)) if shared and 3 * max(shared) >= len(own) else None


def _end_of_thought(items: Sequence[Item], place: int) -> int:
    """Past any list or table that the item introduces or belongs to."""
    if _text(items[place]).endswith(":"):
        return place + 2 if place + 1 < len(items) and isinstance(items[place + 1], Table) else len(items)
    following = (index for index in range(place + 1, len(items)) if not _continues(items[index]))
    return next(following, len(items))


def _continues(item: Item) -> bool:
    """One with a pointer is an earlier exception, which keeps its turn."""
    return isinstance(item, Line) and bool(item.listed or item.pointer or gist(item.text).follows_on)


def _pointed(item: Item, pointer: str) -> Item:
    return replace(item, pointer=item.pointer or pointer) if isinstance(item, Line) else item
