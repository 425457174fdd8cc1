"""Tells a live use of a dead name from a mention of it and from ordinary English, by the book's own house style."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.play import MEASURES, PLAY_STEMS, QUALITIES
from hollowlint.language.tokens import key_of
from hollowlint.language.words import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, plural, stem, words
from hollowlint.model.deviations import Rename, Retirement
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.mentions import Look, Mention, Usage
from hollowlint.model.terms import Naming

_OWNING = words("your their his her its each every per")
# After these, a noun is being described in English: "a reputation for", "the heat of".
_DESCRIBING = words("of for that named called")
_JOINING = words("and or")
_LISTING = _JOINING | words("in ,")
_HAVING = words("has have with him her them")
_RANKING = words("most least fewest")
_GRADING = words("poor weak strong")
_PARTS_TO_PLAY = words("role class playbook archetype career profession trade calling job")
_ENTRIES = (Naming.HEADING, Naming.LEAD, Naming.ROW, Naming.COLUMN)
_LONG_WORD = 8
_LONGEST_TITLE = 100
_MOST_SLIPS = 5
_MOST_NAMES = 3


class Verdict(Enum):
    LIVE = auto()
    DOUBTFUL = auto()
    MENTIONED = auto()
    UNRELATED = auto()  # ordinary English, or part of another name


class _Habit:
    """How the book writes a dead name's successor and siblings, and which words it puts beside them."""

    def __init__(self, usages: Iterable[Usage]) -> None:
        self.marked = self.plain = 0
        self.before: Counter[str] = Counter()
        self.after: set[str] = set()
        for usage in usages:
            self.marked += usage.marked
            self.plain += usage.plain
            self.before.update(usage.before)
            self.after.update(usage.after)
        self.lower_case = self.plain > self.marked

    def is_usual(self, before: str) -> bool:
        """Whether most uses follow this word, as "host" nearly always follows "the"."""
        return self.before[before] > max(self.before.total() / 2, 1)


class Uses:
    def __init__(self, graph: RuleGraph) -> None:
        self._dead: dict[str, Rename | Retirement] = {key_of(fact.name): fact for fact in graph.facts(Retirement)}
        self._dead |= {key_of(fact.old): fact for fact in graph.facts(Rename)}
        self._usages: dict[str, list[Usage]] = defaultdict(list)
        for usage in graph.facts(Usage):
            self._usages[usage.key].append(usage)
        self._house_style = _Habit(graph.facts(Usage))
        mentions: dict[str, list[Mention]] = defaultdict(list)
        for mention in graph.facts(Mention):
            mentions[mention.key].append(mention)
        self._defined = {term.key for term in graph.definitions if mentions and term.naming is not Naming.CAPITALS}
        table = {fact.span.path for fact in self._dead.values() if fact.evidence.origin is Origin.DEVIATION}
        entries = (term for term in graph.definitions if term.naming in _ENTRIES)
        self._headed = {term.key for term in entries if term.span.path not in table}
        self._verdicts: dict[tuple[str, Verdict], list[Mention]] = defaultdict(list)
        for key, spellings in mentions.items():
            self._judge(key, spellings)
        self._doubt_misread_entries()

    def of(self, key: str, verdict: Verdict) -> Sequence[Mention]:
        return self._verdicts.get((key, verdict), ())

    def _doubt_misread_entries(self) -> None:
        """One entry that seems to retire many names, all still in use, more likely lists what stays."""
        in_use = defaultdict(list)
        for key, dead in self._dead.items():
            if dead.implied and isinstance(dead, Retirement) and self.of(key, Verdict.LIVE):
                in_use[dead.evidence.entry].append(key)
        for key in (key for keys in in_use.values() if len(keys) > _MOST_NAMES for key in keys):
            self._verdicts[key, Verdict.DOUBTFUL] += self._verdicts.pop((key, Verdict.LIVE))

    def _judge(self, key: str, mentions: list[Mention]) -> None:
        dead = self._dead[key]
        peers = (dead.new,) if isinstance(dead, Rename) else dead.siblings
        habit = _Habit(usage for peer in peers for usage in self._usages.get(key_of(peer), ()))
        # Headings and cells have capitals in any book, and may be all that there is of one successor.
        if self._house_style.lower_case and all(peer.islower() for peer in peers):
            habit.lower_case = True
        verdicts = [self._verdict(mention, dead, habit) for mention in mentions]
        live = [mention for mention, verdict in zip(mentions, verdicts, strict=True) if verdict is Verdict.LIVE]
        many = max(_MOST_SLIPS, habit.marked + habit.plain)
        # A name that the table only seems to drop was probably misread if the book defines it or uses it at every turn.
        is_taught = isinstance(dead, Retirement) and key in self._headed and len(live) > 1
        misread = dead.implied and (len(live) > many or is_taught)
        # A book that keeps using the word as a term without a capital means the term by it everywhere.
        unconverted = sum(mention.look is Look.PLAIN for mention in live) > many
        for mention, verdict in zip(mentions, verdicts, strict=True):
            if unconverted and verdict is not Verdict.MENTIONED and not mention.within:
                verdict = Verdict.LIVE
            self._verdicts[key, Verdict.DOUBTFUL if misread and verdict is Verdict.LIVE else verdict].append(mention)

    def _verdict(self, mention: Mention, dead: Rename | Retirement, habit: _Habit) -> Verdict:
        misordered = isinstance(dead, Rename) and sorted(mention.within.split()) == sorted(key_of(dead.new).split())
        with_its_kind = mention.within.endswith(f"{mention.key} {dead.category}")  # "the Tinker Class"
        if mention.within and not misordered and not with_its_kind and self._is_another_name(mention, habit):
            return Verdict.UNRELATED
        verdict = Verdict.LIVE if mention.look is Look.MARKED else _unmarked(mention, dead, habit)
        set_apart = mention.denied or mention.evidence.stance in (Stance.HISTORY, Stance.OTHER_BOOK)
        if set_apart and (verdict is not Verdict.UNRELATED or mention.look is Look.OPENING or habit.lower_case):
            return Verdict.MENTIONED
        return verdict

    def _is_another_name(self, mention: Mention, habit: _Habit) -> bool:
        """ "Fortune Street" is; "a Hard Fortune check" only puts two terms side by side."""
        if mention.within in self._defined:
            return True
        if mention.within.endswith(mention.key):
            return not mention.framed and mention.before not in habit.before.keys() - FUNCTION_WORDS
        return not (mention.within.startswith(mention.key) and mention.after in habit.after - FUNCTION_WORDS)


def _unmarked(mention: Mention, dead: Rename | Retirement, habit: _Habit) -> Verdict:
    name = dead.old if isinstance(dead, Rename) else dead.name
    if mention.evidence.stance is Stance.FICTION:
        return Verdict.UNRELATED
    if mention.framed or (" " in mention.key and (name[1:].islower() or mention.key.split()[-1] in MEASURES)):
        return Verdict.LIVE
    if mention.look is Look.OPENING:
        if mention.after in _DESCRIBING:
            return Verdict.UNRELATED
        scoped = isinstance(dead, Retirement) and dead.scope
        # Proverbs have lively verbs ("Fortune smiles"), and rules dull ones ("Fortune is", "Fortune never").
        is_stated = mention.bare and (mention.among_terms or mention.after in FUNCTION_WORDS)
        in_a_rule = mention.among_rules or is_stated or dead.category in _PARTS_TO_PLAY
        return Verdict.LIVE if in_a_rule and not scoped else Verdict.DOUBTFUL
    if habit.lower_case or (name.islower() and not habit.marked):
        return _by_position(mention, dead, habit)
    if mention.among_rules and habit.is_usual(mention.before) and mention.before not in DETERMINERS:
        return Verdict.LIVE  # "roll with edge", in a book that always has "with BOON"
    return Verdict.DOUBTFUL if name.islower() and mention.among_rules else Verdict.UNRELATED


def _by_position(mention: Mention, dead: Rename | Retirement, habit: _Habit) -> Verdict:
    """In a book that does not capitalise its terms: does the word sit where a term sits?"""
    if mention.idiomatic:
        return Verdict.DOUBTFUL
    shared = habit.before[mention.before] > 0
    if _is_a_quantity(mention, dead) or (
        shared and mention.before in DETERMINERS and _is_under_successor(mention, dead)
    ):
        return Verdict.LIVE
    if mention.after in _DESCRIBING:
        return Verdict.UNRELATED
    is_telling = mention.before == "your" or mention.before not in FUNCTION_WORDS
    if shared and (is_telling or habit.is_usual(mention.before) or mention.after in habit.after):
        return Verdict.LIVE
    if _is_a_plain_noun(mention, dead, shared):
        return Verdict.LIVE
    return Verdict.DOUBTFUL if shared or mention.bare else Verdict.UNRELATED


def _is_a_quantity(mention: Mention, dead: Rename | Retirement) -> bool:
    """Counted, listed, owned or graded: "2 luck", "has luck 3", "wits, luck or grit", "your luck", "low luck"."""
    before, after = mention.before, mention.after
    if before == "#":
        return after in FUNCTION_WORDS or not after.isalpha()
    if after == "#" and (before in _HAVING or (before.isalpha() and before not in FUNCTION_WORDS)):
        return mention.among_rules
    if before in _LISTING:
        is_supported = mention.among_rules or (mention.among_terms and before != "in")
        return is_supported and (after in _JOINING or not after.isalpha())
    if before in _RANKING:
        return mention.in_a_rule
    if before == "your":  # "their" needs more support, since it also makes idioms: "loses their nerve"
        return mention.in_a_rule or isinstance(dead, Rename) or bool(dead.category)
    return before in QUALITIES or (mention.among_rules and before in _OWNING | _GRADING)


def _is_under_successor(mention: Mention, dead: Rename | Retirement) -> bool:
    titles = (f" {key_of(title[:_LONGEST_TITLE])} " for title in mention.evidence.headings)
    return isinstance(dead, Rename) and any(f" {key_of(dead.new)} " in title for title in titles)


def _is_a_plain_noun(mention: Mention, dead: Rename | Retirement, shared: bool) -> bool:
    """Whether a rule speaks of it as "luck" or "a charm". `shared` is whether its peers follow the same word."""
    is_rare = isinstance(dead, Rename) and len(mention.key) >= _LONG_WORD  # a long word has few other senses
    # Where charms are things to carry, "a lot of charm" is another word.
    is_countable = isinstance(dead, Rename) and dead.old.lower() == plural(mention.key)
    if mention.bare:
        # After a preposition it may be a turn of phrase ("ends in glory"), so another term nearby is not enough.
        is_supported = mention.among_rules or (mention.among_terms and (shared or mention.before not in PREPOSITIONS))
        return not is_countable and (is_supported or is_rare or stem(mention.before) in PLAY_STEMS)
    if mention.before not in DETERMINERS - _OWNING:
        return False
    if dead.category in _PARTS_TO_PLAY or (dead.category and mention.among_rules):
        return True
    return (is_rare or is_countable) and shared and mention.in_a_rule
