"""What a Markdown file keeps from its readers: comments, hidden elements and text shown only on a condition.

These cut across paragraphs, lists and cells, so they are found in the whole text before it is parsed.
"""

import re
from functools import cache
from typing import NamedTuple

from hollowlint.readers.front_matter import FRONT_MATTER
from hollowlint.readers.tags import BLOCK_TAGS, INLINE_TAGS, TAG, UNSHOWN_TAGS, VOID_TAGS, attributes_of


class Hidden(NamedTuple):
    start: int
    end: int
    comment: str | None = None  # its text, if it is one
    unread: str = ""  # why it may hold text that readers are meant to see
    inline: bool = False  # a sentence goes on around it, even if it fills a line


_COMMENT_ENDS = {
    "<!--": re.compile("-->"),
    "%%": re.compile("%%"),
    "{::comment}": re.compile(r"\{:/(?:comment)?\}"),
    "{# ": re.compile(r"#\}"),
    "{/*": re.compile(r"\*/\}"),
    "{{/*": re.compile(r"\*/\}\}"),
    "{>>": re.compile(r"<<\}"),
}
_HIDING_WORD = r"(?i:hidden|none|content-visible)"
_LIQUID = r"\{%-?\s*+(?P<liquid>comment|if|unless|case)\b(?P<condition>[^{}%]*+)%\}"
_OPENER = re.compile(
    rf"""^(?P<margin>[ \t>]*+)(?:
        (?:(?:[-*+]|\d{{1,9}}[.)])[ ]++)?(?P<fence>`{{3,}}+(?!.*`)|~{{3,}}+)(?P<info>.*)
        |(?P<division>:{{3,}}+|\{{\{{(?!.*\}}))(?P<classes>.*{_HIDING_WORD}.*)
        |(?P<note>\[(?://|comment|_|)\]:[ ]*(?:\#|<>)[ ].*))
    |(?=[\\`<%{{])(?:
        (?P<literal>\\[\\`<%{{]|(?<!`)(?P<ticks>`++)[^`\n]{{1,500}}+(?:\n(?=\w)[^`\n]{{1,500}}+)?(?P=ticks))
        |(?<!\d)(?<!\b[dD])(?P<percent>%%)|(?P<comment><!--|\{{::comment\}}|\{{\#[ ]|\{{\{{?/\*|\{{>>)
        |{_LIQUID}
        |(?P<tag><(?i:{"|".join(UNSHOWN_TAGS)})[\s>]|<[a-zA-Z][^<>]*?{_HIDING_WORD})
        |\{{\{{(?P<styles>[^\s{{}}]*{_HIDING_WORD}[^\s{{}}]*+)[ ][^{{}}]*+\}}\}}
        |\{{(?P<attributes>(?:[.\#:]|[\w-]++[=:])[^{{}}\n]*?{_HIDING_WORD}[^{{}}\n]*+)\}})""",
    re.VERBOSE | re.MULTILINE,
)
_LIQUID_IN_CODE = re.compile(_LIQUID)
_STYLE = re.compile(r"""(?<![\w-])(?:display\s*:\s*"?none|visibility\s*[:=]\s*"?hidden)""", re.I)
_CLASS = re.compile(r"(?<![^\s.,{:])(?:(?:content-)?hidden|d-none(?!.*\bd-\w\w-))(?![^\s.,}])")
_HIDDEN_ATTRIBUTE = re.compile(r"\shidden(?![^\s=/])", re.I)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_TITLED = re.compile(r"^( *[\w-]+) [^{}]*$")  # a kind of box, then the words of its title
_CONDITION = re.compile(r"(?:when|unless)-(\w+)")
_DIVISIONS = {
    ":": re.compile(r"^[ \t>]*+(?::{3,}+[ \t]*+(?P<closing>$)?)", re.M),
    "{": re.compile(r"^[ \t>]*+(?:\{\{(?!.*\})|(?P<closing>\}\}[ \t]*$))", re.M),
}
_STYLED = re.compile(r"([*_`]++)[^*_`]++\1\Z")
_HEADING = re.compile(r"(#{1,6}) ")
_BLANK_LINE = re.compile(r"\n[ \t>]*(?:\n|\Z)")
_OUT_OF_QUOTATION = re.compile(r"\n(?![ \t]*>)|\Z")
# HTML lets these go unclosed.
_IMPLIED_ENDS = {
    "p": re.compile(rf"<p\b|</div|{_BLANK_LINE.pattern}|\Z", re.I),
    **dict.fromkeys(["li", "dt", "dd"], re.compile(r"<(?:li|d[td])\b|</[oud]l\b", re.I)),
    **dict.fromkeys(["td", "th"], re.compile(r"</?(?:t[dhr]|table)\b", re.I)),
    "tr": re.compile(r"<tr\b|</?(?:tbody|table)\b", re.I),
}
_CONDITIONAL = "text that is shown only on a condition"
_NEVER_CLOSED = "{} is never closed"


def hidden_stretches(text: str) -> list[Hidden]:
    """In order, and none inside another."""
    return _Scanner(text).scan()


@cache
def _element_marks(name: str) -> re.Pattern[str]:
    return re.compile(rf"<(?P<closing>/)?{name}(?:\s[^<>]*+)?(?<!/)>", re.I)


@cache
def _liquid_marks(name: str) -> re.Pattern[str]:
    return re.compile(rf"\{{%-?\s*+(?P<closing>end)?{name}\b[^{{}}%]*+%\}}")


def _hides(attributes: str) -> tuple[bool, str]:
    """Whether classes and styles keep text from some readers, and a remark if others do see it."""
    conditions = set(_CONDITION.findall(attributes))
    for_some = "content-visible" in attributes and bool(conditions - {"format"})
    is_hidden = for_some or bool(_STYLE.search(attributes) or _CLASS.search(_QUOTED.sub("", attributes)))
    return is_hidden, _CONDITIONAL if conditions else ""


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found: list[Hidden] = []
        self._pairs: dict[re.Pattern[str], dict[int, int]] = {}
        self._missing: set[re.Pattern[str]] = set()
        self._unpaired = -1  # no bracket before this is still open

    def scan(self) -> list[Hidden]:
        front_matter = FRONT_MATTER.match(self._text)
        position = front_matter.end() if front_matter else 0
        while opener := _OPENER.search(self._text, position):
            position = max(self._read(opener), opener.end(), self._done)
        return self._found

    @property
    def _done(self) -> int:
        return self._found[-1].end if self._found else 0

    def _read(self, opener: re.Match[str]) -> int:
        """Return where to go on, if that is past text which stays in view."""
        if opener["fence"]:
            return self._fence(opener)
        if opener["liquid"]:
            self._liquid(opener)
        elif mark := opener["comment"] or opener["percent"]:
            self._comment(opener, mark)
        elif opener["note"]:
            self._add(Hidden(*opener.span("note")))
        elif opener["tag"]:
            self._element(opener.start())
        elif words := opener["classes"] or opener["styles"] or opener["attributes"]:
            is_hidden, unread = _hides(_TITLED.sub(r"\1", words) if opener["classes"] else words)
            if is_hidden and opener["division"]:
                end = self._end_of(_DIVISIONS[opener["division"][0]], opener.start())
                self._add_block(opener.start("division"), end, "a hidden block", unread)
            elif is_hidden:
                start, end = opener.span() if opener["styles"] else self._owner_of(*opener.span())
                self._add(Hidden(start, end, unread=unread, inline=True))
        return 0

    def _add(self, hidden: Hidden) -> None:
        while self._done > hidden.start:  # attributes follow their text, which may hold a comment
            hidden = hidden._replace(start=min(hidden.start, self._found.pop().start))
        self._found.append(hidden)

    def _add_block(self, start: int, end: int | None, what: str, unread: str = "") -> None:
        self._add(Hidden(start, end or len(self._text), unread=unread if end else _NEVER_CLOSED.format(what)))

    def _next(self, pattern: re.Pattern[str], offset: int) -> re.Match[str] | None:
        """A failure is remembered, so that many openers do not each search to the end."""
        found = None if pattern in self._missing else pattern.search(self._text, offset)
        if not found:
            self._missing.add(pattern)
        return found

    def _end_of(self, marks: re.Pattern[str], start: int) -> int | None:
        """Where the mark that opens at `start` is closed, past any others nested in it."""
        if marks not in self._pairs:
            ends = self._pairs[marks] = {}
            opened: list[int] = []
            for mark in marks.finditer(self._text):
                if mark["closing"] is None:
                    opened.append(mark.start())
                elif opened:
                    ends[opened.pop()] = mark.end()
        return self._pairs[marks].get(start)

    def _opens_line(self, offset: int) -> bool:
        return self._text[max(offset - 200, 0) : offset].rstrip(" \t>")[-1:] in ("", "\n")

    def _ends_line(self, offset: int) -> bool:
        return self._text[offset : offset + 200].lstrip(" \t")[:1] in ("", "\n")

    def _paragraph_end(self, offset: int) -> int:
        found = _BLANK_LINE.search(self._text, offset)
        return found.start() if found else len(self._text)

    def _comment(self, opener: re.Match[str], mark: str) -> None:
        start = opener.start()
        closer = self._next(_COMMENT_ENDS[mark], start + 2)
        if not closer:
            if self._opens_line(start):  # further along a line, it is shown as typed
                self._add_block(start, None, "a comment")
            elif mark == "%%":
                self._doubt_pairing()
            return
        words = self._text[opener.end() : closer.start()]
        is_stray = mark == "%%" and not (self._opens_line(start) or self._ends_line(closer.end()))
        overruns = (is_stray or mark in words) and _BLANK_LINE.search(words)
        self._add(Hidden(start, closer.end(), words, "a comment is not closed before the next one" if overruns else ""))

    def _doubt_pairing(self) -> None:
        """With one %% left over, any comment of several paragraphs may be the text between two comments."""
        for index, hidden in enumerate(self._found):
            if self._text.startswith("%%", hidden.start) and _BLANK_LINE.search(hidden.comment or ""):
                self._found[index] = hidden._replace(unread=_NEVER_CLOSED.format("a %% comment"))

    def _liquid(self, opener: re.Match[str]) -> None:
        name, start = opener["liquid"], opener.start()
        end = self._end_of(_liquid_marks(name), start)
        if name == "comment" and end:
            self._add(Hidden(start, end, self._text[opener.end() : self._text.rindex("{%", start, end)]))
        else:
            never = (name, opener["condition"].strip(" -")) == ("if", "false")
            is_comment = never and not re.search(r"\{%-?\s*els", self._text[start:end])
            self._add_block(start, end, f"a Liquid {name} tag", "" if is_comment else _CONDITIONAL)

    def _fence(self, opener: re.Match[str]) -> int:
        """Code is shown as typed, except that Liquid runs before Markdown does."""
        mark = opener["fence"]
        closer = self._next(re.compile(rf"^[ \t>]*{mark}{mark[0]}*[ \t]*$", re.M), opener.end())
        if not closer:
            return 0
        end = closer.end()
        if ">" in opener["margin"] and (outside := _OUT_OF_QUOTATION.search(self._text, opener.end(), end)):
            end = outside.start()
        is_hidden, unread = _hides(opener["info"])
        if is_hidden:
            self._add(Hidden(opener.start("fence"), end, unread=unread))
        for tag in _LIQUID_IN_CODE.finditer(self._text, opener.end(), end):
            if tag.start() >= self._done:
                self._liquid(tag)
        return end

    def _element(self, start: int) -> None:
        tag = TAG.match(self._text, start)
        if not tag or (name := tag["name"].lower()) in VOID_TAGS or tag[0].endswith("/>"):
            return
        if name not in UNSHOWN_TAGS and not _is_hidden_element(tag):
            return
        end = self._end_of(_element_marks(name), start)
        if not end and name in _IMPLIED_ENDS and (implied := self._next(_IMPLIED_ENDS[name], tag.end())):
            end = implied.start()
        if name in BLOCK_TAGS or (name in UNSHOWN_TAGS and self._opens_line(start)):
            self._add_block(start, end, f"a hidden <{name}>")
        elif end:
            self._add(Hidden(start, end, inline=True))
        elif name in INLINE_TAGS:  # any other word in angle brackets is the author's
            self._add(Hidden(start, self._paragraph_end(start), unread=_NEVER_CLOSED.format(f"a hidden <{name}>")))

    def _owner_of(self, start: int, end: int) -> tuple[int, int]:
        """What the attributes at `start:end` belong to: a span, a heading's section, a line or a paragraph."""
        text = self._text
        line = text.rfind("\n", 0, start) + 1
        if text.endswith("]", 0, start):
            return self._opening_bracket(start), end
        if styled := _STYLED.search(text, max(line, start - 500), start):
            return styled.start(), end
        if heading := _HEADING.match(text, line):
            following = re.compile(rf"\n+#{{1,{len(heading[1])}}} |\Z").search(text, end)
            return line, following.start() if following else end
        if not self._opens_line(start):
            return start, end
        above = line
        while above > self._done + 1 and text[above - 2] != "\n":
            earlier = text.rfind("\n", 0, above - 1) + 1
            if _HEADING.match(text, earlier):
                return (earlier if above == line else above), end
            above = earlier
        return (start, self._paragraph_end(end)) if above == line else (above, end)

    def _opening_bracket(self, end: int) -> int:
        """The partner of the bracket before `end`, which is in the same paragraph."""
        text, depth = self._text, 0
        for offset in range(end - 1, max(text.rfind("\n\n", self._unpaired + 1, end), self._unpaired), -1):
            if text[offset] in "[]" and text[offset - 1 : offset] != "\\":
                depth += 1 if text[offset] == "]" else -1
                if not depth:
                    return offset
        self._unpaired = end
        return end


def _is_hidden_element(tag: re.Match[str]) -> bool:
    attributes = attributes_of(tag)
    if _HIDDEN_ATTRIBUTE.search(_QUOTED.sub("", tag["attributes"])):
        return attributes.get("hidden") != "until-found"  # that is only folded away
    return bool(_STYLE.search(attributes.get("style", "")) or _CLASS.search(attributes.get("class", "")))
