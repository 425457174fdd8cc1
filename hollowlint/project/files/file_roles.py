"""What a file is to its book. A name alone can mislead, so where it leaves a doubt the text decides."""

import re
from collections.abc import Callable, Collection
from pathlib import PurePosixPath

from hollowlint.model.document import BlockKind, Document
from hollowlint.output.saved import is_result
from hollowlint.readers.formats import CHAPTER_SUFFIXES, SAVE_AS, TABLE_SUFFIXES

Reader = Callable[[str], Document | None]  # None for a file that cannot be read

_PLAIN_TABLE = re.compile(r"deviations?(?:[\W_]*(?:table|list|log))?", re.IGNORECASE)
_LIKE_A_TABLE = re.compile(r"deviations|deviation[\W_]*(?:table|list|log)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:ch(?:apter)?[\W_]*)?0*[1-9]\d?(?![\da-z])|chapter[\W_]", re.IGNORECASE)
_ENDING = re.compile(r"\.\w{1,12}")
_PAPERWORK = re.compile(
    r"(?:licen[cs]es?|copying|contributing|(?P<log>change[-_ ]?log))"
    r"(?:[-_. ]++(?:v?\d++|[al]?gpl(?:v?\d)?|mit|apache|bsd|cc0?|by|sa|nc|nd|ogl|orc|ofl|lesser|code|text|content|art"
    r"|fonts?|old|archive|[a-z]{2}$))*",
    re.IGNORECASE,
)
_PAPERWORK_WORDS = re.compile(
    r"copyright|©|creative commons|\bcc[- ]?(?:by|0)|open (?:game|gaming|rpg)|licen[cs]ed under|public domain"
    r"|all rights reserved|pull request|github|gitlab|contributors|contributions",
    re.IGNORECASE,
)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def may_be_table(name: str) -> bool:
    """A format that is not read counts only under a table's plain name."""
    path = PurePosixPath(name)
    if suffix_of(name) in TABLE_SUFFIXES:
        return "deviation" in path.name.lower()
    return suffix_of(name) in SAVE_AS and bool(_PLAIN_TABLE.fullmatch(path.stem))


def tables_among(names: Collection[str], read: Reader) -> set[str]:
    """One that cannot be read counts only if there is no other, since it may be an export of that other."""
    candidates = set(filter(may_be_table, names))
    readable = {name for name in candidates if suffix_of(name) in TABLE_SUFFIXES}
    plain = {name for name in readable if _PLAIN_TABLE.fullmatch(PurePosixPath(name).stem)}
    others = {name for name in readable - plain if _is_table(name, read, has_rival=bool(plain))}
    return plain | others or candidates - readable


def _is_table(name: str, read: Reader, *, has_rival: bool) -> bool:
    """ "Grenade deviation" is a chapter, and "Appendix: deviations from the core rules" a table."""
    from hollowlint.deviations.columns import lists_changes  # slow to load, and seldom needed
    from hollowlint.deviations.table import read_table
    from hollowlint.model.deviations import Rename, Retirement

    if suffix_of(name) not in CHAPTER_SUFFIXES or not (document := read(name)):
        return True
    if is_result(document.source.text):
        return False
    stem = PurePosixPath(name).stem
    title = next((block.text for block in document.blocks if block.kind is BlockKind.HEADING), "")
    signs = [
        not has_rival and bool(_LIKE_A_TABLE.search(stem)),
        not _NUMBERED.match(stem) and not _NUMBERED.match(title),
        any(lists_changes(document, table, {}) for table in document.tables),
        any(isinstance(fact, Rename | Retirement) for fact in read_table([document], ()).facts),
    ]
    return sum(signs) >= 2


def is_paperwork(name: str, read: Reader) -> bool:
    """Whether it is a licence, a changelog or a guide for contributors. "Licenses" may be a chapter on permits."""
    stem = PurePosixPath(name).stem
    if not (match := _PAPERWORK.fullmatch(stem)):
        return False
    if match["log"] or stem.isupper() or not (document := read(name)):
        return True
    return bool(_PAPERWORK_WORDS.search(document.source.text))


def lacks_an_ending(name: str) -> bool:
    """Whether it is named like a chapter or a table, with nothing to tell its format."""
    own = PurePosixPath(name).name
    return not _ENDING.match(suffix_of(name)) and bool(_NUMBERED.match(own) or _PLAIN_TABLE.fullmatch(own))
