"""Markdown, in any dialect, to a document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markdown_it.token import Token
from markdown_it.utils import EnvType

from hollowlint.model.document import Document, ProgramCode
from hollowlint.model.source import Source
from hollowlint.readers.builder import Builder, callout_title
from hollowlint.readers.front_matter import read_front_matter
from hollowlint.readers.hidden import Hidden, hidden_stretches
from hollowlint.readers.html_blocks import HtmlReader, holds_block_tag
from hollowlint.readers.inline import read_inline
from hollowlint.readers.markdown_blocks import block_parser
from hollowlint.readers.markdown_tables import Row
from hollowlint.readers.masks import HIDDEN, anchors_in, mask_hidden
from hollowlint.readers.text import Line, Text

_PARSER = block_parser()
_CALLOUT = re.compile(r"\[!([\w-]+)[^\[\]]*\][+-]?\s*")
_CONTAINER_TITLE = re.compile(r'title="([^"]*)"|^:+ *\w+[ \[]+([^\[\]{}:]+)')
_LABEL = re.compile(r"(\*\*|__)[^*_]{1,40}(?:[:.]\1|\1:)")
_DEFINITION = re.compile(r"[^`]{1,80}?(?<!:):: ")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]{1,50})\]")
_TYPED_BULLET = re.compile(r"[•●▪]\s*")
# Writers indent paragraphs, which CommonMark takes for code. Prose ends a sentence and is not set in columns.
_INDENTED_PROSE = re.compile(r"(?!.*(?:\w {3}|\w\t|\|)).*[.!?][*_\"”)]*+\s*+", re.S)
_STYLE_FENCES = frozenset("css style metadata scss comment".split())
# What a style block holds only if it has run on into the book: a heading, or a sentence outside any rule or remark.
_BOOK_TEXT = re.compile(r"#{1,6} \w[^{}]*|[A-Z*][^{};:/]* [^{};:/]*[.!?]")
_PROGRAM_FENCES = frozenset(
    "bash dataview dataviewjs dot html javascript js mermaid ojs py python r sh shell ts typescript".split()
)


def read_markdown(source: Source) -> Document:
    reader = _MarkdownReader(source.path)
    hidden = hidden_stretches(source.text)
    reader.read(source.text, hidden)
    return reader.builder.document(replace(source, hidden=tuple((each.start, each.end) for each in hidden)))


class _MarkdownReader:
    def __init__(self, path: str) -> None:
        self.builder = Builder(path)
        self._env: EnvType = {}
        self._html = HtmlReader(self.builder, self._env)
        self._notes: dict[str, list[Token]] = {}  # those not yet read, by label
        self._citing: dict[str, list[Text]] = defaultdict(list)  # the cells that wait for each of those

    def read(self, text: str, hidden: Sequence[Hidden]) -> None:
        self._env["hidden"] = {stretch.start: stretch for stretch in hidden}
        tokens, self._notes = _without_footnotes(_PARSER.parse(mask_hidden(text, hidden, self.builder), self._env))
        self._read_tokens(_with_lists_rejoined(tokens))
        while self._notes:
            self._read_note(next(iter(self._notes)))

    def _read_tokens(self, tokens: list[Token], follows_notes: bool = True) -> None:
        opener = ""  # the last token that was not hidden
        for index, token in enumerate(tokens):
            if token.type == "paragraph_open":
                self._paragraph(token.meta["lines"], opener)
            elif token.type == "heading_open":
                self._heading(token, tokens[index + 1].content)
            elif token.nesting:
                self._container(token)
            elif token.type != "inline":
                self._leaf(token)
            if token.type != "hidden":
                opener = token.type
            if self._notes and follows_notes:
                for label in dict.fromkeys([*_notes_cited(token.meta.get("lines", ())), *self._citing]):
                    self._read_note(label)

    def _read_note(self, label: str) -> None:
        """A footnote belongs under the heading that cites it, wherever it is written."""
        with self.builder.note_on(self._citing.pop(label, ())), self.builder.apart_from_lists():
            self._read_tokens(self._notes.pop(label, []), follows_notes=False)

    def _inline(self, lines: Sequence[Line], text: Text | None = None) -> Text:
        return read_inline(lines, self.builder, self._env, text)

    def _container(self, token: Token) -> None:
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                self.builder.open_list(token.tag == "ol", first=int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                self.builder.close_list()
            case "blockquote_open":
                self.builder.open_box(">")
            case "blockquote_close":
                self.builder.close_box(">")
            case "admonition_open":
                title = self._inline(token.meta["lines"])
                if token.info:
                    self.builder.open_box("!", callout_title(token.info, str(title)))
                else:
                    self.builder.open_container("!", "")
                self.builder.paragraph(title)
            case "admonition_close":
                self.builder.close_box("!")

    def _leaf(self, token: Token) -> None:
        lines: list[Line] = token.meta.get("lines", [])
        match token.type:
            case "table":
                self._table(token.meta["rows"])
            case "html":
                self._html.read(lines)
            case "code_block" if _INDENTED_PROSE.fullmatch(token.content):
                for blank, group in groupby(lines, lambda line: not line[1]):
                    if not blank:
                        self._paragraph(list(group), "")
            case "tight_heading":
                start, words = lines[0]
                level = len(words) - len(words.lstrip("#"))
                self.builder.heading(self._inline([(start + level, words[level:].rstrip("# "))]), level)
            case "fence" | "code_block":
                self._code(token, lines)
            case "front_matter":
                self.builder.front_matter = read_front_matter(token.content.split("\n"))
            case "container_open":
                words = lines[0][1]
                title = _CONTAINER_TITLE.search(words)
                self.builder.anchors += anchors_in(words[words.find("{") :].replace(",", " "))
                self.builder.open_container("fence", words, (title[1] or title[2] or "").strip() if title else "")
            case "container_close":
                self.builder.close_box("fence")
            case "attribute_line":
                self.builder.anchors += anchors_in(lines[0][1])

    def _heading(self, token: Token, content: str) -> None:
        lines: list[Line] = token.meta["lines"]
        if token.markup.startswith("#"):
            start, words = lines[0]
            lines = [(start + words.find(content, len(token.markup)), content)]
        else:
            lines = lines[:-1]
        self.builder.heading(self._inline(lines), int(token.tag[1]))

    def _paragraph(self, lines: list[Line], opener: str) -> None:
        start, words = lines[0]
        if opener == "blockquote_open" and (callout := _CALLOUT.match(words)):
            title = self._inline([(start + callout.end(), words[callout.end() :])])
            self.builder.name_box(callout_title(callout[1], str(title)))
            self.builder.paragraph(title)
            if len(lines) > 1:
                self._paragraph(lines[1:], "")
        elif opener == "list_item_open":
            self.builder.item(self._stat_lines(lines))
        elif any(holds_block_tag(words) for _, words in lines):
            self._html.read(lines)
        else:
            outer_depth = self.builder.list_depth
            for part in _split_before(lines, _TYPED_BULLET, _DEFINITION):
                start, words = part[0]
                if bullet := _TYPED_BULLET.match(words):
                    text = self._inline([(start + bullet.end(), words[bullet.end() :]), *part[1:]])
                    self.builder.item_at(text, 0, ordered=False)
                else:
                    self.builder.paragraph(self._stat_lines(part))
            self.builder.close_lists(outer_depth)

    def _stat_lines(self, lines: list[Line]) -> Text:
        """Lines that each open with a bold label were meant as lines, as most editors show them."""
        if len(lines) == 1 or not _LABEL.match(lines[0][1]):
            return self._inline(lines)
        text = Text(lines[0][0])
        for *above, (start, words) in _split_before(lines, _LABEL):
            self._inline([*above, (start, words.removesuffix("\\"))], text)
            text.line_break(start + len(words), start + len(words))
        return text

    def _code(self, token: Token, lines: list[Line]) -> None:
        language = re.split(r"[\s,}]", token.info.strip().lstrip("{."), maxsplit=1)[0].lower()
        if token.type == "fence":
            closed = len(lines) > 1 and lines[-1][1].startswith(token.markup) and not lines[-1][1].strip("`~ \t")
            whole = lines[0][0], lines[-1][0] + len(lines[-1][1])
            lines = lines[1:-1] if closed else lines[1:]
            if _runs_on(token, language, lines, closed):
                self.builder.unread(*whole, f"a code block is not closed with {token.markup}")
                if language in _PROGRAM_FENCES:
                    return
        if lines and language in _PROGRAM_FENCES:
            self.builder.unread(
                lines[0][0], lines[-1][0] + len(lines[-1][1]), f"a block of {language} code", ProgramCode
            )
        elif not _is_style(language):
            for start, words in lines:
                text = Text(start)
                for shown in re.finditer(f"[^{HIDDEN}]+", words):
                    text.copy(shown[0], start + shown.start())
                self.builder.code(text)

    def _table(self, rows: Sequence[Row]) -> None:
        cells = [[self._cell(lines) for lines in row] for row in rows]
        width = len(cells[0]) if cells else 0
        for row, texts in zip(rows, cells, strict=True):
            if any(texts[width:]):
                (start, _), (last, words) = row[width][0], row[-1][-1]
                self.builder.unread(start, last + len(words), "a table row has more cells than the header")
        self.builder.table([texts[:width] for texts in cells])

    def _cell(self, lines: list[Line]) -> Text:
        text = self._inline(lines if len(lines) == 1 else [line for line in lines if line[1]] or lines[:1])
        for label in _notes_cited(lines) if self._notes else ():
            self._citing[label].append(text)
        return text


def _notes_cited(lines: Sequence[Line]) -> list[str]:
    return [label for _, words in lines for label in _FOOTNOTE.findall(words)]


def _runs_on(fence: Token, language: str, lines: Sequence[Line], closed: bool) -> bool:
    """Whether a fence has swallowed the text after it. The end of a quotation or a list item also closes one."""
    if (not closed and fence.level == 0) or any(words.startswith(fence.markup) for _, words in lines):
        return True
    return language in ("css", "scss", "style") and any(_BOOK_TEXT.fullmatch(words.rstrip()) for _, words in lines)


def _without_footnotes(tokens: list[Token]) -> tuple[list[Token], dict[str, list[Token]]]:
    notes: dict[str, list[Token]] = {}
    filling: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "footnote_reference_open":
            filling.append(notes.setdefault(token.meta["label"], []))
        elif token.type == "footnote_reference_close":
            filling.pop()
        else:
            filling[-1].append(token)
    return filling[0], notes


def _with_lists_rejoined(tokens: list[Token]) -> list[Token]:
    """A comment between two items ends a list in CommonMark. Only an empty one is meant to."""
    kept: list[Token] = []
    for token in tokens:
        before = len(kept) - 1
        if token.type.endswith("_list_open"):
            while before > 0 and kept[before].type == "hidden" and not kept[before].meta["ends_list"]:
                before -= 1
        if 0 <= before < len(kept) - 1 and kept[before].type == token.type.replace("_open", "_close"):
            del kept[before]
        else:
            kept.append(token)
    return kept


def _split_before(lines: list[Line], *openers: re.Pattern[str]) -> Iterator[list[Line]]:
    first = 0
    for index in range(1, len(lines)):
        if any(opener.match(lines[index][1]) for opener in openers):
            yield lines[first:index]
            first = index
    yield lines[first:]


def _is_style(language: str) -> bool:
    """Pandoc passes a block marked "=FORMAT" to the typesetter as it is."""
    return language in _STYLE_FENCES or language.startswith("=")
