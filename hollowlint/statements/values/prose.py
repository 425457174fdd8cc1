"""Quantities from sentences and stat lines."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hollowlint.language.words import DETERMINERS, PREPOSITIONS
from hollowlint.model.sentence import Sentence
from hollowlint.model.values import Quantity, Role, Words
from hollowlint.sections.leads import name_in
from hollowlint.statements.values import cues
from hollowlint.statements.values.amounts import Amount, amounts_in, noun_tags
from hollowlint.statements.values.clause import Clause, clauses
from hollowlint.statements.values.ladders import as_one_amount, ladders_in, steps_of
from hollowlint.statements.values.ranges import before_and_after, ends_of_scale
from hollowlint.statements.values.roles import is_derived, role_of, voice_of
from hollowlint.statements.values.selection import attach_label, conditions_in, is_idiom, states_value
from hollowlint.statements.values.stems import Stems, case_word, shared, stems_of, unit_of

_LONGEST_SENTENCE = 250  # tokens; anything longer is data
_LONGEST_NAME = 4
_CUE_WORDS = cues.CEILINGS | cues.FLOORS | cues.DEFAULTS | cues.EXAMPLES


def sentence_quantities(
    sentence: Sentence, current_names: Mapping[str, str], catalogued: str = "", earlier: Quantity | None = None
) -> Iterator[Quantity]:
    """`earlier` is the last value of the sentence before, whose unit a limit may leave unsaid."""
    if len(sentence.tokens) > _LONGEST_SENTENCE:
        return
    stems = Stems(sentence, current_names)
    tags = noun_tags(stems)
    amounts = [amount for amount in amounts_in(sentence, stems, tags) if not is_idiom(amount, stems)]
    if not amounts:
        return
    ladders = ladders_in(sentence, tags)
    amounts = as_one_amount(amounts, ladders)
    conditions = conditions_in(stems)
    amounts = [
        amount for amount in amounts if amount.core.start not in conditions or (len(amounts) == 1 and not amount.unit)
    ]
    for amount in amounts:
        attach_label(amount, stems)
    builder = _Builder(sentence, stems, amounts, conditions, catalogued)
    for amount, clause in zip(amounts, clauses(stems, amounts), strict=True):
        if not states_value(amount, stems):
            continue
        quantity = builder.next(amount, clause)
        if earlier and quantity.role is Role.MAXIMUM and not quantity.unit | quantity.subject:
            quantity = replace(quantity, unit=earlier.unit, attribute=earlier.attribute)
        match amount.core.name:
            case "ladder":
                yield from steps_of(quantity, amount.core, ladders)
            case "change":
                yield from before_and_after(quantity, amount)
            case "range":
                yield from ends_of_scale(quantity, amount)
            case _:
                yield quantity


class _Builder:
    """Goes through a sentence in order, since a clause may leave its unit, verb or subject to the one before."""

    def __init__(
        self, sentence: Sentence, stems: Stems, amounts: list[Amount], conditions: dict[int, str], catalogued: str
    ) -> None:
        self._sentence, self._stems, self._amounts = sentence, stems, amounts
        self._conditions, self._catalogued = conditions, catalogued
        self._everything = stems.telling(0, len(sentence.tokens)).union(conditions.values())
        self._title = _title(sentence, amounts)
        self._previous: Quantity | None = None

    def next(self, amount: Amount, clause: Clause) -> Quantity:
        sentence, stems, previous = self._sentence, self._stems, self._previous
        unit, attribute = self._unit(amount, clause)
        ignored = unit | _CUE_WORDS
        near = self._near(amount, clause)
        subject = stems.telling(*clause.subject) - ignored
        phrases = self._phrases(amount, clause)
        bracketed = clause.bracketed
        role = self._role(amount, clause)
        if role is Role.MAXIMUM and not cues.AT_FIRST.isdisjoint(stems.words(clause.start, clause.end)):
            near |= {case_word("start", 0)}  # a cap on new characters is not the cap for life
        if previous and not subject and "they" not in stems.words(*clause.subject):
            subject, bracketed = previous.subject, bracketed or previous.bracketed
            phrases += [phrase for phrase in previous.phrases if not subject.isdisjoint(phrase)]
        self._previous = Quantity(
            evidence=sentence.evidence(amount.core.start, amount.core.end),
            owner=sentence.lead or (sentence.headings[-1] if sentence.headings else ""),
            attribute=attribute,
            text=sentence.text(amount.core.start, amount.phrase.end),
            value=amount.value,
            role=role,
            voice=voice_of(amount, clause.start),
            unit=unit_of(unit - cues.STARTING),
            rate=amount.rate or self._each(clause, role),
            subject=shared(subject),
            title=shared(self._title - unit),
            near=shared((near | subject) - ignored),
            around=shared(self._everything - near - ignored),
            names=shared(stems.names(clause.start, clause.end) - ignored),
            phrases=tuple(phrases),
            labelled=amount.label is not None and not amount.unit,
            extra=amount.extra,
            bracketed=bracketed,
            named=previous.named if previous and subject is previous.subject else self._named(clause),
            catalogued=self._catalogued,
        )
        return self._previous

    def _unit(self, amount: Amount, clause: Clause) -> tuple[Words, str]:
        end = amount.phrase.end
        if (
            amount.bound in ("most", "only")
            and self._stems.word(end) in ("may", "can")
            and self._stems.is_noun(end + 1)
        ):
            # "Up to two friends may help" and "only one ally can assist" both count helpers.
            verb = self._stems.word(end + 1)
            return frozenset({f"who {cues.SYNONYMS.get(verb, verb)}"}), amount.unit_text
        if amount.unit:
            return amount.unit, amount.unit_text
        if amount.label:
            return self._stems.of(*amount.label), self._sentence.text(*amount.label)
        previous = self._previous
        stems = self._stems
        same_verb = previous and clause.verb is not None and stems.word(clause.verb) in stems.words(0, clause.start)
        short = (
            clause.verb is None
            and amount.phrase.start - clause.start < 4
            and stems.word(amount.phrase.start - 1) not in PREPOSITIONS
        )
        continues = same_verb or short or stems.telling(clause.start, amount.phrase.start) <= _CUE_WORDS
        if previous and continues and amount.core.name != "range" and previous.value.form is amount.value.form:
            return previous.unit, previous.attribute  # "costs one coin, or two if rare"
        return amount.unit, amount.unit_text

    def _named(self, clause: Clause) -> str:
        start, end = clause.subject
        start += self._stems.word(start) in DETERMINERS
        is_name = 0 < end - start <= _LONGEST_NAME and all(
            self._stems.is_noun(at) or self._stems.tokens[at + 1].hyphenated for at in range(start, end)
        )
        return self._sentence.text(start, end) if is_name and (clause.bracketed or end == clause.verb) else ""

    def _each(self, clause: Clause, role: Role) -> str:
        """ "Each scar adds 2" gives a rate, as "+2 per scar" does."""
        start, end = clause.subject
        each = self._stems.word(start) in ("each", "every") and role in (Role.GAIN, Role.LOSS)
        return self._stems.tokens[end - 1].key if each and end - 1 in self._stems.marked else ""

    def _near(self, amount: Amount, clause: Clause) -> Words:
        telling = self._stems.telling
        cases = (
            case
            for at, case in self._conditions.items()
            if clause.start <= at < (amount.core.start if case[0] == "#" else clause.end) and at != amount.core.start
        )
        glossed = telling(*clause.gloss_of) if clause.gloss_of else ()
        return telling(clause.start, amount.phrase.start).union(telling(amount.phrase.end, clause.end), cases, glossed)

    def _phrases(self, amount: Amount, clause: Clause) -> list[tuple[str, ...]]:
        phrases = self._stems.phrases
        if clause.bracketed:
            return phrases(*clause.subject)
        edge = amount.label[0] if amount.label else amount.phrase.start
        glossed = phrases(*clause.gloss_of) if clause.gloss_of else []
        return phrases(clause.start, edge) + phrases(amount.phrase.end, clause.end) + glossed

    def _role(self, amount: Amount, clause: Clause) -> Role:
        if is_derived(amount, self._amounts[0], clause, self._stems):
            return Role.TOTAL
        carried = self._previous.role if self._previous and not clause.bracketed else None
        return (
            role_of(amount, clause, self._stems) or (carried if carried in cues.CARRIED_ROLES else None) or Role.PLAIN
        )


def _title(sentence: Sentence, amounts: list[Amount]) -> Words:
    """The lead that owns the sentence's values, if it is a title and not a bold subject or the first stat of a line."""
    runs_on = sentence.block.text[len(sentence.lead) :][:3].lstrip(" ")[:1].islower()
    first_stat = len(amounts) > 1 and amounts[0].label and sentence.text(*amounts[0].label) == sentence.lead
    if first_stat or (runs_on and sentence.tokens[0].start):
        return frozenset()
    return stems_of(name_in(sentence.lead)) - cues.EXAMPLES
