"""The block parser: CommonMark with every dialect's blocks, and tokens that keep their lines' places."""

import re
from bisect import bisect_left
from collections.abc import Callable

from markdown_it import rules_block
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.footnote import footnote_plugin

from hollowlint.readers import limits
from hollowlint.readers.front_matter import FRONT_MATTER
from hollowlint.readers.inline import Parser
from hollowlint.readers.markdown_tables import dashed_table, grid_table, line_at, pipe_table
from hollowlint.readers.masks import HIDDEN, is_masked
from hollowlint.readers.tags import BLOCK_TAGS, CONTAINER_TAGS, TAG

_Rule = Callable[[StateBlock, int, int, bool], bool]

# Whole lines that lay out the page, and GM Binder's headings with no space. The group's name is the token's type.
_MARKER = re.compile(
    r"""(?:(?P<container_close>:{3,}+|\}\})
    |(?P<container_open>:{3,}+[ ]*[^\s:].*|\{\{(?![#<\s])[^{}]*+)
    |(?P<spacer>:{1,2}|\\(?:page(?:break(?:Num)?)?|column(?:break)?|newpage|clearpage)(?:[ ]*\{.*\})?|\[TOC\])
    |(?P<tight_heading>\#{2,6}+[A-Z\d].*|\#[A-Z][a-z]++[ ][^#.]*+)
    |(?P<attribute_line>\{:[^{}]*\}|\{%(?!-?\s*include_relative)[^{}]*%\}))\s*""",
    re.VERBOSE,
)
_ADMONITION = re.compile(r"""(?:!!!|\?\?\?\+?|===(?= ")) +(?P<kind>[\w-]*)[\w -]*(?:"(?P<title>.*)")?\s*""")
_STORED_PICTURE = re.compile(r"\[([^\[\]]+)\]: *<?data:")
_TABLE_TAG = re.compile(r"<(/?)table\b", re.I)


def _push(state: StateBlock, kind: str, start: int, stop: int) -> bool:
    state.push(kind, "", 0).meta["lines"] = [line_at(state, number) for number in range(start, stop)]
    state.line = stop
    return True


def _line_of(state: StateBlock, offset: int) -> int:
    return bisect_left(state.eMarks, offset)


def _find(state: StateBlock, pattern: re.Pattern[str], offset: int) -> re.Match[str] | None:
    """The next match in the file. It is remembered, so that many openers do not each search to the end."""
    known: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = state.env.setdefault("found", {})
    searched_from, found = known.get(pattern, (len(state.src) + 1, None))
    if offset < searched_from or (found and found.start() < offset):
        found = pattern.search(state.src, offset)
        known[pattern] = (offset, found)
    return found


def _table_ends(state: StateBlock) -> dict[int, int]:
    if "table_ends" not in state.env:
        opened: list[int] = []
        state.env["table_ends"] = {}
        for tag in _TABLE_TAG.finditer(state.src):
            if not tag[1]:
                opened.append(tag.start())
            elif opened:
                state.env["table_ends"][opened.pop()] = tag.start()
    ends: dict[int, int] = state.env["table_ends"]
    return ends


def _front_matter(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = None if state.tokens or silent else FRONT_MATTER.match(state.src)
    if not found or _line_of(state, found.start("fence")) != start:
        return False
    state.push("front_matter", "", 0).content = found["body"] or ""
    state.line = _line_of(state, found.end()) + 1
    return True


def _marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = _MARKER.fullmatch(line_at(state, start)[1])
    return bool(found and (silent or _push(state, found.lastgroup or "", start, start + 1)))


def _stored_picture(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Google Docs ends a file with megabytes of these, which markdown-it would read letter by letter."""
    found = _STORED_PICTURE.match(state.src, line_at(state, start)[0], state.eMarks[start])
    if found and not silent:
        state.env.setdefault("references", {})[normalizeReference(found[1])] = {"href": "data:", "title": ""}
        state.line = start + 1
    return bool(found)


def _hidden(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of hidden text. Any that shares a line with other text belongs to that paragraph."""
    offset, words = line_at(state, start)
    hidden = state.env["hidden"].get(offset)
    if not hidden or not is_masked(words) or (silent and hidden.inline):
        return False
    if not silent:
        state.push("hidden", "", 0).meta["ends_list"] = hidden.comment is not None and not hidden.comment.strip()
        state.line = start + 1
    return True


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    offset, words = line_at(state, start)
    tag = TAG.match(state.src, offset)
    name = tag["name"].lower() if tag else ""
    if not tag or name not in BLOCK_TAGS:
        return False
    if name in CONTAINER_TAGS and tag.end() < state.eMarks[start] and not words.rstrip().endswith(">"):
        return False  # a paragraph starts on this line
    if silent:
        return True
    closer: int | None = None
    if inner_table := _TABLE_TAG.search(words):
        closer = _table_ends(state).get(offset + inner_table.start())
    elif name in CONTAINER_TAGS or tag["closing"]:
        closer = tag.end()
    elif found := _find(state, re.compile(f"</{name}>", re.I), offset):
        closer = found.start()
    stop = min(_line_of(state, closer) + 1, end) if closer is not None else end
    if closer is None or not (inner_table or name == "pre"):
        stop = next((number for number in range(start + 1, stop) if state.isEmpty(number)), stop)
    return _push(state, "html", start, stop)


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    offset, words = line_at(state, start)
    found = _ADMONITION.fullmatch(words)
    if not found or silent:
        return bool(found)
    token = state.push("admonition_open", "", 1)
    token.info = found["kind"]
    token.meta["lines"] = [(offset + max(found.start("title"), 0), found["title"] or "")]
    outer, state.blkIndent = state.blkIndent, state.sCount[start] + 4
    state.line = start + 1
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent = outer
    state.push("admonition_close", "", -1)
    return True


_RULES_BY_FIRST_CHARACTER: dict[str, tuple[_Rule, ...]] = {
    "<": (_html,),
    HIDDEN: (_hidden,),
    "[": (_marker, _stored_picture),
    "-": (_front_matter,),
    "+": (_front_matter, grid_table),
    **dict.fromkeys(":{}#\\", (_marker,)),
    **dict.fromkeys("!?=", (_admonition,)),
}


def _dialect(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    limits.NESTING.enforce(state.level // 2)  # a list and its item are two levels
    first = state.bMarks[start] + state.tShift[start]
    for rule in _RULES_BY_FIRST_CHARACTER.get(state.src[first : first + 1], ()):
        if rule(state, start, end, silent):
            return True
    return False


def _placed(rule: _Rule, index: int) -> _Rule:
    """Give the token at `index` from the end the lines that the rule took."""

    def placed(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        matched = rule(state, start, end, silent)
        if matched and not silent:
            state.tokens[index].meta["lines"] = [line_at(state, number) for number in range(start, state.line)]
        return matched

    return placed


def block_parser() -> Parser:
    parser = Parser("commonmark", {"maxNesting": limits.NESTING.most * 3})
    parser.disable(["normalize", "inline", "text_join", "html_block"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    ruler = parser.block.ruler
    interrupts = ["paragraph", "reference", "blockquote"]
    ruler.before("code", "dialect", _dialect, {"alt": interrupts})
    ruler.before("code", "pipe_table", pipe_table, {"alt": ["paragraph", "reference"]})
    ruler.before("code", "dashed_table", dashed_table)
    ruler.at("code", _placed(rules_block.code, -1))
    ruler.at("fence", _placed(rules_block.fence, -1), {"alt": [*interrupts, "list"]})
    ruler.at("heading", _placed(rules_block.heading, -3), {"alt": interrupts})
    ruler.at("lheading", _placed(rules_block.lheading, -3))
    ruler.at("paragraph", _placed(rules_block.paragraph, -3))
    return parser
