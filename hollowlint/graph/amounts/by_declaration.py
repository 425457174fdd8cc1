"""The declared rule that an amount speaks of in other words.

The deviation table is short, and each of its numbers is the one rule on its subject. So it is enough that an amount
measures the same thing, names that subject and case, and brings in nothing that the entry does not speak of.
"""

from collections.abc import Iterable, Set

from hollowlint.graph.amounts.by_entry import CATEGORY_STEMS, names_another
from hollowlint.graph.amounts.likeness import LIMITS
from hollowlint.graph.amounts.said import Said
from hollowlint.language.play import RANKS
from hollowlint.model.statements import EVERY_CASE, HOW_MANY, Frame, Role
from hollowlint.model.value import Number, Scale
from hollowlint.statements.amounts.measures import OUTSIDE, telling

_RANKS = telling(RANKS)
_GENERIC = CATEGORY_STEMS | _RANKS
_ANY = telling({"further", "subsequent", "additional", "extra", "most", "buy", "roll", "result"})
_FEWEST_SHARED = 3
_PRICES = {Role.COST, Role.LOSS, Role.PLAIN}


def contradicted_declaration(said: Said, rules: Iterable[Said]) -> Said | None:
    """None where it agrees with a rule that fits as well, or where two values fit alike."""
    if said.departs or said.is_example or said.frame is Frame.CELL:
        return None
    fits = {
        rule: len(_key(rule) & said.context) - len(_key(rule) - said.context) / 2
        for rule in rules
        if rule.is_declared
        and not names_another(said, rule)
        and _measures_alike(said, rule)
        and _acts_alike(said, rule)
        and _is_same_case(said, rule)
        and _is_named(said, rule)
        and _adds_nothing(said, rule)
    }
    best = [rule for rule in fits if fits[rule] == max(fits.values())]
    if not best or any(map(said.gives_same, best)) or not all(map(best[0].gives_same, best)):
        return None
    return None if any(each.gives_same(best[0]) and each.unit == said.unit for each in _fellows(said)) else best[0]


def _fellows(said: Said) -> list[Said]:
    """The other amounts of its clause's sentence."""
    sentence = said.statement.evidence.sentence
    return [each for each in said.beside if each is not said and each.statement.evidence.sentence == sentence]


def _key(rule: Said) -> Set[str]:
    whose = rule.case if rule.role is Role.START else set()  # "the game's default Reach"
    return {word for word in rule.subject - whose - _GENERIC - _ANY if word[0] != "#"}


def _is_shift(said: Said) -> bool:
    """ "Luck −2" and "lowers Luck by 2"."""
    return said.phrasing.signed or said.phrasing.neighbours[0] == "by"


def _measures_alike(said: Said, rule: Said) -> bool:
    ours, theirs = (telling(each.statement.attribute.measure.split()) & each.counted for each in (said, rule))
    if said.sort == Scale.TIMES:
        return bool(said.rate)
    if theirs and ours:
        return theirs <= said.counted and ours <= rule.words
    if theirs:
        return theirs <= (said.aim if _is_shift(said) else said.subject)
    if ours:
        return ours <= said.subject and _key(rule) <= ours  # "Dire wounds begin at 90"
    if not (said.unit or rule.unit or _is_shift(rule) or rule.role is Role.THRESHOLD):
        return False  # two bare numbers may count anything
    aim = rule.aim - rule.subject
    return not said.unit - rule.unit and (not aim or bool(rule.rate) or not aim.isdisjoint(said.words))


def _acts_alike(said: Said, rule: Said) -> bool:
    roles = {said.role, rule.role}
    if HOW_MANY in (said.phrasing.verb, rule.phrasing.verb) or said.sort == Scale.TIMES:
        return roles == {Role.PLAIN} and said.rate == rule.rate and not said.subject - rule.subject
    if _is_shift(rule) and isinstance(rule.value, Number):
        is_gain = rule.value.low > 0
        is_alike = said.role is (Role.GAIN if is_gain else Role.LOSS) and (is_gain or _is_shift(said))
        return is_alike or (said.phrasing.signed and said.role in (rule.role, Role.PLAIN))
    if _is_shift(said):
        return False
    if rule.role is Role.START:
        return said.role in (Role.START, Role.PLAIN)
    if rule.role is Role.THRESHOLD:
        return said.role in (Role.START, Role.THRESHOLD) and rule.frame is Frame.CITATION
    is_act = said.role is Role.LOSS or (said.phrasing.verb and said.phrasing.verb not in rule.context)
    if rule.role is Role.PLAIN and is_act and rule.counted and rule.counted <= _RANKS:
        return False  # to drop one grade is not to have one grade
    return len(roles) == 1 or (roles <= _PRICES and roles.isdisjoint(LIMITS))


def _cases(said: Said) -> Set[str]:
    """With the rating that it buys: "raising it to 3 costs 30 XP"."""
    goals = (
        each.value for each in _fellows(said) if said.unit and not each.unit and each.phrasing.neighbours[0] == "to"
    )
    return said.numbers or {f"#{each.low:g}" for each in goals if isinstance(each, Number) and said.role is Role.COST}


def _legend(rule: Said) -> Set[str]:
    """The number of a case that also has a name: "Rank 2 (Grave)"."""
    return {word for word in rule.words if word[0] == "#"} if rule.frame is Frame.FIELD else set()


def _is_same_case(said: Said, rule: Said) -> bool:
    if (OUTSIDE in said.words) != (OUTSIDE in rule.subject):
        return False
    ours = _cases(said)
    if legend := _legend(rule):
        return ours <= legend
    is_increment, is_each = (bool(each.phrasing.extra or each.rate) for each in (said, rule))
    if rule.phrasing.extra and rule.phrasing.neighbours[1] == "more" and not rule.rate:
        return said.phrasing.extra and not ours
    is_each_case = EVERY_CASE in rule.context and not rule.numbers
    if is_increment and not (is_each or is_each_case):
        return False
    if is_each and not (is_increment or is_each_case or EVERY_CASE in said.context):
        return False
    return ours == rule.numbers or (is_each_case and not rule.rate)


def _is_named(said: Said, rule: Said) -> bool:
    key, is_on_topic = _key(rule), not (rule.phrasing.title - rule.unit - _GENERIC).isdisjoint(said.context)
    if key & rule.phrasing.names and key - rule.phrasing.names and not rule.numbers and rule.counted:
        key = key & rule.phrasing.names if key & rule.phrasing.names <= said.phrasing.title else key  # "Keen blades"
    if said.entry and not (key and key <= said.phrasing.title | (said.context if _legend(rule) else set())):
        return False  # a talent or a monster has numbers of its own
    if _legend(rule):
        is_by_name = key <= said.phrasing.names or (key <= said.context and is_on_topic)
        return is_by_name or (is_on_topic and bool(said.numbers and said.words & rule.words & _RANKS))
    if rule.role is Role.START and not rule.counted <= rule.subject:
        return False
    if rule.role is Role.START and not key - rule.unit:
        return said.role is Role.START or not (said.phrasing.points_back or said.when or said.setting)
    if rule.numbers and is_on_topic and said.counted:
        return not (key | rule.aim).isdisjoint(said.words - said.unit)
    if not key:
        is_multiple = any(each.value != Number.of(1) for each in _fellows(said))  # "spend two to add +2"
        return is_on_topic and not is_multiple and len(said.topic & rule.topic) >= _FEWEST_SHARED
    is_on_topic |= not (rule.phrasing.title - rule.unit).isdisjoint(said.words)
    named = key & (said.words | said.phrasing.title | (said.context if said.rate else set()))
    return bool(named) and (named == key or (2 * len(named) >= len(key) and is_on_topic))


def _adds_nothing(said: Said, rule: Said) -> bool:
    """A name, a subject or a condition that the rule lacks makes it a rule about something else."""
    known = rule.context | rule.phrasing.title | _ANY | _cases(said) | telling({"suffer", "act"})
    if not said.phrasing.names & (said.words - said.unit) <= known | _GENERIC:
        return False
    if rule.role is Role.START and not said.subject | said.case <= rule.words - (rule.aim & rule.phrasing.names):
        return False
    if any(each.subject & said.words - rule.subject - rule.phrasing.title for each in _named_beside(rule)):
        return False
    strange = (said.subject | said.counted | said.when | said.setting | said.aim) - known - _RANKS
    strange = strange.difference(*(each.context for each in rule.beside))
    # A chapter has its own word for what the entry sorts into cases: "a Rank 2 lapse".
    return len(strange) <= bool(_legend(rule)) and strange.isdisjoint(_GENERIC)


def _named_beside(rule: Said) -> list[Said]:
    """The entry's amounts for other named things, which are its exceptions."""
    return [each for each in rule.beside if _key(each) and _key(each) <= each.phrasing.names - rule.unit]
