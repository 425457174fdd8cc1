"""The words that introduce a list inside a sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.lists import Count, Extent
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token
from hollowlint.statements.lists.categories import GRAMMAR, category_end, is_track, label_of, title_label
from hollowlint.statements.lists.counts import Counted
from hollowlint.statements.lists.series import Series
from hollowlint.statements.lists.tokens import is_capitalised, is_content, is_plural

REACH = 9  # the most words between a set's name and its members
_OPENERS = words(": ( — - are is namely run runs go goes whether be being consist comprise")
_STRONG_OPENERS = words(": — namely whether be")  # these need not follow the set's name at once
_UNIVERSALS = words("every each any all")
_POINTERS = words("these those following")  # "these ranks: …" names only the list itself


class Introduction(NamedTuple):
    members_at: int
    category: str = ""
    label: str = ""
    stated: Count | None = None
    whole: bool = False  # it names all of the set
    doubtful: bool = False  # "four ranks, page, …" may only be the start of a list of other things


def counted_by(count: Count, members_at: int) -> Introduction:
    is_whole = count.extent is not Extent.PART
    return Introduction(members_at, count.category, count.label, count if is_whole else None, is_whole)


def introductions(sentence: Sentence, counts: Sequence[Counted], last_opener: int) -> Iterator[Introduction]:
    """Left to right. After `last_opener` there is room only for a list of two, which needs a count."""
    tokens = sentence.tokens
    openers = {at for at in range(1, last_opener) if tokens[at].norm in _OPENERS or _is_apposition(tokens, at)}
    counted: dict[int, Counted] = {}
    for count in counts:
        ahead = range(count.end, min(count.end + REACH + 1, len(tokens)))
        strong = next((at for at in ahead if tokens[at].norm in _STRONG_OPENERS or tokens[at].norm == "("), None)
        counted |= {at: count for at in (*ahead[:1], strong) if at is not None}
    for opener in sorted(openers | counted.keys()):
        found = _after_count(sentence, opener, counted[opener]) if opener in counted else None
        if found := found or (_after_name(sentence, opener) if opener in openers else None):
            yield found


def _after_count(sentence: Sentence, opener: int, counted: Counted) -> Introduction | None:
    """ "The four ranks are …", "there are four ranks in the order: …", "the four ranks, Page, …"."""
    tokens = sentence.tokens
    may_link = opener == counted.end or tokens[opener].norm in _STRONG_OPENERS
    if may_link and (link := GRAMMAR.match("link", sentence, opener)):
        return counted_by(counted.stated, link.end)
    before_name = any(map(is_capitalised, tokens[opener + 1 : opener + 2]))
    if tokens[opener].norm == "," or (tokens[opener].norm == "(" and before_name):
        return counted_by(counted.stated, opener + 1)._replace(doubtful=not before_name)
    return None


def _after_name(sentence: Sentence, opener: int) -> Introduction | None:
    """ "The ranks are …", "every rank: …", "Ranks: …", "a track: …"."""
    tokens = sentence.tokens
    for start in range(max(opener - REACH, 0), opener):
        if not is_content(tokens[start]) or (start and is_content(tokens[start - 1])):
            continue
        plural = category_end(tokens, start)
        end = plural or next((at for at in range(start, opener) if not is_content(tokens[at])), opener)
        determiners = {token.norm for token in tokens[max(start - 2, 0) : start + 1]}
        is_all = not _UNIVERSALS.isdisjoint(determiners)
        members_at = _members_at(sentence, end, opener, is_all) if plural or end == opener else 0
        if members_at <= opener or not (start == 0 or _has_determiner(sentence, start, end)):
            continue
        label = label_of(tokens[start:end])
        is_lead = start == 0 and tokens[opener].norm == ":"
        whole = (bool(plural) or is_all or is_lead or is_track(label)) and _POINTERS.isdisjoint(determiners)
        if whole or tokens[opener].norm != "is":
            return Introduction(
                members_at, sentence.text(start + (tokens[start].norm == "own"), end), label, None, whole
            )
    return None


def _members_at(sentence: Sentence, name_end: int, opener: int, is_all: bool) -> int:
    if link := GRAMMAR.match("link", sentence, name_end):
        return link.end
    is_loose = is_all and sentence.tokens[opener].norm in _STRONG_OPENERS  # "deal all the ranks face down: …"
    if name_end == opener or (is_loose and not GRAMMAR.match("restriction", sentence, name_end)):
        return opener + 1
    return 0


def _has_determiner(sentence: Sentence, start: int, end: int) -> bool:
    tags = {start: [("CATEGORY", end)]}
    return any(GRAMMAR.match("naming", sentence, at, tags) for at in range(max(start - 2, 0), start))


def _is_apposition(tokens: Sequence[Token], comma: int) -> bool:
    """ "the ranks, Page, Squire and Knight", as against "the Pages, Squires and Knights"."""
    if tokens[comma].norm != "," or not 2 <= comma < len(tokens) - 1 or not is_plural(tokens[comma - 1]):
        return False
    is_all = any(token.norm == "all" for token in tokens[max(comma - 3, 0) : comma])
    return is_capitalised(tokens[comma + 1]) and (is_all or not is_capitalised(tokens[comma - 1]))


def named_apart(sentence: Sentence, series: Series, counts: Sequence[Counted]) -> Introduction:
    """For a series that nothing introduces: "Page, Squire and Knight are the three ranks"."""
    tokens, start, name = sentence.tokens, series.start, series.end + 2
    if sentence.key(series.end, name) in ("are the", "are your", "are called"):
        for counted in counts:
            if name < counted.end <= name + 5:
                return counted_by(counted.stated, start)
        if category_end(tokens, name) == len(tokens) - 1:
            return Introduction(start, sentence.text(name, len(tokens) - 1), label_of(tokens[name:]), whole=True)
    for counted in counts:  # "the three ranks on each roll, Page, Squire and Knight, …"
        if 0 < start - counted.end <= REACH and counted.stated.number == len(series.members):
            return counted_by(counted.stated, start)
    return Introduction(start)


def named_by_cell(sentence: Sentence, column: str) -> Introduction:
    """In the row "Courtly", under the header "Skills", a cell lists the courtly skills."""
    if noun := title_label(column):
        return Introduction(0, f"{sentence.lead} {column}", f"{key_of(sentence.lead)} {noun}", whole=True)
    return Introduction(0)
