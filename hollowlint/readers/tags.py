"""The HTML tags that manuscripts use. Any other word in angle brackets is the author's text."""

import html
import re

from hollowlint.model.document import Style

STYLE_TAGS = {
    **dict.fromkeys(["strong", "b"], Style.STRONG),
    **dict.fromkeys(["em", "i"], Style.EMPHASIS),
    **dict.fromkeys(["s", "del", "strike"], Style.STRIKE),
    **dict.fromkeys(["code", "kbd", "tt"], Style.CODE),
    "a": Style.LINK,
}
INLINE_TAGS = frozenset(
    "abbr audio big br button cite dfn embed font iframe img input ins label link mark meta nobr object picture q "
    "small source span sub sup time u var video wbr".split()
).union(STYLE_TAGS)
HEADING_TAGS = frozenset(f"h{level}" for level in range(1, 7))
# Markdown goes on inside these.
CONTAINER_TAGS = frozenset(
    "article aside blockquote body center details div figure footer header hr html main nav section".split()
)
BLOCK_TAGS = frozenset(
    "caption col colgroup dd dl dt figcaption li ol p pre summary table tbody td tfoot th thead tr ul".split()
).union(HEADING_TAGS, CONTAINER_TAGS)
UNSHOWN_TAGS = ("head", "noscript", "script", "style", "svg", "template")
VOID_TAGS = frozenset("br col embed hr img input link meta source wbr".split())

TAG = re.compile(r"<(?P<closing>/?)(?P<name>[a-zA-Z][a-zA-Z0-9]*+)(?P<attributes>(?:[\s/][^<>]*+)?)>")
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")


def attributes_of(tag: re.Match[str]) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(values)) for name, *values in _ATTRIBUTE.findall(tag["attributes"])}
