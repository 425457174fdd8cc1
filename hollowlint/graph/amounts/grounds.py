"""The reasons to take one amount for a restatement of another."""

from enum import IntEnum, auto

from hollowlint.graph.amounts.likeness import LIMITS, same_aim, same_case, same_kind, same_role, same_unit, same_verb
from hollowlint.graph.amounts.parallels import are_parallel, are_peers, are_siblings, is_local
from hollowlint.graph.amounts.said import Said
from hollowlint.language.play import CATEGORIES, MEASURES
from hollowlint.language.tokens import key_of
from hollowlint.model.sections import Form
from hollowlint.model.statements import EVERY_CASE, HOW_MANY, Frame, Role
from hollowlint.model.tokens import Dice
from hollowlint.model.value import Ladder, Number, Scale
from hollowlint.statements.amounts.measures import telling

_KINDS = telling(CATEGORIES | MEASURES)
_TARGETS = telling({"target", "difficulty", "tn", "dc", "grade", "modifier"})
_FEWEST_SHARED = 3
FEWEST_TWINNED = 3
_LONG_TWIN = 7  # so many words in common outweigh a different parse
_TWINNED_SHARE = 0.7


class Ground(IntEnum):
    """The surest is last."""

    NONE = 0
    MENTION = auto()  # its sentence names the rule's owner
    KNOWN = auto()  # it takes as given a number that everybody starts with
    ROW = auto()  # its sentence names a row and a column
    RATE = auto()  # both are for each of one thing
    GRADE = auto()  # it gives the number for a named difficulty
    THRESHOLD = auto()  # both say when one thing happens
    LIMIT = auto()  # both give the cap, floor or start of one stat
    WORDING = auto()  # the clauses have the same words
    TITLE = auto()  # the passages have one name
    FORMER = auto()  # it gives the value that the deviation table replaces
    SUBJECT = auto()  # the rule's owner is its subject
    TWIN = auto()  # one sentence is printed twice


def ground_for(said: Said, rule: Said) -> Ground:
    unit = same_unit(said, rule)
    if said.passage == rule.passage or said.is_declared or (said.frame is Frame.CELL and not rule.is_declared):
        return Ground.NONE
    if _is_twin(said, rule):
        is_of_item = said.is_of_item and said.subject == rule.subject
        is_pattern = are_parallel(said.section, rule.section) or are_peers(said.section, rule.section)
        return Ground.TWIN if is_of_item or not is_pattern else Ground.NONE
    if said.departs or rule.departs:
        return Ground.NONE
    if unit is not False and _keeps_former(said, rule, bool(unit)):
        return Ground.FORMER
    is_alike = unit is not False and same_role(said, rule) and same_verb(said, rule, bool(unit))
    ground = Ground.NONE
    if is_alike and same_kind(said, rule) and same_case(said, rule):
        ground = next((ground for ground, holds in _TESTS if holds(said, rule, bool(unit))), Ground.NONE)
    if (
        not ground
        and unit is not False
        and same_kind(said, rule)
        and not (said.subject & said.case or said.when & said.phrasing.names - rule.context - said.phrasing.graded)
    ):
        ground = next((ground for ground, holds in _LOOSER_TESTS if holds(said, rule, bool(unit))), Ground.NONE)
    if ground and not rule.is_declared and (are_parallel(said.section, rule.section) or is_local(rule.section)):
        return Ground.NONE
    return ground


def _is_twin(said: Said, rule: Said) -> bool:
    """Nearly the same words, with the figure in the same place, and no name or condition in place of another."""
    ours, theirs = said.phrasing, rule.phrasing
    shared = ours.sentence & theirs.sentence
    if len(shared) < FEWEST_TWINNED or 2 * len(shared) < _TWINNED_SHARE * (len(ours.sentence) + len(theirs.sentence)):
        return False
    if (
        said.frame is not Frame.CLAUSE
        or rule.frame is not Frame.CLAUSE
        or said.is_example
        or said.departs != rule.departs
    ):
        return False
    placed = sum(one == other for one, other in zip(ours.neighbours, theirs.neighbours, strict=True))
    if (
        not placed
        or said.numbers != rule.numbers
        or ours.signed != theirs.signed
        or (placed == 1 and same_unit(said, rule) is False and said.role is not rule.role)
    ):
        return False
    if len(shared) < _LONG_TWIN and (
        said.role is not rule.role or said.rate != rule.rate or (placed == 1 and same_unit(said, rule) is not True)
    ):
        return False
    if (said.entry and rule.entry and said.name != rule.name) or (
        said.sort == Scale.PLAIN and not said.unit and not ours.signed
    ):
        return False
    if not all(_agrees_elsewhere(one, other) for one, other in ((said, rule), (rule, said))):
        return False
    for one, other in ((said, rule), (rule, said)):
        own = one.phrasing.sentence - other.context
        if not own.isdisjoint(one.phrasing.names | one.subject | one.case) or (
            one.entry and not one.name <= other.context
        ):
            return False
    is_replaced = all(one.when - other.context for one, other in ((said, rule), (rule, said)))
    is_narrowed = any(one.when and one.when.isdisjoint(other.context) for one, other in ((said, rule), (rule, said)))
    return not (is_narrowed or (is_replaced and len(shared) < _LONG_TWIN))


def _agrees_elsewhere(said: Said, rule: Said) -> bool:
    """One figure slips. Where the sentences differ in another too, they are two rules of one pattern."""
    ours, theirs = (
        [
            each
            for each in one.beside
            if each is not one and each.statement.evidence.sentence == one.statement.evidence.sentence
        ]
        for one in (said, rule)
    )
    return (
        not theirs
        or all(
            any(map(each.gives_same, (rule, *theirs))) or each.statement.span.overlaps(said.statement.span)
            for each in ours
        )
        or (len(ours) > len(theirs) and not any(each.unit == other.unit for each in ours for other in theirs))
    )


def _names_owner(said: Said, rule: Said, has_unit: bool) -> bool:
    """ "A pike deals 6 damage", "a pike (damage 6)". In an entry, "the pike" is the entry's own."""
    name, ours = rule.name - said.numbers, said.phrasing
    if not (name <= said.subject and said.subject - _KINDS <= rule.context and _may_be_cited(said, rule, has_unit)):
        return False
    if said.frame is Frame.CITATION:
        return True
    if ours.points_back and not rule.is_declared and (said.entry or not rule.entry):
        return False
    if (
        (said.entry or said.frame is Frame.FIELD)
        and not ours.title.isdisjoint(name)
        and not rule.is_declared
        and not ours.title < name
    ):
        return False
    if (
        not rule.entry
        and rule.frame is Frame.CLAUSE
        and said.role is not rule.role
        and Role.THRESHOLD in (said.role, rule.role)
        and rule.role is not Role.COST
    ):
        return False
    if (
        not rule.entry
        and not rule.is_declared
        and are_siblings(said.section, rule.section)
        and name.isdisjoint(rule.phrasing.title)
    ):
        return False
    return not said.entry or (
        (name <= ours.names or rule.is_declared or ours.title < name)
        and not (ours.points_back or said.subject & (rule.unit | _KINDS) == said.subject)
    )


def _shares_title(said: Said, rule: Said, has_unit: bool) -> bool:
    """A summary's "Reload: 2 actions", or a second passage on one thing."""
    if (
        said.phrasing.title != rule.name
        or not said.is_own
        or said.frame is Frame.CITATION
        or (said.rate != rule.rate and said.is_listed and rule.is_listed)
    ):
        return False
    if not _may_be_cited(said, rule, has_unit) or is_local(said.section):
        return False
    if said.is_summary or (
        rule.is_declared and (said.entry or said.is_listed or said.role is rule.role is not Role.PLAIN)
    ):
        return True
    if rule.is_declared:
        return False
    is_stat = rule.is_listed and has_unit and said.role is rule.role and not said.phrasing.verb
    is_alike = (
        (is_stat and said.frame is not rule.frame)
        or (said.is_listed and rule.is_listed and said.frame is not rule.frame)
        or len((said.words & rule.words) - rule.name) > 1
    )
    is_tabled = said.section.form is rule.section.form is Form.ROW
    return (
        is_alike
        and not is_tabled
        and _bare_title(said) == _bare_title(rule)
        and said.section.parent is not rule.section.parent
    )


def _bare_title(said: Said) -> str:
    """With its qualifier, since "Newt (young)" is not "Newt (grown)", unless the qualifier holds the amount."""
    section = said.section
    return (
        section.key
        if any(map(str.isdigit, section.title)) and not any(map(str.isdigit, section.name))
        else key_of(section.title)
    )


def _may_be_cited(said: Said, rule: Said, has_unit: bool) -> bool:
    """Whether the owner's name is enough to tell that this, of its amounts, is the one meant."""
    if not rule.name or not same_aim(said, rule) or any(word[0] == "#" for word in rule.name - rule.subject):
        return False
    if rule.entry and not rule.is_own and not rule.subject <= said.context:
        return False
    if said.is_example and said.role is Role.PLAIN and rule.frame is Frame.CLAUSE and not rule.is_declared:
        return False
    if (
        said.role is Role.THRESHOLD
        and rule.frame is Frame.CLAUSE
        and not (said.is_summary or rule.entry or rule.role is Role.COST)
    ):
        return False
    if has_unit:
        return True
    rivals = (each for each in rule.beside if each is not rule and each.sort == rule.sort and each.name == rule.name)
    if any(same_role(said, each) and not (each.role is Role.THRESHOLD and each.frame is Frame.CELL) for each in rivals):
        return False
    if said.sort != Scale.PLAIN:
        return not said.counted or rule.is_declared or rule.is_listed
    if said.counted:
        return (
            rule.is_declared and rule.role is Role.PLAIN and not said.is_listed
        ) or rule.role is said.role is Role.COST
    if said.frame is Frame.CITATION:
        return rule.is_grade or (rule.is_declared and not rule.unit)
    is_bare = (said.is_listed and said.role in (rule.role, Role.PLAIN)) or (
        said.role is rule.role
        and (not said.unit or said.phrasing.signed)
        and not said.phrasing.verb
        and (not said.aim or said.role is not Role.PLAIN)
    )
    return is_bare and (not rule.counted or said.is_listed or rule.is_grade)


def _is_general(said: Said, rule: Said) -> bool:
    """An entry may bend a general rule, and an example applies it."""
    is_free = said.repeats or not (said.entry or said.is_example)
    return not rule.entry and said.role is rule.role and said.frame is not Frame.CITATION and is_free


def _same_subject(said: Said, rule: Said) -> bool:
    return said.subject <= rule.context and rule.subject <= said.context


def _shares_wording(said: Said, rule: Said, has_unit: bool) -> bool:
    """One clause has no word that the other's sentence lacks, so neither has put one thing in place of another."""
    if not (_is_general(said, rule) and said.frame is rule.frame is Frame.CLAUSE and _same_subject(said, rule)):
        return False
    fewer, more = sorted((len(said.words - rule.context), len(rule.words - said.context)))
    shared = said.overlap(rule)
    is_twin = (
        (has_unit or said.sort != Scale.PLAIN)
        and not said.numbers - rule.numbers
        and shared >= _FEWEST_SHARED
        and not fewer
        and more <= shared // 2
        and said.rate == rule.rate
    )
    return is_twin and not are_peers(said.section, rule.section)


def _shares_limit(said: Said, rule: Said, has_unit: bool) -> bool:
    if not (has_unit and said.role in LIMITS and _is_general(said, rule) and same_aim(said, rule)):
        return False
    if (
        not said.counted
        and not rule.counted
        and (said.topic | said.phrasing.title).isdisjoint(rule.topic | rule.phrasing.title)
    ):
        return False
    if said.counted.isdisjoint(rule.counted) and said.unit and rule.unit and said.unit.isdisjoint(rule.unit):
        return False
    if not rule.is_declared and are_siblings(said.section, rule.section) and not (said.subject and rule.subject):
        return False
    is_of_all = EVERY_CASE in rule.context and said.subject <= rule.context
    return (
        _same_subject(said, rule)
        or is_of_all
        or (rule.is_declared and bool(rule.counted) and rule.counted <= said.context)
    )


def _shares_allowance(said: Said, rule: Said, has_unit: bool) -> bool:
    """Both say how much of a stat everybody has."""
    is_bare = all(
        EVERY_CASE in each.context and not (each.subject or each.statement.conditions or each.phrasing.verb)
        for each in (said, rule)
    )
    is_stat = bool(said.counted) and said.counted == rule.counted
    return is_bare and is_stat and said.role is Role.PLAIN and _is_general(said, rule)


def _shares_outcome(said: Said, rule: Said, has_unit: bool) -> bool:
    """ "You faint at 6 Chill", "a roll of 18 or more is a Triumph"."""
    if said.frame is Frame.CELL or said.is_example or said.numbers or rule.numbers or not same_role(said, rule):
        return False
    if said.entry and said.phrasing.title != rule.name:
        return False
    is_roll = (
        Role.THRESHOLD in (said.role, rule.role) or bool(said.subject or rule.subject) or "rol" in said.unit & rule.unit
    )
    is_roll &= all(
        isinstance(each.value, Number)
        and each.value.low != each.value.high
        and (not each.counted or "rol" in each.unit)
        for each in (said, rule)
    )
    if not (is_roll or (has_unit and said.counted and said.role is rule.role is Role.THRESHOLD)):
        return False
    if rule.entry:
        outcome = rule.name - rule.unit if rule.frame is Frame.CELL and rule.role is Role.THRESHOLD else frozenset()
        return bool(outcome) and outcome <= said.topic | (said.name if said.entry or said.is_summary else frozenset())
    outcome = rule.topic - rule.subject or (rule.subject if is_roll else frozenset())
    ours = said.topic - said.subject or (said.subject if is_roll else frozenset())
    is_mutual = bool(ours) and (ours <= rule.context or (rule.is_declared and not ours.isdisjoint(rule.context)))
    return (
        bool(outcome)
        and outcome <= said.context
        and (is_mutual or (rule.is_declared and outcome <= said.phrasing.names))
    )


def _shares_rate(said: Said, rule: Said, has_unit: bool) -> bool:
    """ "Add 10 for each open wound", "each open wound adds 10"."""
    is_each = said.rate == rule.rate or (EVERY_CASE in said.context and not said.rate)
    if not (rule.rate and is_each and len(rule.subject) > 1) or rule.entry or said.entry or said.is_example:
        return False
    is_same = (
        said.role is rule.role is Role.GAIN
        or (said.phrasing.signed and rule.phrasing.signed)
        or (rule.phrasing.signed and said.role is Role.GAIN)
    )
    return (
        is_same
        and said.when <= rule.context
        and rule.when <= said.context
        and said.counted == rule.counted
        and len(rule.subject & said.words) > 1
    )


def _quotes_row(said: Said, rule: Said, has_unit: bool) -> bool:
    """ "The Clipper, with its Hull of 10, is a safe choice"."""
    ours, name = said.phrasing, rule.name
    is_own = (
        ours.is_known and ours.title == name and not said.subject and rule.frame is Frame.CELL
    )  # "roll your d8 hit die"
    if not (has_unit and said.counted and name and name.isdisjoint(said.unit)) or (
        said.entry and not (said.repeats or is_own)
    ):
        return False
    if (
        not (
            rule.is_listed or (rule.is_declared and rule.role is Role.PLAIN and not rule.phrasing.verb and rule.subject)
        )
        or rule.case
    ):
        return False
    is_named = name <= ours.names or (said.sort != Scale.PLAIN and name <= ours.clause) or is_own
    is_quoted = said.role is rule.role or said.role in (Role.PLAIN, Role.ROLL)
    is_stat = not ours.verb or ours.is_known or said.sort != Scale.PLAIN
    return is_named and is_quoted and is_stat and said.subject - said.unit <= name and not said.case


def _takes_as_known(said: Said, rule: Said, has_unit: bool) -> bool:
    """ "Note your 4 points of Luck", where everybody starts with 3."""
    is_rule = rule.role is Role.START or (
        rule.is_declared and rule.role is Role.PLAIN and rule.phrasing.verb != HOW_MANY
    )
    is_given = (
        said.phrasing.is_known and said.role in (Role.PLAIN, Role.START) and (not said.is_example or bool(said.rate))
    )
    if (
        not (
            is_rule
            and is_given
            and has_unit
            and said.counted
            and said.counted <= rule.words
            and (rule.is_declared or not rule.subject or EVERY_CASE in rule.context)
        )
        or rule.entry
    ):
        return False
    is_general = not rule.subject or rule.subject <= said.words or EVERY_CASE in rule.context
    return is_general and not rule.case and (not said.entry or (rule.is_declared and bool(said.rate)))


def _mentions_entry(said: Said, rule: Said, has_unit: bool) -> bool:
    """The deviation table is short, and each entry is the one rule on its subject."""
    if not rule.is_declared:
        return False
    if said.frame is Frame.CELL:
        is_alike = bool(rule.numbers) and said.role is not Role.THRESHOLD and (has_unit or not said.unit)
    elif said.sort != Scale.PLAIN:
        is_alike = has_unit or (
            not (said.counted or rule.counted) and not (rule.name | rule.phrasing.title).isdisjoint(said.words)
        )
    else:
        is_alike = (
            has_unit and said.role is rule.role and said.role not in (Role.PLAIN, Role.THRESHOLD) and bool(rule.counted)
        )
        is_alike |= (
            bool(said.rate)
            and said.rate in rule.context
            and not said.phrasing.verb
            and has_unit
            and bool(said.counted)
            and said.role is rule.role
        )
    names = (rule.name - rule.unit, rule.phrasing.title - rule.unit)
    is_named = any(name and 2 * len(name & said.context) >= len(name) for name in names)
    if rule.numbers or isinstance(rule.value, Ladder):  # an entry often gives several ladders
        is_named = 2 * len(names[0] & said.context) > len(names[0])
    is_priced_by = (
        said.role is Role.COST
        and not rule.case - rule.numbers <= said.context
        and not said.numbers
        and said.sort == Scale.PLAIN
        and not said.phrasing.extra
    )
    is_priced_by |= (
        bool(rule.when)
        and rule.when.isdisjoint(said.context)
        and any(each.when and each is not rule for each in rule.beside)
    )
    return is_alike and is_named and not is_priced_by


def _keeps_former(said: Said, rule: Said, has_unit: bool) -> bool:
    if not any(map(said.gives_same, rule.formers)) or said.frame is Frame.CELL or not said.numbers <= rule.context:
        return False
    if said.role is Role.PLAIN and said.sort == Scale.PLAIN and not (said.unit or said.subject):
        return False
    if (
        said.role is Role.PLAIN
        and said.subject
        and (said.subject <= said.phrasing.names or said.phrasing.verb)
        and said.subject.isdisjoint(rule.context)
    ):
        return False
    if not said.repeats and (said.is_example or (said.entry and (said.when or said.is_listed))):
        return False
    if not same_role(said, rule) and {said.role, rule.role} != {Role.THRESHOLD, Role.MAXIMUM}:
        return False
    topic = (rule.topic | rule.phrasing.title) - rule.unit - {rule.phrasing.verb}
    shared = len(topic & (said.words if said.entry else said.context))
    return (
        shared
        + (has_unit or (isinstance(said.value, Dice) and not said.counted))
        + (said.role is rule.role and said.role in LIMITS)
        >= 2
    )


def _gives_grade(said: Said, rule: Said, has_unit: bool) -> bool:
    """ "A Daunting test, so you need 13" looks its number up in the table of difficulties."""
    ours = said.phrasing
    if len(rule.name) > 1 and rule.name <= said.words and rule.is_listed and rule.counted and rule.counted <= _TARGETS:
        return (
            said.role is rule.role is Role.THRESHOLD
            and said.counted <= _TARGETS
            and not (said.is_listed or said.entry or said.numbers)
        )
    if not (rule.is_grade and rule.name and rule.name <= ours.graded and ours.signed == rule.phrasing.signed):
        return False
    if said.is_listed or said.role not in (Role.PLAIN, Role.THRESHOLD, Role.COST, Role.LOSS):
        return False
    is_target = (
        said.frame is Frame.CITATION
        or ours.signed
        or (said.role is Role.THRESHOLD and not ours.verb and not said.when)
        or (bool(said.counted) and said.counted <= _TARGETS)
    )
    return (has_unit and not said.unit.isdisjoint(rule.unit)) or (
        is_target and said.counted <= _TARGETS and rule.counted <= _TARGETS
    )


_TESTS = (
    (Ground.SUBJECT, _names_owner),
    (Ground.TITLE, _shares_title),
    (Ground.WORDING, _shares_wording),
    (Ground.LIMIT, _shares_limit),
    (Ground.LIMIT, _shares_allowance),
    (Ground.MENTION, _mentions_entry),
)
# These have evidence of their own that the case is the same, whatever else the sentence says.
_LOOSER_TESTS = (
    (Ground.THRESHOLD, _shares_outcome),
    (Ground.RATE, _shares_rate),
    (Ground.GRADE, _gives_grade),
    (Ground.ROW, _quotes_row),
    (Ground.KNOWN, _takes_as_known),
)
