"""Keeps links pointing at headings whose words change."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from urllib.parse import quote, unquote

from hollowlint.graph.references.links import ENTITY_NAMES, Links
from hollowlint.model.document import BlockKind, Document
from hollowlint.model.findings import Fix
from hollowlint.model.references import Hyperlink
from hollowlint.model.source import Span
from hollowlint.project.compiling.book import Book
from hollowlint.project.editing.term_uses import document_of
from hollowlint.statements.references.links import links_in

_ANCHOR_MARK = re.compile(r"#|\?id=")


def _github(heading: str) -> str:
    return re.sub(r"[^\w\s-]", "", heading.lower()).replace(" ", "-")


def _collapsed(heading: str) -> str:
    return re.sub(r"-+", "-", _github(heading)).strip("-")


def _split(heading: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", heading.lower()))


def _unaccented(heading: str) -> str:
    return _collapsed("".join(c for c in unicodedata.normalize("NFKD", heading) if not unicodedata.combining(c)))


def _pandoc(heading: str) -> str:
    return "-".join(re.sub(r"^[\W\d_]+|[^\w\s.-]", "", heading.lower()).split())


def _docsify(heading: str) -> str:
    return re.sub(r"^(?=\d)", "_", _collapsed(heading.translate(ENTITY_NAMES)))


# How sites make an anchor of a heading, and what they put before the number of a repeated one.
_STYLES: tuple[tuple[Callable[[str], str], str], ...] = (
    *((style, "-") for style in (_github, _collapsed, _pandoc, _docsify, _unaccented, _split)),
    (_unaccented, "_"),
)


class Relinker:
    """Each link keeps the style that it was written in."""

    def __init__(self, book: Book, rewritten: Mapping[str, tuple[Document, Document]]) -> None:
        """`rewritten` has each changed file before and after."""
        self._book = book
        self._moves: dict[str, dict[str, str]] = {}
        self._titles: dict[str, dict[str, str]] = {}
        for path, (before, after) in rewritten.items():
            old, new = _headings(before), _headings(after)
            if old != new and len(old) == len(new):
                self._titles[path] = {_split(was): now for was, now in reversed(list(zip(old, new, strict=True)))}
                moves = self._moves[path] = {anchor.lower(): anchor for anchor in before.anchors}
                for style in _STYLES:
                    for was, now in zip(_anchors(old, *style), _anchors(new, *style), strict=True):
                        moves.setdefault(was, now)

    def fixes(self) -> Iterator[Fix]:
        links = self._book.graph.view(Links)
        for link in self._links() if self._moves else ():
            # Quarto binds a book's files into one, so a bare anchor may be in any of them.
            is_abroad = not link.path and link.span.path.endswith(".qmd")
            is_abroad = is_abroad and link.anchor not in links.anchors(link.span.path)
            paths = filter(self._moves.__contains__, self._moves if is_abroad else links.files(link)[:1])
            for target in sorted({self._target(link, path) for path in paths} - {link.written})[:1]:
                yield from self._replacements(link, target)

    def _links(self) -> Iterator[Hyperlink]:
        """The graph leaves out the deviation table's links, which are never checked."""
        book = self._book
        yield from book.graph.facts(Hyperlink)
        for path in filter(book.sources.__contains__, book.layout.tables):
            yield from links_in(document_of(book, path))

    def _target(self, link: Hyperlink, path: str) -> str:
        if link.wiki:
            note, *headings = link.written.split("#")
            return "#".join([note, *(self._title(path, heading) for heading in headings)])
        if not (marks := list(_ANCHOR_MARK.finditer(link.written))):
            return link.written
        address, rest = link.written[: marks[-1].end()], link.written[marks[-1].end() :]
        written, *options = rest.partition("&")
        anchor = unquote(written)
        new = self._moves[path].get(anchor.lower()) or self._title(path, anchor)
        if new.lower() == anchor.lower():
            return link.written
        is_escaped = written != anchor or (" " in new and " " not in written)
        return "".join([address, quote(new) if is_escaped else new, *options])

    def _title(self, path: str, written: str) -> str:
        """Obsidian links to a heading by its words."""
        title = self._titles[path].get(_split(written), written)
        return written if written.startswith("^") or _split(title) == _split(written) else re.sub(r"[#|^:]", "", title)

    def _replacements(self, link: Hyperlink, target: str) -> Iterator[Fix]:
        """A target stands last in its link, first in a wiki link or a tag, or in a definition elsewhere in the file."""
        path, start, end = link.span
        text, written = self._book.sources[path].text, link.written
        pattern = "".join(f"\\\\?{re.escape(letter)}(?:amp;)?" for letter in written)
        inline = re.compile(rf"(?:\]\(\s*<?|\[\[\s*|href\s*=\s*[\"']?)({pattern})", re.IGNORECASE)
        defined = re.compile(rf"^[ >]*\[[^\]\n]+\]:\s*<?({pattern})(?=[>\s]|\Z)", re.MULTILINE)
        for found in list(inline.finditer(text, start, end))[-1:] or defined.finditer(text):
            yield Fix(Span(path, *found.span(1)), target.replace("&", "&amp;" if "&amp;" in found[1] else "&"), True)


def _headings(document: Document) -> list[str]:
    return [block.text for block in document.blocks if block.kind is BlockKind.HEADING]


def _anchors(headings: Sequence[str], style: Callable[[str], str], mark: str) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for slug in map(style, headings):
        yield f"{slug}{mark}{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
