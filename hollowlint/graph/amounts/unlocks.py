"""The score that unlocks a named benefit, as the stat's own entry gives it and as another passage does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.graph.amounts.said import Said
from hollowlint.model.sections import Purpose
from hollowlint.model.statements import Frame, Role, Stems
from hollowlint.model.value import Number


def restated_unlocks(everything: Sequence[Said]) -> Iterator[tuple[Said, Said]]:
    """ "With Rigging 6 or more, you gain Sure Feet", under Rigging and again under Sure Feet."""
    by_stat: dict[Stems, list[Said]] = defaultdict(list)
    for said in filter(_is_score_needed, everything):
        if (stat := said.counted or frozenset(said.setting)) and stat <= said.phrasing.names:
            by_stat[stat].append(said)
    for stat, scores in by_stat.items():
        own = [each for each in scores if each.entry and each.phrasing.title == stat]
        if len(own) == 1:  # of several, each may be a step of one benefit
            rule = own[0]
            for said in scores:
                benefit = (said.phrasing.names & said.words) - stat
                is_same = bool(benefit) and benefit <= rule.phrasing.names & rule.words
                is_apart = said.passage != rule.passage and not said.departs
                if is_same and is_apart and said.case == rule.case and _grants_alike(said, rule):
                    yield said, rule


def _is_score_needed(said: Said) -> bool:
    is_open = isinstance(said.value, Number) and said.value.is_open
    is_rule = not (said.is_example or said.is_declared or said.section.purpose is Purpose.VARIANT)
    return is_open and is_rule and said.role is Role.THRESHOLD and said.frame is Frame.CLAUSE


def _grants_alike(said: Said, rule: Said) -> bool:
    """A higher score that grants more is another rule."""
    ours, theirs = ({each.value for each in one.in_its_sentence()} for one in (said, rule))
    return not (ours and theirs and ours.isdisjoint(theirs))
