"""The inline markup that dialects add to Markdown.

It is overwritten with as many placeholders as it had characters, so markdown-it sees plain Markdown and offsets hold.
"""

import re
from collections.abc import Callable, Iterable

from hollowlint.readers.builder import Builder
from hollowlint.readers.hidden import Hidden

# Rare punctuation, since emphasis treats it as it would have treated the brackets it stands for.
HIDDEN, LINK_START, LINK_END = "\u2e31", "\u2e20", "\u2e21"

MAY_HOLD_DIALECT = re.compile(r"[{^]|\[\[|==|::|\]\((?:#|<?data:)|--8<--|^\[[ xX]\] ")
_ATTRIBUTES = r"\{(?:[#.:=]|-\}|[a-z][a-zA-Z-]{0,30}[:=](?![ ]))(?:(?<=\})|[^{}]{0,500}\})"
_DIALECT = re.compile(
    rf"""(?P<literal>\\.|`[^`]{{1,500}}`)
    |(?P<hidden>!\[[^\[\]]*\]\(<?data:[^()\[]*\)  # a picture stored in the text
        |\[\^[^\[\]\s]{{1,50}}\]  # a footnote's number
        |(?<=\S)\t\d{{1,4}}(?=\**\]\(\#)|[ ]\[\d{{1,4}}\]\(\#[^()\s]*\)(?=\]\(\#)  # a page number in the contents
        |^\[[ xX]\](?=[ ]))
    |(?<=\]\()(?P<templated>\{{[{{%][^()\n]{{0,300}})(?=\))
    |(?P<wiki>!?\[\[(?P<target>[^\[\]|\n]{{1,300}}?)(?:\\?\|(?P<alias>[^\[\]\n]{{0,300}}))?\]\])
    |(?P<include>(?:\{{\{{\s*\#include|\{{\{{<\s*include|\{{%-?\s*include_relative)\s+(?P<file>[^\s{{}}:]+)[^{{}}]*\}}+
        |--8<--\s+"(?P<snippet>[^"\n:]+)[^"\n]*")
    |(?P<tag>\{{%[^{{}}]*%\}}|\{{\{{[<\#][^{{}}]*\}}\}}|\{{\{{[^\s{{}}]+\}}\}})
    |(?P<wrapper>\{{\{{[^\s{{}}]+[ ](?P<styled>[^{{}}]*)\}}\}}|(?<![=\w])==(?P<marked>[^\s=][^=]{{0,500}})(?<!\s)==)
    |(?P<span>\[(?P<spanned>(?:\\.|[^\[\]\\]){{0,2000}}+)\](?P<span_attributes>{_ATTRIBUTES}))
    |(?P<attributes>{_ATTRIBUTES})
    |(?P<block_id>(?:^|[ ])\^[a-zA-Z0-9][a-zA-Z0-9-]*$)
    |(?P<definition>[ ]?(?<!:)::(?=[ ]))""",
    re.VERBOSE,
)
_ID = re.compile(r"(?:^\{:?|\s)#([^\s}]+)")
_INLINE_ROLL = re.compile(r"/[a-z]+ |\d*d\d+\b")


def anchors_in(attributes: str) -> list[str]:
    return [name.replace("\\", "") for name in _ID.findall(attributes)]


def mask_hidden(text: str, stretches: Iterable[Hidden], builder: Builder) -> str:
    """Their line ends are masked too, so the text on both sides meets as it does on the page."""
    pieces, done = [], 0
    for start, end, comment, unread, _ in stretches:
        if comment is not None:
            builder.comment(start, end, comment)
        if unread:
            builder.unread(start, end, unread)
        pieces += [text[done:start], HIDDEN * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def is_masked(words: str) -> bool:
    """Whether a line held nothing but hidden text."""
    return words.startswith(HIDDEN) and not words.strip(f"{HIDDEN} \t")


def mask_dialects(content: str, place: Callable[[int], int], builder: Builder) -> str:
    """Links and anchors that are masked are given to the builder."""

    def mask(found: re.Match[str]) -> str:
        start, end = place(found.start()), place(found.end())
        match found.lastgroup:
            case "literal":
                return found[0]
            case "templated":
                return "{" * len(found[0])
            case "wiki":
                return _wiki_link(found, start, end, builder)
            case "wrapper":
                return _keep(found, "styled" if found["marked"] is None else "marked")
            case "span":
                builder.anchors += anchors_in(found["span_attributes"])
                return _keep(found, "spanned")
            case "definition":
                after_colon = content[max(found.start() - 3, 0) : found.start()].rstrip("*_").endswith(":")
                return ("" if after_colon else ":").ljust(len(found[0]), HIDDEN)
            case "include":
                builder.link(start, end, (found["file"] or found["snippet"]).strip("\"'"), "", "include")
            case "attributes":
                builder.anchors += anchors_in(found[0])
            case "block_id":
                builder.anchors.append(found[0].strip())
        return HIDDEN * len(found[0])

    return _DIALECT.sub(mask, content)


def _wiki_link(found: re.Match[str], start: int, end: int, builder: Builder) -> str:
    target = found["target"].strip()
    if _INLINE_ROLL.match(target):  # virtual tabletops write dice this way
        return _keep(found, "target")
    if found[0].startswith("!"):
        builder.link(start, end, target, "", "embed")
        return HIDDEN * len(found[0])
    shown = "alias" if found["alias"] else "target"
    builder.link(start, end, target, found[shown].strip(), "wiki")
    return LINK_START + _keep(found, shown)[1:-1] + LINK_END


def _keep(found: re.Match[str], group: str) -> str:
    return HIDDEN * (found.start(group) - found.start()) + found[group] + HIDDEN * (found.end() - found.end(group))
