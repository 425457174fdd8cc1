"""Whose value a figure is, and how its sentence ties the two."""

from collections.abc import Iterator
from typing import NamedTuple

from hollowlint.clauses.parser import parse
from hollowlint.language.play import RANKS
from hollowlint.model.clauses import Argument, Clause, Link
from hollowlint.model.document import BlockKind
from hollowlint.model.sections import Section
from hollowlint.model.sentence import Sentence
from hollowlint.model.statements import (
    LIMITS,
    NO_STEMS,
    Frame,
    Role,
    Stems,
)
from hollowlint.model.tokens import Dice
from hollowlint.model.value import Number, Scale
from hollowlint.statements.amounts import cues
from hollowlint.statements.amounts.figures import Figure
from hollowlint.statements.amounts.measures import (
    Measure,
    label_measure,
    stems_between,
)
from hollowlint.statements.amounts.narrowing import is_per
from hollowlint.statements.amounts.owners import Owner, cases_of, named_owner
from hollowlint.statements.reading import Reading


class Tie(NamedTuple):
    """A figure's owner, and how the sentence ties them."""

    owner: Owner
    measure: Measure
    frame: Frame = Frame.CLAUSE
    named_by: tuple[Argument, ...] = ()  # the arguments that name the owner, and so are no conditions
    subject: Stems = NO_STEMS


class Ties:
    def __init__(self, reading: Reading, sentence: Sentence, section: Section, about: Owner) -> None:
        self._sentence, self._section, self._about = sentence, section, about
        self._symbols, self._is_table = reading.symbols, reading.is_table

    def named(self, argument: Argument) -> Owner | None:
        return named_owner(self._sentence, argument, self._section, self._symbols)

    def priced(self, figure: Figure, measure: Measure, clause: Clause) -> Tie | None:
        """An entry's worked price: "(Rank 1 oath → Vigor priced as Rank 2 = 8 Marks)"."""
        earlier = [each for each in clause.arguments if each.end <= figure.argument.start]
        owner = self.named(earlier[-1]) if earlier and cues.VERB_ROLES.get(figure.argument.act) is Role.COST else None
        if not (owner and figure.amount.unit):
            return None
        case = NO_STEMS.union(*(cases_of(each.noun) for each in earlier))
        return Tie(owner._replace(case=case), Measure(measure.id), named_by=clause.arguments, subject=owner.name)

    def cited(self, figure: Figure, measure: Measure, clause: Clause, host: Argument) -> Tie | None:
        """ "A Pike (damage 5)" repeats what the Pike's own entry says."""
        owner = self.named(host._replace(act=""))
        if self._is_table and figure.label and figure.label.marked and not (host.noun and host.noun.marked):
            owner = self.named(figure.argument._replace(act=""))
            measure = Measure() if measure.stems <= self._stems(*figure.label.name) else measure
        if host.amount and measure.id and figure.label and figure.argument.is_bare and self._section.is_field:
            return Tie(self._about, measure, Frame.FIELD, clause.arguments, self._about.name)  # "Peril 3 (Bounty 60)"
        is_frequency = isinstance(figure.value, Number) and figure.value.scale is Scale.TIMES
        if self._is_table and self._sentence.key(clause.end, clause.end + 1) == "if":
            # "(1 Scar if it fails)" cites nothing, but goes on with the named case before it.
            earlier = (each for each in parse(self._sentence).clauses if each.start < clause.start)
            legends = [legend for each in earlier if (legend := self.legend(each))]
            return self._of_legend(legends[-1], measure, clause) if legends else None
        if host.amount and host.noun and figure.label and figure.label.marked and len(clause.arguments) > 1:
            named = self.named(figure.argument._replace(act=""))  # "Edge 5 (Honed 4, Blunt 6)"
            stat = label_measure(host.noun.key, self._symbols)
            return Tie(named, stat, Frame.CITATION, clause.arguments, named.name) if named else None
        if (
            host.amount
            and figure.amount.unit
            and measure.qualifiers
            and host.amount.unit
            and host.amount.unit.key == measure.id
        ):
            return Tie(
                self._about, measure, Frame.FIELD, clause.arguments, self._about.name
            )  # "4 (6 Marks out-of-guild)"
        if host.amount or not owner or not (figure.argument.is_bare or is_frequency):
            return None
        if (
            len(after := [each for each in clause.after if is_per(each)]) == 1
            and after[0].noun
            and after[0].noun.marked
        ):
            owner = self.named(after[0]) or owner
        if host.noun and host.noun.start <= 1 and self._stems(0, host.noun.end) == self._about.name:
            return Tie(self._about, measure, Frame.FIELD, subject=self._about.name)
        if self._sentence.block.kind is BlockKind.HEADING and self._sentence.tokens[host.start].norm == ",":
            return None  # "Boots, Fine (5 gold)" prices no other fine thing
        return Tie(owner, measure, Frame.CITATION, subject=owner.name)

    def stated(self, figure: Figure, measure: Measure, clause: Clause, role: Role) -> Tie:
        about = self._about
        if self._defines_label(figure, clause) and (owner := self.named(figure.argument._replace(act=""))):
            return Tie(owner, Measure(), Frame.FIELD, clause.arguments, owner.name)
        label = figure.label
        if legend := self.legend(clause):
            return self._of_legend(legend, measure, clause)
        if (
            not clause.verb
            and label
            and label.head == "cost"
            and " " in label.key
            and figure.amount.unit
            and not self._sentence.lead
        ):
            # "Charms cost 5 coins" may have been parsed as a label.
            name = self._stems(label.start, label.end)
            owner = Owner(
                self._symbols.id_for(label.key.removesuffix(" cost")),
                self._sentence.text(label.name[0], label.name[1] - 1),
                name,
            )
            return Tie(owner, measure._replace(qualifiers=()), subject=name)
        if not clause.verb and figure.argument.is_bare and not self._is_table:
            is_stat = all(each.amount or each.bracket for each in clause.arguments)
            if is_stat and (measure.id or self._sentence.lead):
                which = (
                    self._stems(each.start, each.end)
                    for each in figure.argument.bracket
                    if len(each.after) == 1 and not each.after[0].amount
                )
                return Tie(
                    about,
                    measure,
                    Frame.FIELD,
                    clause.arguments,
                    about.name if measure.id else about.name.union(*which),
                )
        for argument in self._topics(figure, clause, role):
            if owner := self.named(argument._replace(amount=None, act="")):
                counted = Measure() if argument in figure.arguments else measure
                return Tie(owner, counted, named_by=(argument,), subject=owner.name)
        subject = clause.subjects[-1] if clause.subjects and clause.subjects[-1] not in figure.arguments else None
        if subject and subject.noun and subject.noun.is_pronoun and subject.noun.determiner in ("it", "its"):
            subject = self._antecedent(clause) or subject
        named = self.named(subject._replace(act="") if clause.link is Link.RELATIVE else subject) if subject else None
        if self._is_table and subject and _is_the_game(subject, clause):
            return Tie(
                about, measure, named_by=(subject,), subject=named.name if named and role in LIMITS else NO_STEMS
            )
        if named and subject and subject.noun and (stat := label_measure(subject.noun.key, self._symbols)).role:
            # "The maximum Luck is 5" is about Luck.
            owner = named._replace(id=stat.id) if stat.id else about
            return Tie(owner, measure if measure.id else stat, named_by=(subject,), subject=stat.stems)
        if named and subject and role in LIMITS and measure.id in ("", named.id) and len(clause.after) == 1:
            return Tie(named, Measure(named.id.rpartition("/")[2]), named_by=(subject,), subject=named.name)
        name = named.name if named else self._anybody(subject)
        if role in LIMITS and measure.id and not (named and named.is_defined):
            stat = Measure(measure.id)
            return Tie(Owner(stat.id, stat.id, stat.stems), measure, named_by=clause.subjects, subject=name)
        verb = clause.verb.stem if clause.verb else ""
        is_standing = role in (Role.COST, Role.SPAN) or measure.id == cues.HARM or self._is_table
        if named and verb not in cues.EVENTS and (named.is_defined or is_standing):
            return Tie(named, measure, named_by=clause.subjects[-1:], subject=name)
        case = named.case if named else NO_STEMS
        return Tie(about._replace(case=about.case | case), measure, named_by=clause.subjects[-1:], subject=name)

    def band(self, figure: Figure) -> Owner | None:
        """The name that an entry gives to a range of results: "91–100 (Slain)"."""
        value, bracket = figure.value, figure.argument.bracket
        if not (self._is_table and isinstance(value, Number) and value.low < value.high and not figure.amount.unit):
            return None
        parts = [part for each in bracket for part in each.arguments]
        is_name = len(parts) == 1 and self._sentence.tokens[parts[0].start].text.istitle() and not parts[0].amount
        if not is_name:
            return None
        start, end = parts[0].start, parts[0].end
        return Owner(
            self._symbols.id_for(self._sentence.key(start, end)),
            self._sentence.text(start, end),
            self._stems(start, end),
        )

    def legend(self, clause: Clause) -> Argument | None:
        """The case that heads a run of values in an entry: "Rank 2 (Grave) = 4 Shock, 1 Scar"."""
        if self._is_table and clause.subjects:  # "Rank 2 (Grave) costs 4 Shock"
            case = clause.subjects[-1]
            is_bare_case = case.noun and case.noun.cases and case.noun.key in RANKS | {""}
            return case if is_bare_case and case.bracket else None
        if clause.verb or not self._is_table or len(clause.after) < 2:
            return None
        first, second = clause.after[:2]
        return first if cases_of(first.noun) and first.bracket and second.joint == "=" else None

    def _of_legend(self, legend: Argument, measure: Measure, clause: Clause) -> Tie:
        start, end = legend.bracket[0].start, legend.bracket[-1].end
        name, key = self._stems(start, end), self._symbols.id_for(self._sentence.key(start, end))
        owner = Owner(
            key, self._sentence.text(start, end), name, cases_of(legend.noun) if clause.start > legend.end else NO_STEMS
        )
        return Tie(owner, measure, Frame.FIELD, clause.arguments, name)

    def _antecedent(self, clause: Clause) -> Argument | None:
        """What "it" stands for, where the sentence has named just one thing before."""
        earlier = (each for each in parse(self._sentence).clauses if each.end <= clause.start)
        names = [part for each in earlier for part in each.arguments if part.noun and part.noun.marked]
        return names[0]._replace(act="", amount=None) if len(names) == 1 else None

    def _anybody(self, subject: Argument | None) -> Stems:
        """What a subject that is no owner still says: the "hungry" of "hungry characters"."""
        noun = subject.noun if subject else None
        return self._stems(*noun.name) | cases_of(noun) if noun and noun.head in cues.ANYBODY else NO_STEMS

    def _defines_label(self, figure: Figure, clause: Clause) -> bool:
        """ "The targets are Calm 8 and Wild 16" names its things. A stat line only uses the names of stats."""
        label = figure.label
        announced = clause.verb.stem == "be" if clause.verb else self._is_table
        is_name = label is not None and label.marked and not label_measure(label.key, self._symbols).role
        is_one_of_several = all(each.noun and each.amount and each.is_bare for each in clause.after[:2])
        is_one_of_several &= len(clause.after) > 1
        is_general = not self._section.record or any(
            each.noun and each.noun.determiner == "the" for each in clause.subjects
        )
        return announced and is_name and is_one_of_several and is_general and not figure.amount.unit

    def _topics(self, figure: Figure, clause: Clause, role: Role) -> Iterator[Argument]:
        """Arguments that own the value in the subject's place: what is rolled for, bought, or tried twice a day."""
        value = figure.amount.value
        if isinstance(value, Dice):
            yield from (each for each in clause.settings if each.preposition == "for" and not each.amount)
        elif value.scale is Scale.TIMES and figure.label and clause.verb and clause.verb.stem != "be":
            yield figure.argument
        elif role is Role.COST and figure.amount.unit and clause.verb and clause.verb.stem in cues.EVENTS:
            others = [each for each in clause.after if each not in figure.arguments]
            yield from (each for each in others if len(others) == 1 and each.preposition in ("", "for"))
        elif role is Role.LOSS and figure.amount.unit and clause.verb and clause.verb.modal == "can":
            yield from (each for each in clause.after if each.act and not each.amount)  # "suffer 2 to take a second…"

    def _stems(self, start: int, end: int) -> Stems:
        return stems_between(self._sentence, start, end, self._symbols)


def _is_the_game(subject: Argument, clause: Clause) -> bool:
    """In a deviation table, what "uses" or "defines" a rule is the game, and the rule is the entry's."""
    is_name = subject.noun is not None and subject.noun.marked
    return is_name and clause.verb is not None and clause.verb.stem in cues.ADOPTING and not clause.verb.passive
