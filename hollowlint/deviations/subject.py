"""What an entry is about, and what kind of change its Type column or group heading announces."""

from enum import Enum, auto

from hollowlint.deviations.fields import Row
from hollowlint.deviations.labels import Role
from hollowlint.deviations.things import Thing, listed_things
from hollowlint.language.play import CATEGORIES
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.sections.leads import lead_end


class Intent(Enum):
    RENAME = auto()
    REMOVE = auto()
    UNDECIDED = auto()  # proposed or turned down, so it changes nothing
    OTHER = auto()


_RENAMING = words("rename renamed renaming name terminology term wording vocabulary")
_REMOVING = words("remove removed removal retire retired retirement cut gone dropped drop deleted delete deprecated")
_ALTERING = words("change changed revised added replaced merged")
_UNDECIDED = words("rejected declined proposed deferred reverted")
_PAUSES = words(": — - , ; and")
_NEUTRAL = words("replacement replace replaced merge merged superseded final done approved locked confirmed accepted")


def announces(label: str) -> bool:
    """Whether a label such as "Removed:" says what happened, and so is part of the sentence."""
    return key_of(label) in _RENAMING | _REMOVING


def is_verdict(text: str) -> bool:
    """Whether a cell only says what kind of change its row is: "Renamed", "Skill removed"."""
    label = key_of(text).split()
    return 0 < len(label) <= 2 and label[-1] in _RENAMING | _REMOVING | _ALTERING


def intent(row: Row) -> Intent | None:
    types = {word for field in row.having(Role.TYPE) for word in key_of(field.text).split()}
    notes = [key_of(field.text).split() for field in row.having(Role.NOTES)]
    # "Seer dropped." beside two lists is about one member, and not about the row.
    types = types or {note[-1] for note in notes if len(note) == 1 or note[1:] == ["renamed"]} & (_RENAMING | _REMOVING)
    if types & _UNDECIDED:
        return Intent.UNDECIDED
    label = types or set(key_of(row.group).split())
    if label & _REMOVING and not label & _RENAMING - {"term", "name"}:
        return Intent.REMOVE
    if label & _RENAMING and not label & _REMOVING:
        return Intent.RENAME
    return Intent.OTHER if types and not types & _NEUTRAL else None


def category_of(row: Row) -> str:
    """The kind of thing that its Type column names: "skill" in "Skill removed"."""
    kinds = (key_of(field.text).partition(" ")[0] for field in row.having(Role.TYPE) if is_verdict(field.text))
    return next((kind for kind in kinds if kind in CATEGORIES or kind in row.terms.sets), "")


def title_names(row: Row) -> list[Thing]:
    """The names that make up its title, or the opening of its bullet."""
    for sentence in row.sentences(Role.TITLE)[:1]:
        return listed_things(sentence)
    for sentence in row.sentences(Role.TEXT)[:1]:
        lead = lead_end(sentence.block)
        ends = (at for at, token in enumerate(sentence.tokens) if token.norm in _PAUSES or 0 < lead <= token.start)
        return listed_things(sentence) or listed_things(sentence, 0, next(ends, None))
    return []


def old_names(row: Row) -> list[Thing]:
    """The names in its Was column, or else in its title. "A playable class" there describes the title."""
    was = row.sentences(Role.WAS)
    return title_names(row) if is_described(row) or not was else listed_things(was[0])


def is_described(row: Row) -> bool:
    """Whether its Was column says what the old rule did, and does not name it."""
    was = row.sentences(Role.WAS)
    return bool(was) and (was[0].tokens[0].norm in ("a", "an") or not listed_things(was[0]))
