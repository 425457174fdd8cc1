"""The markup inside one Markdown block. markdown-it gives inline tokens no positions, so they are traced here."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from hollowlint.model.document import Style
from hollowlint.readers.builder import Builder
from hollowlint.readers.text import Text

Line = tuple[int, str]  # an offset in the source, and the text that stands there
Rule = Callable[[StateInline, bool], bool]
_STYLES = {"strong": Style.STRONG, "em": Style.EMPHASIS, "s": Style.STRIKE, "a": Style.LINK}
_MARKUP = re.compile(r"[\\`*_\[<&~]")


def _traced(rule: Rule) -> Rule:
    def traced(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["place"] = (start, state.pos)
        return matched

    return traced


_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_PARSER.normalizeLink = lambda url: url
_PARSER.normalizeLinkText = lambda link: link
for _name, _rule in [
    ("link", rules_inline.link),
    ("image", rules_inline.image),
    ("autolink", rules_inline.autolink),
    ("backticks", rules_inline.backtick),
    ("html_inline", rules_inline.html_inline),
    ("escape", rules_inline.escape),
    ("entity", rules_inline.entity),
    ("newline", rules_inline.newline),
]:
    _PARSER.inline.ruler.at(_name, _traced(_rule))


def read_inline(lines: Sequence[Line], builder: Builder, env: EnvType) -> Text:
    if len(lines) == 1 and not _MARKUP.search(lines[0][1]):
        return Text.of(lines[0][1], lines[0][0])
    content = "\n".join(line for _, line in lines)
    starts = [0, *accumulate(len(line) + 1 for _, line in lines[:-1])]

    def place(offset: int) -> int:
        index = bisect_right(starts, offset) - 1
        return lines[index][0] + offset - starts[index]

    text = Text(lines[0][0])
    tokens: list[Token] = []
    _PARSER.inline.parse(content, _PARSER, env, tokens)
    cursor, target, label = 0, "", 0
    for token in tokens:
        start, end = token.meta.get("place", (cursor, cursor))
        if token.type == "text":
            start = max(content.find(token.content, cursor), cursor)
            end = start + len(token.content)
            text.copy(token.content, place(start))
        elif token.type == "text_special":
            text.put(token.content, place(start), place(end))
        elif token.type == "softbreak":
            text.space(place(start), place(start) + 1)
        elif token.type == "hardbreak":
            text.line_break(place(start), place(start) + 1)
        elif token.type == "code_inline":
            text.open(Style.CODE)
            size = len(token.markup)
            text.copy(content[start + size : end - size], place(start + size))
            text.close(Style.CODE)
        elif token.type == "html_inline" and token.content.startswith("<!--"):
            builder.comment(place(start), place(end), token.content[4:-3])
        elif token.type == "image":
            builder.link(place(start), place(end), str(token.attrs["src"]), token.content, "image")
        elif token.type == "link_open":
            target, label, end = str(token.attrs["href"]), len(text), cursor + 1
            text.open(Style.LINK)
        elif token.type == "link_close":
            text.close(Style.LINK)
            builder.link(place(start), place(end), target, str(text)[label:].strip())
        elif token.tag in _STYLES:
            (text.open if token.nesting > 0 else text.close)(_STYLES[token.tag])
            end = cursor + len(token.markup)
        cursor = end
    return text
