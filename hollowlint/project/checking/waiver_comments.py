"""Waivers written as comments in the manuscript, and the text that each covers."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from hollowlint.model.document import BlockKind, Document
from hollowlint.model.errors import did_you_mean
from hollowlint.model.outline import Outline
from hollowlint.model.source import Span

_COMMENT = re.compile(r"hollowlint\s?:\s*([\w-]+)([^:]*):?(.*)", re.IGNORECASE | re.DOTALL)
_WAIVERS = ("ignore", "ignore-file", "off", "on")
_REGION_MARKERS = ("begin", "end")


class WaiverComment(NamedTuple):
    span: Span  # the comment itself
    covers: Span
    rules: tuple[str, ...]  # rules or kinds; none stands for all
    reason: str
    fault: str = ""  # why it covers nothing


def waiver_comments(document: Document, outline: Outline) -> Iterator[WaiverComment]:
    opened: list[WaiverComment] = []
    groups: dict[int, int] | None = None
    for span, text in sorted(document.comments):
        if not (match := _COMMENT.fullmatch(text)) or (verb := match[1].lower()) in _REGION_MARKERS:
            continue
        rules = tuple(match[2].lower().replace(",", " ").split())
        comment = WaiverComment(span, span._replace(end=span.start), rules, " ".join(match[3].split()))
        if verb == "ignore":
            groups = _group_ends(document) if groups is None else groups
            yield comment._replace(covers=_block_for(span, document, outline, groups))
        elif verb == "ignore-file":
            yield comment._replace(covers=Span(span.path, 0, len(document.source.text)))
        elif verb == "off":
            opened.append(comment)
        elif verb == "on" and opened:
            start = opened.pop()
            yield start._replace(covers=start.span.to(span))
        elif verb == "on":
            yield comment._replace(fault="This hollowlint:on has no hollowlint:off before it.")
        else:
            yield comment._replace(fault=f'"{verb}" is not a kind of waiver{did_you_mean(verb, _WAIVERS)}')
    for comment in opened:
        yield comment._replace(fault="This hollowlint:off waives nothing until a hollowlint:on closes it.")


def _block_for(comment: Span, document: Document, outline: Outline, groups: dict[int, int]) -> Span:
    """The block that shares the comment's line; else the next, taking a table or a list as a whole."""
    line_of = document.source.position
    following = bisect_right(outline.starts, comment.start)
    if following and line_of(outline.ends[following - 1])[0] >= line_of(comment.start)[0]:
        return Span(comment.path, outline.starts[following - 1], outline.ends[following - 1])
    if following == len(outline.starts):
        return comment._replace(end=comment.start)
    start, end = outline.starts[following], outline.ends[following]
    same_line = line_of(start)[0] == line_of(comment.end)[0]
    return Span(comment.path, start, end if same_line else groups.get(start, end))


def _group_ends(document: Document) -> dict[int, int]:
    """Where each table and list ends, by where it starts. A list takes in the lists nested in it."""
    blocks = document.blocks
    last = {table.rows[0][0]: table.rows[-1][-1] for table in document.tables}
    for each in reversed([each for each in document.lists if each.items]):
        end = last[each.items[0]] = max(each.items[-1], last.get(each.items[0], 0))
        if each.parent >= 0 and blocks[each.parent].kind is BlockKind.ITEM:
            outer = document.lists[blocks[each.parent].group].items[0]
            last[outer] = max(end, last.get(outer, 0))
    return {blocks[first].runs[0].start: blocks[end].runs[-1].end for first, end in last.items()}
