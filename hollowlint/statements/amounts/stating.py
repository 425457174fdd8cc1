"""A figure and its owner as a statement, with the words by which linking knows it."""

from dataclasses import replace

from hollowlint.language.meanings import meaning
from hollowlint.model.clauses import Bound, Clause
from hollowlint.model.facts import Stance
from hollowlint.model.sections import Section
from hollowlint.model.sentence import Sentence
from hollowlint.model.statements import (
    EVERY_CASE,
    HOW_MANY,
    LIMITS,
    NO_STEMS,
    Attribute,
    Frame,
    Narrowing,
    Phrasing,
    Role,
    Statement,
    Voice,
)
from hollowlint.model.value import Number
from hollowlint.statements.amounts import cues
from hollowlint.statements.amounts.figures import Figure
from hollowlint.statements.amounts.measures import (
    conditions,
    stems_between,
    telling,
)
from hollowlint.statements.amounts.narrowing import RANK_STEMS, Narrower, is_per, supposes
from hollowlint.statements.amounts.owners import Owner, is_by_person, points_back, speaks_of_all
from hollowlint.statements.amounts.roles import is_increase, voice_of
from hollowlint.statements.amounts.surroundings import Surroundings
from hollowlint.statements.amounts.ties import Tie
from hollowlint.statements.reading import Reading


class Stater:
    def __init__(self, reading: Reading, sentence: Sentence, section: Section, about: Owner) -> None:
        self._sentence, self._section, self._about = sentence, section, about
        self._symbols, self._is_table = reading.symbols, reading.is_table
        self._narrower = Narrower(sentence, reading.symbols)
        self._around = Surroundings(sentence, about.name, reading.symbols)
        earlier = reading.beside(sentence, -1) if reading.has_table and not reading.is_table else None
        self._earlier = Surroundings(earlier, NO_STEMS, reading.symbols) if earlier else None
        sharing = (each for each in reading.by_block[sentence.block_index] if not cues.SHARING.isdisjoint(each.words))
        self._shared_with = NO_STEMS.union(*(Surroundings(each, NO_STEMS, reading.symbols).names for each in sharing))

    def statement(self, figure: Figure, clause: Clause, role: Role, tie: Tie) -> Statement:
        sentence, amount, owner = self._sentence, figure.amount, tie.owner
        start, end = figure.steps[0].start, figure.steps[-1].end
        clause = _up_to_next(sentence, clause, figure)
        if figure.label and figure.label.cases and not figure.label.key:  # "the first costs 2, the second 3"
            owner = owner._replace(case=frozenset(word for word in owner.case if word[0] != "#"))
        narrowed = conditions(Narrowing.CASE, owner.case)
        narrowed |= self._narrower.conditions(clause, figure, tie.named_by, tie.frame is not Frame.CLAUSE)
        subject, counted = tie.subject | owner.case, tie.measure.stems | telling(tie.measure.qualifiers)
        subject -= RANK_STEMS if any(word[0] == "#" for word in subject) else NO_STEMS
        each = next((each for each in clause.settings if is_per(each)), None)
        is_by_step = self._is_table and len(figure.steps) > 1  # "5 more per rank (10/15/20)" gives whole prices
        per = amount.rate or (each.noun if each and not is_by_step else None)
        rate = stems_between(sentence, per.start, per.end, self._symbols) if per else NO_STEMS
        own = self._narrower.words(clause) | subject | {each.key for each in narrowed}
        if role is Role.THRESHOLD and not counted and supposes(sentence, clause):
            subject, counted = NO_STEMS, subject  # "when the noise reaches six"
        if role in LIMITS and not counted and tie.frame is Frame.FIELD:
            counted = subject  # "Starting Hope: 4"
        if role is Role.MAXIMUM and figure.argument in clause.subjects and clause.verb and clause.verb.modal:
            counted = telling([clause.verb.stem])  # "only one friend may help" limits the helping
        voice = voice_of(sentence, clause, figure, self._is_table)
        nouns = [each.noun for each in tie.named_by if each.noun]
        is_privilege = (amount.bound is Bound.ONLY and not self._about.name & subject) or any(
            noun.determiner == "your" for noun in nouns
        )
        if voice is Voice.STATES and tie.frame is Frame.CITATION:
            voice = Voice.REPEATS
        elif (
            voice is Voice.STATES
            and is_privilege
            and (self._section.record or _is_for_you(clause))
            and not self._is_table
        ):
            voice = Voice.EXCEPTS
        every = {EVERY_CASE} if any(map(speaks_of_all, clause.subjects)) else NO_STEMS
        unit, verb = amount.unit or figure.label, meaning(clause.verb.stem) if clause.verb and clause.verb.stem else ""
        verb *= clause.verb is not None and clause.verb.stem not in cues.VERB_ROLES
        verb *= figure.argument not in clause.before or figure.argument in clause.subjects or not subject
        is_there = any(each.noun and each.noun.determiner == "there" for each in clause.subjects)
        if (
            role is Role.PLAIN
            and amount.unit
            and (is_there or figure.argument in clause.subjects)
            and amount.bound is not Bound.USUAL
        ):
            verb = HOW_MANY
        evidence = sentence.evidence(figure.steps[0].figure[0], figure.steps[-1].figure[1])
        is_spoken = not self._is_table and any(each.noun and each.noun.determiner == "i" for each in clause.subjects)
        # "Brawn 2 with a +1 club deals 3" sets nobody's Brawn.
        is_given = figure.argument in clause.subjects and figure.label and any(each.amount for each in clause.objects)
        story = ranked = NO_STEMS
        if role is Role.COST:
            ranked = self._around.ranked
            if self._earlier:
                story, ranked = self._earlier.context, ranked or self._earlier.ranked
        return Statement(
            evidence._replace(stance=Stance.EXAMPLE) if is_spoken or (is_given and self._is_table) else evidence,
            owner.id,
            Attribute(role, tie.measure.id, self._symbols.id_for(per.head) if per else ""),
            figure.value,
            sentence.text(figure.steps[0].figure[0], end),
            narrowed,
            voice,
            owner.text,
            sentence.text(*unit.name) if unit and tie.measure.id else "",
            implied=owner.id == self._about.id and self._about.name.isdisjoint(tie.subject),
            phrasing=Phrasing(
                tie.frame,
                rate if len(rate) > 1 and not (subject and tie.frame is Frame.CLAUSE) else subject,
                counted,
                own,
                own | every | self._around.context,
                self._about.name,
                self._around.part(start),
                self._around.neighbours(figure),
                self._around.names,
                verb if verb not in cues.VERB_ROLES and verb not in cues.FILLERS else "",
                sentence.tokens[amount.start].norm in cues.KNOWN,
                tie.frame is Frame.CLAUSE and any(map(points_back, nouns[:1])),
                amount.signed,
                amount.extra or is_increase(sentence, figure),
                self._around.graded,
                figure.argument.act or (clause.verb.stem if clause.verb else ""),
                shared_with=self._shared_with,
                by_person=is_by_person(sentence, clause),
                after_each=any(token.norm in ("each", "every") for token in sentence.tokens[clause.start : start]),
                story=story,
                ranked=ranked,
            ),
        )

    def ends(self, whole: Statement, clause: Clause, figure: Figure) -> list[Statement]:
        """ "Runs from 0 to 6" gives a floor and a cap. In the table, "drops from 8 to 7" gives a former value."""
        value, phrasing = whole.value, whole.phrasing
        if figure.argument.preposition != "from" or not isinstance(value, Number) or value.low == value.high:
            return []
        low, high = (
            replace(whole, value=Number.of(end, value.scale), text=f"{end:g}") for end in (value.low, value.high)
        )
        rises = self._sentence.tokens[figure.amount.figure[0]].number == value.low
        is_changed = bool(figure.argument.act or clause.objects) or not rises
        if (
            phrasing
            and (clause.verb.stem in cues.RANGING if clause.verb else not is_changed)
            and not (self._is_table and clause.objects)
        ):
            phrasing = phrasing._replace(unit=phrasing.unit or phrasing.subject)
            return [
                replace(end, attribute=whole.attribute._replace(role=role), phrasing=phrasing)
                for end, role in ((low, Role.MINIMUM), (high, Role.MAXIMUM))
            ]
        if clause.verb and clause.objects and not clause.verb.past and clause.verb.stem != "have":
            # "Raises a stat from 4 to 5" changes no rule, but shows how high the stat may go.
            top = replace(high, attribute=whole.attribute._replace(role=Role.MAXIMUM))
            return [] if not rises else [top] if self._is_table else [whole, as_faint(top)]
        if not self._is_table:
            return []
        was, now = (low, high) if rises else (high, low)
        plain = (
            whole.attribute._replace(role=Role.PLAIN)
            if whole.attribute.role in (Role.GAIN, Role.LOSS)
            else whole.attribute
        )
        return [replace(was, voice=Voice.FORMER, attribute=plain), replace(now, attribute=plain)]


def as_faint(statement: Statement) -> Statement:
    return replace(statement, phrasing=statement.phrasing and statement.phrasing._replace(is_faint=True))


def _up_to_next(sentence: Sentence, clause: Clause, figure: Figure) -> Clause:
    """In "costs 5 in the guild, and 8 outside it", the words after the 8 say nothing of the 5."""
    later = (each for each in clause.after if each.start >= figure.arguments[-1].end and each.amount)
    end = next((each.start for each in later if sentence.key(each.start, each.start + 2) == ", and"), clause.end)
    return clause._replace(after=tuple(each for each in clause.after if each.start < end))


def _is_for_you(clause: Clause) -> bool:
    """ "It costs you only 1" is a talent's promise, even outside a catalogue."""
    return any(each.noun and each.noun.determiner == "you" for each in clause.objects)
