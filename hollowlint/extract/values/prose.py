"""Quantities from sentences and stat lines."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hollowlint.extract.values import cues
from hollowlint.extract.values.amounts import Amount, amounts_in, noun_tags, restated
from hollowlint.extract.values.clause import Clause, clauses
from hollowlint.extract.values.ladders import as_one_amount, ladders_in, steps_of
from hollowlint.extract.values.roles import role_of, voice_of
from hollowlint.extract.values.stems import Stems, stems_of, unit_of
from hollowlint.language.words import DETERMINERS, stem, words
from hollowlint.model.facts import Origin
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.model.values import Form, Quantity, Role, Value, Voice
from hollowlint.vocabulary.leads import name_in

_LINKS = words("of is : = (")
_OPERATORS = words("+ - × x * ÷ plus minus times")
_MOST_AMOUNTS = 30


def sentence_quantities(
    sentence: Sentence, current_names: Mapping[str, str], catalogued: str = ""
) -> Iterator[Quantity]:
    stems = Stems(sentence, current_names)
    tags = noun_tags(stems)
    amounts = [amount for amount in amounts_in(sentence, stems, tags) if not _is_pronoun(amount, stems)]
    if len(amounts) > _MOST_AMOUNTS:
        return
    ladders = ladders_in(sentence, tags)
    amounts = as_one_amount(amounts, ladders)
    amounts = [a for a in amounts if a.core.name != "change" or sentence.origin is Origin.DEVIATION]
    conditions = _conditions(stems, amounts)
    amounts = [amount for amount in amounts if amount.core.start not in conditions or len(amounts) == 1]
    for amount in amounts:
        amount.label = _label(amount, stems)
        following = sentence.tokens[amount.phrase.end : amount.phrase.end + 1]
        if amount.label and (sentence.text(*amount.label).isupper() or (following and following[0].text[-1].isdigit())):
            # "DC 15 Strength" counts no Strength, and "Hull 4 Crew 2" no Crew.
            amount.unit, amount.phrase = frozenset(), amount.core
    everything = stems.telling(0, len(sentence.tokens)) | frozenset(conditions.values())
    lead = stems_of(name_in(sentence.lead)) - cues.EXAMPLES
    if sentence.tokens[0].start and sentence.block.text[len(sentence.lead) :][:3].lstrip(" ")[:1].islower():
        lead = frozenset()  # a bold subject belongs to its own sentence
    if amounts and amounts[0].label and sentence.text(*amounts[0].label) == sentence.lead and len(amounts) > 1:
        lead = frozenset()  # the first stat of a line is no owner of the rest
    previous: Quantity | None = None
    for amount, clause in zip(amounts, clauses(stems, amounts), strict=True):
        if (
            amount.bound == "roughly"
            or len(sentence.tokens) - amount.phrase.end + amount.phrase.start < 2
            and not amount.unit
            and not amount.label
            or _is_operand(amount, stems)
        ):
            continue
        labelled = amount.label is not None and not amount.unit
        unit, unit_text = amount.unit, amount.unit_text
        if amount.label and labelled:
            unit, unit_text = stems.of(*amount.label), sentence.text(*amount.label)
        elif (
            not unit
            and previous
            and (clause.verb is None or not stems.telling(*clause.subject))
            and previous.value.form is amount.value.form
        ):
            unit, unit_text = previous.unit, previous.attribute  # "costs one coin, or two if rare"
        ignored = unit | cues.CEILINGS | cues.FLOORS | cues.DEFAULTS | cues.EXAMPLES
        near = stems.telling(clause.start, amount.phrase.start) | stems.telling(amount.phrase.end, clause.end)
        near |= {word for at, word in conditions.items() if clause.start <= at < clause.end and at != amount.core.start}
        subject = stems.telling(*clause.subject) - ignored
        role = role_of(amount, clause, stems)
        edge = amount.label[0] if amount.label else amount.phrase.start
        phrases = (*stems.phrases(clause.start, edge), *stems.phrases(amount.phrase.end, clause.end))
        if clause.gloss_of:
            near |= stems.telling(*clause.gloss_of)
            phrases = (*phrases, *stems.phrases(*clause.gloss_of))
        if clause.bracketed:
            phrases = tuple(stems.phrases(*clause.subject))
        if previous and not role and previous.role in cues.CARRIED_ROLES and not clause.bracketed:
            role = previous.role
        follows = previous and sentence.tokens[clause.start].norm in ("so", "making", "giving")
        if follows or _is_for_several(sentence, amounts[0], amount, clause):
            role = Role.TOTAL
        if previous and not subject:
            subject, phrases = previous.subject, (*phrases, *(p for p in previous.phrases if previous.subject & set(p)))
        previous = Quantity(
            sentence.evidence(amount.core.start, amount.core.end),
            sentence.lead or (sentence.headings[-1] if sentence.headings else ""),
            unit_text,
            sentence.text(amount.core.start, amount.phrase.end),
            amount.value,
            role or Role.PLAIN,
            voice_of(amount, sentence, max(clause.start, amount.phrase.start - 5)),
            unit_of(unit - cues.STARTING),
            amount.rate,
            subject,
            lead - unit,
            (near | subject) - ignored,
            everything - near - ignored,
            stems.names(clause.start, clause.end) - ignored,
            phrases,
            labelled,
            amount.extra,
            clause.bracketed or bool(previous and previous.bracketed and subject is previous.subject),
            catalogued,
        )
        if amount.core.name == "ladder":
            yield from steps_of(previous, amount.core, ladders)
        else:
            yield from _change(previous, amount) or _ends_of_scale(previous, amount) or [previous]


def _is_for_several(sentence: Sentence, first: Amount, amount: Amount, clause: Clause) -> bool:
    """In "two spells cost 4 inches" and "a pair of lasers weighs 4 tons", the value is a total."""
    before = {token.norm for token in sentence.tokens[: amount.phrase.start]}
    after = {token.norm for token in sentence.tokens[amount.phrase.end : clause.end]}
    counted = (
        first is not amount
        and first.value.low > 1
        and first.core.name == "number"
        and first.core.text.isalpha()
        and first.phrase.start < 3
        and first.value.form is Form.NUMBER
    )
    return (counted or not before.isdisjoint(cues.SEVERAL)) and not amount.rate and after.isdisjoint(("each", "apiece"))


def _change(quantity: Quantity, amount: Amount) -> list[Quantity]:
    """In the deviation table, "drops from 8 to 7" gives a former value and the current one."""
    core = amount.core
    if core.name != "change" or core.sentence.origin is not Origin.DEVIATION:
        return []
    old, new = (token for token in core.tokens if token.number is not None or token.dice)
    role = quantity.role if quantity.role in (Role.MAXIMUM, Role.MINIMUM, Role.START) else Role.PLAIN
    return [
        replace(
            quantity,
            role=role,
            voice=voice,
            text=f"{token.text} {amount.unit_text}".strip(),
            value=restated(quantity.value, token),
        )
        for token, voice in ((old, Voice.FORMER), (new, Voice.STATES))
    ]


def _ends_of_scale(quantity: Quantity, amount: Amount) -> list[Quantity]:
    """A track that "runs from 0 to 6" has a minimum and a maximum."""
    before = {token.key for token in amount.phrase.sentence.tokens[max(amount.core.start - 4, 0) : amount.core.start]}
    if amount.core.name != "range" or quantity.role is Role.LOSS or not before & cues.SCALES:
        return []
    form, low, high, _ = amount.value
    ends = ((Role.MINIMUM, abs(low)), (Role.MAXIMUM, abs(high)))
    return [replace(quantity, role=role, value=Value(form, end, end)) for role, end in ends]


def _is_pronoun(amount: Amount, stems: Stems) -> bool:
    """In "a simple one", "no one" and "one of them", the word counts nothing."""
    tokens, at = stems.tokens, amount.core.start
    if (
        at + 1 < len(tokens)
        and (
            (tokens[at + 1].kind is TokenKind.ORDINAL and not stems.is_noun(at + 2))
            or tokens[at + 1].key in cues.FRACTIONS
        )
        and tokens[at].text.isalpha()
    ):
        return True
    if at + 1 < len(tokens) and tokens[at + 1].norm == "of" and tokens[at].text.isalpha():
        return True
    if any(token.norm == "sided" for token in tokens[at + 1 : at + 3]):
        return True
    if tokens[at].norm != "one" or amount.core.end > at + 1:
        return False
    if (at and tokens[at - 1].norm in DETERMINERS) or (at + 1 < len(tokens) and tokens[at + 1].norm == "for"):
        return True
    verb_follows = at + 1 < len(tokens) and stem(tokens[at + 1].key) in cues.VERB_ROLES and at + 1 not in stems.marked
    return verb_follows or (at > 1 and tokens[at - 2].norm in ("a", "an", "the") and not amount.unit)


def _is_operand(amount: Amount, stems: Stems) -> bool:
    """Part of a formula or a sum, which the arithmetic checks read."""
    tokens, start, end = stems.tokens, amount.phrase.start, amount.phrase.end
    if start > 1 and tokens[start - 1].norm in _OPERATORS:
        return True
    if amount.value.form is Form.DICE:
        return False
    if (plus := amount.phrase.first("PLUS")) and tokens[plus.start].start > tokens[plus.start - 1].end:
        return True
    if (start and tokens[start - 1].norm == "/") or (
        end + 1 < len(tokens) and tokens[end].norm == "/" and tokens[end + 1].number
    ):
        return True
    return end < len(tokens) and tokens[end].norm in _OPERATORS


def _conditions(stems: Stems, amounts: list[Amount]) -> dict[int, str]:
    """Which case a value is for, as "Tier 2" and "second circle" say, keyed by the number's place."""
    found = {}
    tokens = stems.tokens
    for amount in amounts:
        at = amount.core.start
        if at and tokens[at - 1].key in cues.RANKS and tokens[at].kind is TokenKind.NUMBER:
            found[at] = f"{tokens[at - 1].key}#{tokens[at].number:g}"
    for at, token in enumerate(tokens[:-1]):
        if token.key in cues.RANKS and any(word.norm in ("each", "every") for word in tokens[max(at - 2, 0) : at]):
            found[at] = f"{token.key}#any"
        if token.kind is TokenKind.ORDINAL and not token.hyphenated and at and tokens[at - 1].number is None:
            if at + 1 in stems.term_at or tokens[at + 1].key in cues.RANKS:
                found[at] = f"{tokens[at + 1].key}#{token.number:g}"
            elif tokens[at - 1].norm in ("the", "a", "your") and tokens[at + 1].norm != "of":
                found[at] = f"#{token.number:g}"
    return found


def _label(amount: Amount, stems: Stems) -> tuple[int, int] | None:
    """The term that a value follows as a stat: "Guard 13", "Crit rating of 4", "Hard (16)"."""
    index = amount.phrase.start - 1
    if index > 0 and stems.tokens[index].norm in _LINKS:
        index -= 1
    end = index + 1
    if index > 0 and index not in stems.term_at and stem(stems.tokens[index].key) in cues.MEASURES:
        index -= 1
    if index not in stems.term_at or (index not in stems.marked and stem(stems.tokens[index].key) in cues.VERB_ROLES):
        return None
    return stems.term_at[index][0], end
