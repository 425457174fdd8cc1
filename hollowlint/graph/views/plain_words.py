"""What a fact says, in a writer's words, and which names it is about."""

from typing import NamedTuple

from hollowlint.model import statements
from hollowlint.model.bands import BandTable, TableRoll
from hollowlint.model.deviations import Alias, Rename, RetiredWording, Retirement
from hollowlint.model.examples import Total
from hollowlint.model.facts import Fact, Origin
from hollowlint.model.formulas import DiceFigure, Equation, Odds
from hollowlint.model.statements import LISTED, Phrasing, Role, Voice
from hollowlint.model.value import Formula, Members, Named

_MOST_MEMBERS = 12
_VOICES = {Voice.EXCEPTS: "an exception", Voice.FORMER: "no longer"}
_ROLES = {Role.COST: "a cost", Role.START: "to start with", Role.MAXIMUM: "a maximum", Role.MINIMUM: "a minimum"}
_LINKS = {
    Role.COST: "costs",
    Role.GAIN: "is raised by",
    Role.LOSS: "is reduced by",
}


class Statement(NamedTuple):
    kind: str
    text: str
    about: tuple[str, ...] = ()  # names as written


def statement(fact: Fact) -> Statement | None:
    """None for a fact that only serves other facts, such as a mention or a chapter's extent."""
    return _of_names(fact) or _of_values(fact) or _of_lists(fact) or _of_sums(fact)


def _of_names(fact: Fact) -> Statement | None:
    match fact:
        case Rename():
            return Statement("rename", f"{fact.old} is now {fact.new}", (fact.old, fact.new))
        case Retirement():
            text = f"{fact.name} is retired{f' ({fact.scope})' if fact.scope else ''}{_optional('; use', fact.instead)}"
            return Statement("retirement", text, (fact.name,))
        case RetiredWording():
            return Statement("retirement", f"no longer a rule: {fact.text}")
        case Alias():
            return Statement("alias", f"{fact.short} stands for {fact.full}", (fact.short, fact.full))
    return None


def _of_values(fact: Fact) -> Statement | None:
    match fact:
        case statements.Statement(value=Named(), phrasing=Phrasing()):
            label = ", ".join(filter(None, (fact.owner_text, fact.measure_text)))
            return Statement("value", f"{label}: {fact.text}", (fact.owner_text,))
        case statements.Statement(phrasing=Phrasing()) if not fact.is_step:
            return Statement("value", _value(fact), (fact.owner_text, fact.measure_text))
        case statements.Statement(value=bool(), force=statements.Force.MODAL | statements.Force.ABSOLUTE):
            return Statement("permission" if fact.value else "limit", fact.text, (fact.owner_text,))
    return None


def labelled(said: statements.Statement) -> str:
    """A bare figure with its column or label: "Damage 5"."""
    is_bare = not said.text[-1].isalpha() and said.measure_text.casefold() not in said.text.casefold()
    return f"{said.measure_text} {said.text}" if is_bare and not said.measure_text.isdecimal() else said.text


def is_whole_cell(fact: Fact) -> bool:
    """Not a figure picked out of a cell's words."""
    if not (isinstance(fact, statements.Statement) and fact.phrasing and fact.phrasing.frame in LISTED):
        return False
    return fact.evidence.origin is Origin.TABLE and fact.span == fact.evidence.sentence


def _value(fact: statements.Statement) -> str:
    """ "Harpoon: 40 crowns (a cost)"."""
    owner = "" if fact.owner_text == fact.evidence.entry else fact.owner_text
    remarks = ", ".join(filter(None, (_ROLES.get(fact.attribute.role), _VOICES.get(fact.voice))))
    label, said = " ".join(fact.measure_text.split()), labelled(fact)
    is_unclear = said == fact.text or not label[:1].isalpha() or label[-1].isdecimal()
    if label and is_unclear and is_whole_cell(fact) and label.casefold() not in fact.text.casefold():
        # "Sling, Long range: 30 feet", or "Level 3, column 2: 4"
        owner, said = ", ".join(filter(None, [owner, "column " * (not label[0].isalpha()) + label])), fact.text
    owner = "" if owner == said else owner
    return f"{owner}: " * bool(owner) + said + f" ({remarks})" * bool(remarks)


def _of_lists(fact: Fact) -> Statement | None:
    match fact:
        case statements.Statement(value=Members() as value) if not fact.attribute.measure:
            return _of_a_set(fact.owner_text, value)
        case BandTable():
            dice = " or ".join(map(str, fact.dice))
            rows = f"{len(fact.bands)} rows, from {fact.bands[0].text} to {fact.bands[-1].text}"
            return Statement("table", f"{rows}{_optional(', on', dice)}", fact.names)
        case TableRoll():
            return Statement("table", f"roll {fact.dice} on {fact.name or 'the table beside it'}", (fact.name,))
    return None


def _of_a_set(name: str, value: Members) -> Statement | None:
    names = tuple(member.name for member in value.members)
    if not names:
        return Statement("count", f"{value.size} {name}", (name,))
    if value.is_labelled:
        return None
    if value.apart:
        return Statement("track", f"{' to '.join(names)} in steps: {value.apart}", names)
    if len(names) == 1:
        place = "last" if value.places[0] < 0 else f"number {value.places[0]}"
        return Statement("track", f"{names[0]} is {name} {place}", names)
    if not (name or value.are_names):
        return None
    members = (" → " if value.ordered else ", ").join(names[:_MOST_MEMBERS])
    if len(names) > _MOST_MEMBERS:
        members += f" and {len(names) - _MOST_MEMBERS} more"
    text = f"{name}{'' if value.closed else ', among others'}: {members}" if name else members
    return Statement("track" if value.ordered else "list", text, (name, *names))


def _of_sums(fact: Fact) -> Statement | None:
    match fact:
        case statements.Statement(value=Formula() as formula):
            return Statement("formula", _formula(fact), (fact.owner_text, *(each.text for each in formula.inputs)))
        case Equation():
            return Statement("sum", f"{fact.working} is given as {fact.stated:g}")
        case DiceFigure():
            return Statement("sum", f"the {fact.measure} of {fact.dice} is given as {fact.stated:g}")
        case Odds():
            return Statement("odds", f"{fact.event} is given as {fact.text}")
        case Total():
            return Statement("example", f"{', '.join(term.text for term in fact.terms)}: {fact.figure.text}")
    return None


def _formula(fact: statements.Statement) -> str:
    when = f" ({fact.condition_text})" if fact.condition_text else ""
    link = _LINKS.get(fact.attribute.role, "=")
    return f"{fact.owner_text} {link} {fact.text}{when}"


def _optional(label: str, words: str) -> str:
    return f"{label} {words}" if words else ""
