"""Markdown to a document."""

from markdown_it import MarkdownIt

from hollowlint.model.document import Document
from hollowlint.model.source import Source
from hollowlint.readers.builder import Builder
from hollowlint.readers.inline import read_inline
from hollowlint.readers.text import Text

_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(["inline", "text_join"])


def read_markdown(source: Source) -> Document:
    builder = Builder(source.path)
    env: dict[str, object] = {}
    tokens = _PARSER.parse(source.text, env)
    rows: list[list[Text]] = []
    cursor = 0
    for index, token in enumerate(tokens):
        kind = token.type
        if kind in ("inline", "fence", "code_block", "html_block") and token.map:
            lines = []
            parent = tokens[index - 1]
            for number, part in enumerate(token.content.split("\n"), token.map[0] + 1 + (kind == "fence")):
                if number > len(source.line_starts):
                    break
                line, part = source.line(number), part.lstrip()
                if parent.tag in ("td", "th"):
                    column = max(line.find(part, cursor), cursor)
                    cursor = column + len(part)
                else:
                    column = max(line.rfind(part), 0)
                lines.append((source.line_starts[number - 1] + column, part))
            if kind in ("fence", "code_block"):
                for start, part in lines:
                    builder.code(Text.of(part, start))
                continue
            text = read_inline(lines, builder, env)
            if parent.type == "heading_open":
                builder.heading(text, int(parent.tag[1]))
            elif parent.type in ("td_open", "th_open"):
                rows[-1].append(text)
            elif index > 1 and tokens[index - 2].type == "list_item_open":
                builder.item(text)
            else:
                builder.paragraph(text)
        elif kind == "tr_open":
            rows.append([])
            cursor = 0
        elif kind == "table_close":
            builder.table(rows)
            rows = []
        elif kind.endswith("_list_open"):
            builder.open_list(token.tag == "ol")
        elif kind.endswith("_list_close"):
            builder.close_list()
        elif kind == "blockquote_open":
            builder.open_box(">")
        elif kind == "blockquote_close":
            builder.close_box(">")
    return builder.document(source)
