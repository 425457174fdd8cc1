"""A stretch of a Markdown or HTML file without the commonest markup, which the stretch may cut in half."""

import html
import re

from hollowlint.readers.tags import BLOCK_TAGS, INLINE_TAGS, TAG

_LINK_END = r"\]\((?:[^()\n]|\([^()\n]*\))*\)"
_PIECE = re.compile(
    rf"\\(?P<escaped>[^\w\s]|_)|(?P<entity>&#?\w+;)|(?P<tag>{TAG.pattern})"
    rf"|!?\[(?=[^\[\]]*{_LINK_END})|{_LINK_END}|\[\[(?:[^\[\]|]*\|)?(?=[^\[\]|]+(?:\]\]|$))|(?<=\w)\]\]"
    r"|(?P<stars>\*+)|(?P<bars>_+)|`|(?<=\n)[> ]+|\+(?:[-=:]{2,}\+)+"
)
_CELL_EDGE = re.compile(r"</t[dh]>\s*(?=<t[dh]\b)", re.I)


def without_markup(text: str) -> str:
    return _PIECE.sub(_plain, _CELL_EDGE.sub(" | ", text))


def _plain(found: re.Match[str]) -> str:
    if found["tag"]:
        name = found["name"].lower()
        return " " if name in BLOCK_TAGS or name == "br" else "" if name in INLINE_TAGS else found[0]
    if found["entity"]:
        return html.unescape(found[0])
    if found["stars"] or found["bars"]:
        return found[0] * _is_text(found)
    return found["escaped"] or ""


def _is_text(marks: re.Match[str]) -> bool:
    """As in "2*3", "2 * 3", "hit_die" and a blank to fill in."""
    before, after = marks.string[marks.start() - 1 : marks.start()], marks.string[marks.end() : marks.end() + 1]
    if marks[0].startswith("**"):
        return False
    return (before.isalnum() and after.isalnum()) or (before.isspace() and after.isspace()) or len(marks[0]) > 3
