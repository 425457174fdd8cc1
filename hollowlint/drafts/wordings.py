"""Changed lists and claims, with the places that are worded as they were."""

from collections import Counter
from collections.abc import Iterator, Set
from math import sqrt

from hollowlint.drafts.alignment import Alignment
from hollowlint.drafts.changes import Change, Doubt, Leftover, Sort
from hollowlint.drafts.concordance import Concordance, roots_of
from hollowlint.drafts.draft import Line
from hollowlint.drafts.value_edits import replacements
from hollowlint.language.words import NEGATIONS, words
from hollowlint.model.document import BlockKind

_SEPARATORS = words(", and or /")
_LONGEST_MEMBER = 3  # words
_MOST_BLOCKS = 30
_MOST_PLACES = 3
_LEAST_LIKENESS = {Doubt.LIKELY: 0.55, Doubt.POSSIBLE: 0.3}


def wording_changes(alignment: Alignment, explained: Set[Line], concordance: Concordance) -> Iterator[Change]:
    """`explained` holds the lines whose change is already known to be of a value or a name."""
    edited = {*alignment.added, *(now for _, now in alignment.pairs)}
    for was, now in alignment.pairs:
        if now in explained or now.block.kind is BlockKind.HEADING or not now.sets_a_rule:
            continue
        lost, gained = _members(was, now)
        if not (lost or gained) and _force(was) == _force(now):
            continue
        leftovers = []
        for likeness, line in _alike(was, concordance):
            roots = set(roots_of(line.sentence.text()))
            follows = (
                (lost <= roots and not (gained and gained <= roots)) if lost or gained else _force(line) != _force(now)
            )
            if follows and line not in edited and line.is_current(0):
                is_apart = line.section.record not in (None, now.section.record) and now.section.record is not None
                is_likely = likeness >= _LEAST_LIKENESS[Doubt.LIKELY] and not is_apart
                leftovers.append(Leftover(line.span, line.span, "", Doubt.LIKELY if is_likely else Doubt.POSSIBLE))
        sort = Sort.LIST if lost or gained else Sort.CLAIM
        texts = was.sentence.text(), now.sentence.text()
        yield Change(sort, now.subject, *texts, now.span, was.span, leftovers[:_MOST_PLACES])


def _members(was: Line, now: Line) -> tuple[set[str], set[str]]:
    """The roots that a series lost and gained, if the rest of the line is as it was."""
    sides: tuple[set[str], set[str]] = set(), set()
    for olds, news, _ in replacements(was, now):
        for line, other, indexes, found in ((was, now, olds, sides[0]), (now, was, news, sides[1])):
            tokens = line.sentence.tokens
            roots = set(roots_of(" ".join(tokens[at].text for at in indexes))) - set(roots_of(other.sentence.text()))
            around = {token.norm for token in tokens[max(indexes[0] - 1, 0) : indexes[-1] + 2]} if roots else set()
            if roots and (len(roots) > _LONGEST_MEMBER or around.isdisjoint(_SEPARATORS)):
                return set(), set()
            found |= roots
    is_a_series = any(not line.sentence.words.isdisjoint(("and", "or")) for line in (was, now))
    return sides if is_a_series else (set(), set())


def _force(line: Line) -> tuple[bool, bool]:
    """Whether it denies, and whether it obliges."""
    return not line.sentence.words.isdisjoint(NEGATIONS), "must" in line.sentence.words


def _alike(line: Line, concordance: Concordance) -> list[tuple[float, Line]]:
    """The lines that share most of its rarer words, the closest first."""

    def worth(roots: Set[str]) -> float:
        return sum(concordance.rarity(key) ** 2 for key in sorted(roots))

    ours = set(roots_of(line.sentence.text()))
    promise: Counter[int] = Counter()
    for key in sorted(ours, key=lambda key: (-concordance.rarity(key), key))[:6]:
        promise.update(dict.fromkeys(concordance.holding(key), concordance.rarity(key) ** 2))
    found = []
    for other in concordance.lines(sorted(promise, key=lambda number: (-promise[number], number))[:_MOST_BLOCKS]):
        theirs = set(roots_of(other.sentence.text()))
        if len(ours & theirs) > 1:
            found.append((worth(ours & theirs) / (sqrt(worth(ours) * worth(theirs)) or 1), other))
    return sorted((pair for pair in found if pair[0] >= _LEAST_LIKENESS[Doubt.POSSIBLE]), key=lambda pair: -pair[0])
