"""What a column header or a field label of the deviation table stands for."""

import re
from enum import StrEnum

from hollowlint.language.tokens import tokenize
from hollowlint.model.tokens import TokenKind


class Role(StrEnum):
    """The values are what the `columns` setting accepts."""

    TITLE = "title"
    TEXT = "text"
    WAS = "was"
    NOW = "now"
    TYPE = "type"  # says whether the row is a rename, a removal or something else
    NOTES = "notes"
    APPLIES_TO = "applies to"
    REPLACES = "replaces"
    REMOVES = "removes"
    DEFINED_IN = "defined in"
    IGNORE = "ignore"


# The first role with a matching cue wins, so "Old rule" is WAS before "rule" can make it a title.
_CUES = {
    Role.IGNORE: "id|#|no|num|item no|date|author|owner|editor|by|who|done|priority|approved by|changed by|version",
    Role.NOTES: "note|comment|reason|why|rationale|remark|intent|impact|commentary",
    Role.APPLIES_TO: "apply to|applies to|affect|affected|scope|core chapter|base chapter|core ref|core reference",
    Role.DEFINED_IN: "defined|see|section|chapter|ch|where|location|home|found in|reference|ref|page|§",
    Role.TYPE: "type|kind|status|action|disposition|fate",
    Role.WAS: "was|old|earlier|previous|previously|before|original|originally|former|formerly|prior|legacy|core|base"
    "|srd|parent|standard|deprecated|obsolete|avoid|do not|don't|not this|used to|playtest|beta|raw|classic"
    "|retired term|stock|vanilla|ashcan|quickstart",
    Role.NOW: "now|henceforth|new|current|currently|after|become|use|say|replacement|replaced by|replaced with"
    "|renamed to|revised|final|our|this|here|house rule|preferred|updated",
    Role.REPLACES: "replace|replaced|supersede|superseded|override|instead of|in place of",
    Role.REMOVES: "remove|removed|retire|retired|cut|dropped|drop|delete|deleted",
    Role.TEXT: "what|description|detail|summary|ruling|decision|effect|text|difference|explanation|how",
    Role.TITLE: "title|name|rule|topic|subject|change|deviation|entry|item|term|mechanic|feature|element|area"
    "|subsystem|system|category|concept|aspect",
}
_PATTERNS = {role: re.compile(rf"(?<!\S)(?:{cues})(?!\S)") for role, cues in _CUES.items()}
_WHOLE_HEADERS = {"from": Role.WAS, "then": Role.WAS, "to": Role.NOW, "is": Role.NOW}
# Outside a table, any bold opening could be a title, so only these exact words are labels.
_FIELD_LABELS = {
    Role.APPLIES_TO: "applies to|affects|scope",
    Role.DEFINED_IN: "defined in|see also|see|chapters?|section|where|found in|location|reference",
    Role.REPLACES: "replaces|supersedes|overrides",
    Role.REMOVES: "removes|retires|out",
    Role.WAS: "was|before|previously|formerly|(?:old|original|core|base|previous)(?: rule| name| term| game)?",
    Role.NOW: "now|after|henceforth|becomes|(?:new|current|our)(?: rule| name| term)?",
    Role.TYPE: "type|status",
    Role.NOTES: "notes?|why|reason|rationale",
    Role.TEXT: "what change[sd]|change|description|details?|summary|ruling|decision",
}
FIELD_LABEL = "|".join(_FIELD_LABELS.values())


def header_role(header: str) -> Role | None:
    """A bracketed remark decides nothing unless the rest says nothing: "Was (Core Rules)"."""
    for part in (header.partition("(")[0], header):
        tokens = [token for token in tokenize(part) if token.kind is not TokenKind.SYMBOL or token.norm in "#§"]
        spelling = " ".join(token.key for token in tokens)
        if spelling in _WHOLE_HEADERS:
            return _WHOLE_HEADERS[spelling]
        for role, pattern in _PATTERNS.items():
            whole = role is Role.IGNORE and not spelling.endswith((" id", " #"))
            if pattern.fullmatch(spelling) if whole else pattern.search(spelling):
                return role
    return None


def label_role(label: str) -> Role | None:
    spelling = label.strip(" :.").lower()
    return next((role for role, pattern in _FIELD_LABELS.items() if re.fullmatch(pattern, spelling)), None)
