"""The markup inside one Markdown block. markdown-it gives inline tokens no positions, so they are traced here."""

import re
from collections.abc import Callable, Sequence

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from hollowlint.model.document import Style
from hollowlint.readers import limits
from hollowlint.readers.builder import Builder
from hollowlint.readers.lines import Lines
from hollowlint.readers.masks import HIDDEN, LINK_END, LINK_START, MAY_HOLD_DIALECT, mask_dialects
from hollowlint.readers.tags import BLOCK_TAGS, INLINE_TAGS, STYLE_TAGS, TAG, attributes_of
from hollowlint.readers.text import Line, Text

_Rule = Callable[[StateInline, bool], bool]

_MARKUP = re.compile(r"[\\`*_\]<&~\n]")
_MARKUP_OR_DIALECT = re.compile(rf"[\\`*_\]<&~{{^{HIDDEN}]|==|::|--")
# Pandoc writes dashes as two or three hyphens. Before a word, as in a command's option, they stay.
_REWRITTEN = re.compile(rf"{HIDDEN}+|[{LINK_START}{LINK_END}]|(?<![-!])(?:---|(?<=\S)--|--(?![a-z]))(?![->])")
_DASHES = {"--": "–", "---": "—"}
# Most of a book's markup, which needs no parser: emphasis that plainly opens and closes around plain text, a tag with
# no attributes, and a wrapped line.
_SIMPLE = re.compile(
    r"""(?=[*_<\n])(?:
    (?<![^\s(“])(?P<outer>\*\*?|__?)(?P<inner>(?<=\*\*)[*_]|(?<=(?<!_)_)\*\*|)(?P<words>[^\W_][^\\`*_\]<&~\n]*+)
        (?<!\s)(?P=inner)(?P=outer)(?![^\s.,;:!?)”])
    |(?P<tag></?(?:strong|em|br)>)
    |(?<![ ])\n)""",
    re.VERBOSE,
)
_TIMES = re.compile(r"(?<=\d)\*(?=[^\W_]|\()|(?<=[^\W_]|\))\*(?=\d)")
_EMPHASIS_STYLES = {1: [Style.EMPHASIS], 2: [Style.STRONG], 3: [Style.EMPHASIS, Style.STRONG]}


def _traced(rule: _Rule) -> _Rule:
    def traced(state: StateInline, silent: bool) -> bool:
        start = state.pos
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["place"] = (start, state.pos)
        return matched

    return traced


class Parser(MarkdownIt):
    """Keeps link targets as written, since nothing here is rendered."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


def _times(state: StateInline, silent: bool) -> bool:
    """Taken for emphasis, the two signs of "2d6*10 or 3d6*10" would leave 2d610."""
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _inline_parser() -> Parser:
    parser = Parser("commonmark")
    parser.enable("strikethrough")
    parser.inline.ruler.at("backticks", _traced(rules_inline.backtick))
    for name in ("newline", "escape", "link", "image", "autolink", "html_inline", "entity"):
        parser.inline.ruler.at(name, _traced(getattr(rules_inline, name)))
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.terminator_re = re.compile(r"[\n!&*<\[\\\]_`~]")  # only what starts one of these rules
    return parser


_PARSER = _inline_parser()


def read_inline(lines: Sequence[Line], builder: Builder, env: EnvType, text: Text | None = None) -> Text:
    """Add the lines to `text`, or to a new one. Links, anchors and comments go to the builder."""
    start, words = lines[0]
    if text is None:
        text = Text(start)
    if len(lines) == 1 and not _MARKUP_OR_DIALECT.search(words):
        text.copy(words, start)
    else:
        _InlineReader(Lines(lines), builder, text).read(env)
    return text


class _InlineReader:
    def __init__(self, lines: Lines, builder: Builder, text: Text) -> None:
        self._content = lines.text
        self._place = lines.place
        self._builder = builder
        self._text = text
        self._link: tuple[int, str, int] | None = None  # its start, its target and a bookmark in the text
        self._raised = False

    def read(self, env: EnvType) -> None:
        if MAY_HOLD_DIALECT.search(self._content):
            self._content = mask_dialects(self._content, self._place, self._builder)
        if len(self._content) > limits.MARKUP.most:
            limits.MARKUP.enforce(sum(map(self._content.count, "\\`*_[]<&~")))
        if not _MARKUP.search(_SIMPLE.sub("", self._content)):
            self._read_simple()
            return
        cursor = 0
        for token in _PARSER.inline.parse(self._content, _PARSER, env, []):
            cursor = self._read_token(token, cursor)

    def _read_simple(self) -> None:
        done = 0
        for found in _SIMPLE.finditer(self._content):
            start, end = found.span()
            if start > done:
                self._copy(self._content[done:start], done)
            if found["words"]:
                styles = _EMPHASIS_STYLES[found.start("words") - start]
                for style in styles:
                    self._text.open(style)
                self._copy(found["words"], found.start("words"))
                for style in styles:
                    self._text.close(style)
            elif found["tag"]:
                self._read_tag(found[0], start, end)
            else:
                self._text.wrap(self._place(start))
            done = end
        self._copy(self._content[done:], done)

    def _read_token(self, token: Token, cursor: int) -> int:
        """Return where the token ends. One that was not traced follows the last, or is found just after it."""
        start, end = token.meta.get("place", (cursor, cursor + len(token.markup)))
        match token.type:
            case "text":
                start = max(self._content.find(token.content, cursor), cursor)
                end = start + len(token.content)
                self._copy(token.content, start)
            case "text_special":
                self._text.put(token.content.strip("\u00ad\u200b"), self._place(start), self._place(end))
            case "softbreak":
                self._text.wrap(self._place(start))
            case "hardbreak":
                self._text.line_break(self._place(start), self._place(start) + 1)
            case "code_inline":
                self._text.open(Style.CODE)
                self._copy_literal(start + len(token.markup), end - len(token.markup))
                self._text.close(Style.CODE)
            case "html_inline":
                self._read_tag(token.content, start, end)
            case "image":
                self._add_link(start, end, str(token.attrs["src"]), token.content, "image")
            case "link_open":
                self._open_link(cursor, str(token.attrs["href"]))
                end = cursor + 1
            case "link_close":
                self._close_link(end, start)
            case _:
                (self._text.open if token.nesting > 0 else self._text.close)(STYLE_TAGS[token.tag])
        return int(end)

    def _read_tag(self, markup: str, start: int, end: int) -> None:
        tag = TAG.fullmatch(markup)
        name = tag["name"].lower() if tag else ""
        if markup.startswith("<!--"):
            self._builder.comment(self._place(start), self._place(end), markup[4:-3])
        elif name == "br" or name in BLOCK_TAGS:
            self._text.line_break(self._place(start), self._place(end))
        elif not tag or name not in INLINE_TAGS:
            self._copy_literal(start, end)
        elif name == "sup":
            self._raised = not tag["closing"]
        elif not tag["closing"]:
            self._open_tag(name, attributes_of(tag), start, end)
        elif name == "a":
            self._close_link(end)
        elif name in STYLE_TAGS:
            self._text.close(STYLE_TAGS[name])

    def _open_tag(self, name: str, attributes: dict[str, str], start: int, end: int) -> None:
        self._builder.anchors += [attributes[key] for key in ("id", "name") if key in attributes]
        if name == "a":
            if "href" in attributes:
                self._open_link(start, attributes["href"])
        elif name == "img" and "src" in attributes:
            self._add_link(start, end, attributes["src"], attributes.get("alt", ""), "image")
        elif name in STYLE_TAGS:
            self._text.open(STYLE_TAGS[name])

    def _open_link(self, start: int, target: str) -> None:
        self._link = (start, target, self._text.bookmark())
        self._text.open(Style.LINK)

    def _close_link(self, end: int, start: int | None = None) -> None:
        if self._link:
            opened, target, bookmark = self._link
            self._text.close(Style.LINK)
            self._add_link(opened if start is None else start, end, target, self._text.since(bookmark), "link")
            self._link = None

    def _add_link(self, start: int, end: int, target: str, label: str, form: str) -> None:
        # A target that a template fills in, or that holds the picture itself, names no file.
        if not target.startswith("data:") and "{" not in target and HIDDEN not in target:
            self._builder.link(self._place(start), self._place(end), target, label, form)

    def _copy(self, words: str, offset: int) -> None:
        start, done = self._place(offset), 0
        if "--" in words or not words.isascii():
            for found in _REWRITTEN.finditer(words):
                self._text.copy(words[done : found.start()], start + done)
                done = found.end()
                if found[0] in _DASHES:
                    self._text.put(_DASHES[found[0]], start + found.start(), start + done)
                elif found[0] == LINK_START:
                    self._text.open(Style.LINK)
                elif found[0] == LINK_END:
                    self._text.close(Style.LINK)
        (self._text.copy_raised if self._raised else self._text.copy)(words[done:], start + done)

    def _copy_literal(self, start: int, end: int) -> None:
        for piece in re.finditer(rf"\n|[^\n{HIDDEN}{LINK_START}{LINK_END}]+", self._content[start:end]):
            if piece[0] == "\n":
                self._text.wrap(self._place(start + piece.start()))
            else:
                self._text.copy(piece[0], self._place(start + piece.start()))
