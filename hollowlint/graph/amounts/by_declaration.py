"""The rule in the deviation table that an amount restates, in whatever words.

The table is short, and each of its numbers is the one rule on its subject. So it is enough that an amount measures the
same thing in the same manner, names that subject and case, and brings in nothing that the entry does not speak of.
"""

from collections import defaultdict
from collections.abc import Sequence, Set

from hollowlint.graph.amounts.by_price import PriceList
from hollowlint.graph.amounts.declared import IDLE, KINDS, Rule, declared_rules
from hollowlint.graph.amounts.declared_excuses import is_explained, may_follow
from hollowlint.graph.amounts.declared_likeness import acts_alike, is_same_case, measures_alike
from hollowlint.graph.amounts.gists import Gist, Manner
from hollowlint.graph.amounts.parallels import is_privilege
from hollowlint.graph.amounts.said import Said
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.verbs import stems
from hollowlint.model.sections import Section
from hollowlint.model.statements import NO_STEMS, Frame, Role, Stems, is_at_other_rate
from hollowlint.model.value import Named, Scale, agree
from hollowlint.statements.amounts.cues import EVENTS, TOTALS
from hollowlint.statements.amounts.measures import telling
from hollowlint.statements.amounts.narrowing import RANK_STEMS

_TAKING = stems("take use")


class Declarations:
    def __init__(self, graph: RuleGraph, everything: Sequence[Said]) -> None:
        self._by_word: dict[str, dict[str, list[Rule]]] = defaultdict(dict)  # by sort of value first
        self._last: dict[Section, Rule] = {}
        self._by_measure: dict[str, list[Said]] = defaultdict(list)
        for said in everything:
            self._by_measure[said.measure].append(said)
        rules = list(declared_rules(graph, [each for each in everything if each.is_declared]))
        self._prices = PriceList(rules)
        self._sided = {rule.said.measure for rule in rules if rule.sided}
        for rule in rules:
            for word in rule.key | rule.measure | rule.topic:
                self._by_word[rule.said.sort].setdefault(word, []).append(rule)

    def restated_by(self, said: Said) -> Said | None:
        """Ask in reading order. A rule that it agrees with comes first: only a figure that fits none is wrong."""
        if (
            said.sort not in self._by_word
            or said.is_declared
            or said.departs
            or not TOTALS.isdisjoint(said.statement.measure_text.lower().split())
        ):
            return None
        by_word = self._by_word[said.sort]
        near = dict.fromkeys([rule for word in sorted(by_word.keys() & said.context) for rule in by_word[word]])
        earlier = self._last.pop(said.section, None)
        if not near:
            return None
        gist = Gist(said)
        fits = {
            rule: _closeness(gist, rule)
            for rule in near
            if measures_alike(gist, rule)
            and acts_alike(gist, rule)
            and is_same_case(gist, rule)
            and ((_is_named(gist, rule, earlier) and not _strangers(gist, rule)) or self._is_applied(gist, rule))
        }
        best = [rule for rule in fits if fits[rule] == max(fits.values())]
        best = best or [rule for rule in self._prices.steps_quoted(gist) if self._prices_nothing_else(gist, rule)]
        if best:
            self._last[said.section] = best[0]
        if same := next((rule.said for rule in best if _agrees(said, rule.said)), None):
            return same
        if any(rule.numbers and _agrees(said, rule.said) and _fits_too(gist, rule) for rule in near):
            return None
        is_excused = any(rule.is_count or may_follow(gist, rule) or is_explained(gist, rule, near) for rule in best)
        return None if not best or is_excused else best[0].said

    def may_vary(self, said: Said) -> bool:
        """Where the table prices things by who buys them, an example may rightly pay other than the listed price."""
        return said.is_example and said.role is Role.COST and said.measure in self._sided

    def _is_applied(self, gist: Gist, rule: Rule) -> bool:
        """A sentence that spells the rule out may tell any story around it, if nothing there gives such amounts too."""
        if not _spells_out(gist, rule) or _is_privileged(gist, rule):
            return False
        strangers = _strangers(gist, rule) - (gist.said.subject if gist.phrasing.by_person else NO_STEMS)
        return strangers.isdisjoint(self._givers(gist, rule) | (gist.said.aim & gist.phrasing.names))

    def _prices_nothing_else(self, gist: Gist, rule: Rule) -> bool:
        """ "A Rank 1 knack and a lesson" cost more than the knack."""
        return (gist.phrasing.sentence - rule.known - gist.labels).isdisjoint(self._givers(gist, rule))

    def _givers(self, gist: Gist, rule: Rule) -> Stems:
        """The other things that have amounts of this measure."""
        others = (each for each in self._by_measure[gist.said.measure] if each is not gist.said)
        givers = (each for each in others if each.is_declared or rule.key.isdisjoint(each.words))
        return NO_STEMS.union(*(each.subject | (each.phrasing.title if each.entry else NO_STEMS) for each in givers))


def _fits_too(gist: Gist, rule: Rule) -> bool:
    """A row may give one case in two ways: "Rank 1 | priced as Rank 2, out-of-guild | 6"."""
    is_named = 2 * len(rule.key & gist.near) > len(rule.key)
    return gist.said.frame is Frame.CELL and is_named and measures_alike(gist, rule) and is_same_case(gist, rule)


def _spells_out(gist: Gist, rule: Rule) -> bool:
    said, theirs = gist.said, rule.said
    if gist.fellows or said.sort != Scale.PLAIN or rule.legend:
        return False
    if rule.manner is Manner.CAPS and not gist.is_possessed:
        occasion = said.when | said.setting  # whoever it speaks of, none may have more
        return len(said.counted) > 1 and said.counted <= theirs.unit and (not occasion or rule.key <= occasion)
    if said.frame is not Frame.CLAUSE:
        return False
    if rule.is_proper and not rule.numbers:
        return gist.is_possessed and rule.key <= gist.phrasing.sentence and not (said.when or said.setting)
    if rule.is_one_step(gist.own):
        told = said.when | said.setting | (NO_STEMS if gist.phrasing.by_person else said.subject)
        return (said.role is Role.COST or gist.phrasing.act in _TAKING) and told <= rule.known.union(*rule.steps)
    marks = (rule.key | rule.numbers | theirs.counted) - rule.measure
    is_doer = gist.phrasing.by_person or gist.phrasing.act in EVENTS or said.subject <= rule.known | gist.cases
    is_same_deed = said.role is theirs.role in (Role.COST, Role.GAIN) and bool(said.counted)
    found = (marks | rule.occasion) & (gist.own | said.when | gist.labels | Gist.title_of(said.section))
    return is_doer and is_same_deed and len(found) > 1 + bool(rule.numbers) and not found.isdisjoint(rule.key)


def _agrees(said: Said, rule: Said) -> bool:
    return agree(said.value, rule.value) and not is_at_other_rate(said.statement, rule.statement)


def _is_named(gist: Gist, rule: Rule, earlier: Rule | None = None) -> bool:
    """`earlier` is the rule that the amount before it restated."""
    said, key = gist.said, rule.key
    if gist.is_result:
        return True
    if _is_privileged(gist, rule) or (said.is_example and key.isdisjoint(gist.phrasing.sentence)):
        return False
    if rule.legend:
        is_on_topic = not rule.topic.isdisjoint(gist.near | gist.nearest_heading)
        is_by_name = key <= gist.near and (is_on_topic or key <= gist.phrasing.names | gist.labels)
        return is_by_name or (is_on_topic and bool(gist.cases) and not RANK_STEMS.isdisjoint(gist.near))
    if rule.said.role is Role.START:
        is_own = said.phrasing.points_back or (gist.holder and not gist.labels <= rule.known)
        is_anybodys = not (is_own or said.when or said.setting) and bool(said.subject or said.is_summary)
        return said.role is Role.START or (is_anybodys and said.frame in (Frame.CLAUSE, Frame.FIELD))
    if said.sort == Scale.TIMES and not rule.said.rate:  # a bare "once" does not say what is done
        return key == said.subject and not said.rate
    if rule.is_proper:
        if key <= said.subject or (key <= gist.labels and said.subject <= gist.labels | rule.known):
            return True
        if key == said.counted and rule.measure <= gist.labels:
            return True  # "Edge: Honed 4, Blunt 6"
        is_shared = any(each.measure == said.measure and each.role is said.role for each in gist.fellows)
        if any(name <= gist.near for name in rule.rivals(same_measure=True)) or (is_shared and not key <= gist.own):
            return False
        is_near = key <= (gist.near if said.frame is Frame.CLAUSE else gist.own | gist.labels)
        return is_near or (key <= gist.headings and not said.subject - IDLE - rule.measure)
    is_subjectless = not said.subject - gist.cases - gist.labels
    named = key & (gist.near if is_subjectless or gist.cases else gist.own | gist.phrasing.sentence)
    if (gist.cases and rule.numbers) or (not rule.said.subject and rule.manner is Manner.RAISES):
        named |= key & gist.headings
    if earlier and is_subjectless and said.role is Role.COST and (gist.cases or said.phrasing.extra):
        named |= key & earlier.key  # "the second costs 4"
    is_on_topic = not rule.topic.isdisjoint(gist.near | gist.headings)
    return bool(named) and (named == key or (2 * len(named) >= len(key) and is_on_topic))


def _is_privileged(gist: Gist, rule: Rule) -> bool:
    """A talent or an item has numbers of its own. A foe's entry has too, unless it takes up the entry's topic."""
    said, holder = gist.said, gist.holder
    if (
        not holder
        or said.repeats
        or said.is_example
        or (rule.key and rule.key <= gist.labels)
        or _is_stat_line(gist, rule)
    ):
        return False
    if (
        gist.title_of(holder)
        <= IDLE | RANK_STEMS | rule.key | rule.topic | rule.measure | rule.case_words | rule.said.when | rule.said.aim
    ):
        return False
    if rule.numbers and not rule.sided.isdisjoint(gist.own):
        return False  # a talent's own price: "Rank 2, 8 Marks in-guild"
    is_loose = not holder.is_headed and not (rule.is_proper and holder.parent and holder.parent.record)
    return (
        is_loose
        or is_privilege(said.section)
        or is_privilege(holder)
        or not (rule.is_proper or rule.key & rule.topic & gist.near)
    )


def _is_stat_line(gist: Gist, rule: Rule) -> bool:
    """ "Long Gun, 8 damage, Far"."""
    return rule.is_proper and not (gist.phrasing.act or rule.numbers) and rule.key <= gist.own | gist.labels


def _strangers(gist: Gist, rule: Rule) -> Set[str]:
    """A name, a subject or a condition that the entry lacks makes it a rule about something else."""
    said, ours = gist.said, gist.phrasing
    doer = said.subject - rule.key if ours.act in EVENTS else NO_STEMS
    is_whole = bool(rule.key) and rule.key <= said.subject | gist.labels
    if _is_stat_line(gist, rule):
        return NO_STEMS.union(*(name for name in rule.rivals() if name > rule.key and name <= gist.near))
    told = (ours.names & gist.own | said.subject | (NO_STEMS if is_whole else said.aim)) - doer
    if not (is_whole or rule.manner is Manner.CAPS) or (rule.measure <= RANK_STEMS and said.sort != Scale.TIMES):
        told |= gist.verb | (telling([ours.act]) if rule.measure <= RANK_STEMS else NO_STEMS)
    told = (told | said.case) - gist.labels | said.counted | said.when | said.setting
    # "The default Edge" and "for each old wound" cite the rule, whatever story the sentence tells.
    is_cited = said.role is rule.said.role is Role.START or (
        said.rate == rule.said.rate != "" and rule.key <= gist.near
    )
    told = told & ours.names | said.counted | said.case if is_cited else told
    strange = {word for word in told - rule.known if word[0] != "#"}
    if isinstance(said.value, Named):
        strange = strange.difference(*rule.legends, telling([said.value.key]))
    if rule.legend:
        strange = {word for word in strange if word.removesuffix("ly") not in rule.key}
    if rule.is_proper and len(rule.key) == 1 and rule.key < said.subject and len(said.subject) == 2:
        strange -= said.subject - ours.names  # "a Honed sabre"
    strange = {word for word in strange if word.removeprefix("un") not in rule.known}  # "until treated", "untreated"
    if (rule.legend or said.sort == "name") and len(strange) == 1 and strange.isdisjoint(KINDS):
        strange = set()  # a chapter has its own word for what the entry sorts into cases: "a Rank 2 lapse"
    if rule.is_proper:
        rivals = [name for name in rule.rivals() if name > rule.key and name <= gist.own | gist.labels]
    else:
        rivals = [name for name in rule.rivals() if name <= gist.own and not (rule.legend or name in rule.legends)]
        rivals += [name for name in rule.rivals(same_measure=True) if name <= gist.near | gist.nearest_heading]
    return strange.union(*rivals)


def _closeness(gist: Gist, rule: Rule) -> float:
    found = len(rule.key & gist.near) + len(rule.key & gist.own) + (rule.key == gist.nearest_heading) / 4
    is_other_unit = bool(rule.measure and gist.said.counted) and rule.measure.isdisjoint(gist.said.counted)
    return found - len(rule.key - gist.near - gist.headings) / 2 - is_other_unit / 8
