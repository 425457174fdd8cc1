"""What a value is to its owner (a cost, a cap, a starting value), and how the sentence puts it forward."""

from math import isinf

from hollowlint.language.words import ARTICLES, NEGATIONS, stem
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.values import Form, Role, Voice
from hollowlint.statements.values import cues
from hollowlint.statements.values.amounts import GRAMMAR, Amount
from hollowlint.statements.values.clause import Clause
from hollowlint.statements.values.stems import Stems

_REACH = 6
_NEGATION_REACH = 14


def role_of(amount: Amount, clause: Clause, stems: Stems) -> Role | None:
    """None where the clause has no cue of its own, as in the second half of "has 8 Nerve and 6 Grit"."""
    if amount.value.form is Form.FREQUENCY:
        return Role.PLAIN
    first, last = amount.phrase.start, amount.phrase.end
    before = stems.words(max(clause.start, first - _REACH), first)
    after = stems.words(last, min(clause.end, last + 3))
    open_ended = isinf(amount.value.high - amount.value.low)
    if amount.value.form is not Form.DICE and (limit := _limit(amount, stems, before, after)):
        return limit
    if not cues.TOTALS.isdisjoint(before[-4:] + ([] if after[:1] == ["to"] else after)) or after[:2] == ["in", "all"]:
        return Role.THRESHOLD if open_ended else Role.TOTAL
    role = None if clause.verb is None else cues.VERB_ROLES[stem(stems.tokens[clause.verb].key)]
    default = role in (None, Role.PLAIN, Role.HOLDING) and not cues.DEFAULTS.isdisjoint(before)
    if role is Role.START or default or amount.unit & cues.STARTING or after[:2] == ["by", "default"]:
        return Role.START
    if amount.value.form not in (Form.NUMBER, Form.PERCENT):
        return role
    if before[-1:] == ["for"] and role in (None, Role.HOLDING, Role.GAIN) and amount.unit - cues.NOT_PRICES:
        return Role.COST
    if amount.label:
        triggered = stems.word(amount.label[0] - 1) in ("at", "on")
    else:
        triggered = [word for word in before[-3:] if word not in ("a", "an", "natural")][-1:] in (
            ["at"],
            ["on"],
            ["to"],
        )
    return (
        Role.THRESHOLD
        if (triggered and not amount.rate and amount.core.text[0].isalnum()) or open_ended or amount.bound == "above"
        else role
    )


def _limit(amount: Amount, stems: Stems, before: list[str], after: list[str]) -> Role | None:
    earlier = stems.words(max(amount.phrase.start - _NEGATION_REACH, 0), amount.phrase.start)
    # In "by 1 to a maximum of 4" the ceiling is the next value's.
    close = {stem(word.removesuffix("s")) for word in before + ([] if after[:1] == ["to"] else after[:2])}
    if not {"of", "out"}.intersection(before):
        close.discard("top")
    never_above = amount.bound == "above" and not NEGATIONS.isdisjoint(earlier)
    runs_to = before[-1:] == ["to"] and not {"run", "runs"}.isdisjoint(earlier)
    only_so_many = amount.bound == "only" and after[:1] in (["may"], ["can"])
    stops_at = only_so_many or before[-2:] in (["stops", "at"], ["stop", "at"])
    if (
        amount.bound == "most"
        or after[:2] == ["at", "most"]
        or close & cues.CEILINGS
        or never_above
        or runs_to
        or stops_at
    ):
        return Role.MAXIMUM
    return Role.MINIMUM if amount.bound == "least" or close & cues.FLOORS else None


def is_derived(amount: Amount, first: Amount, clause: Clause, stems: Stems) -> bool:
    """Worked out from other values: "…, so it is 24", "3 + 1 = 4", or "two spells cost 4 inches"."""
    start = amount.phrase.start
    if (
        stems.word(0) == "so"
        or not {"thus", "therefore"}.isdisjoint(stems.words(0, start))
        or (amount is not first and stems.word(clause.start) in ("so", "making", "giving"))
    ):
        return True
    if (
        amount is not first
        and stems.word(first.phrase.start - 1) == "with"
        and clause.start < first.phrase.end <= (clause.verb or 0)
    ):
        return True
    in_sum = amount.phrase.sentence.origin is not Origin.DEVIATION and stems.word(start - 1) == "="
    if in_sum and any(word[0].isdigit() for word in stems.words(max(start - 4, 0), start)):
        return True
    opens_with_count = (
        (first.phrase.start < 3 or first.phrase.end == clause.verb)
        and first.core.name == "number"
        and first.core.text.isalpha()
    )
    counted = amount is not first and opens_with_count and first.value.form is Form.NUMBER and first.value.low > 1
    bought_together = any(
        stems.words(at, at + 2) in (["and", "a"], ["and", "an"])
        and not ARTICLES.isdisjoint(stems.words(max(at - 3, 0), at))
        for at in range(clause.start, start)
    )
    several = counted or bought_together or not cues.SEVERAL.isdisjoint(stems.words(0, start))
    return several and not amount.rate and {"each", "apiece"}.isdisjoint(stems.words(amount.phrase.end, clause.end))


def voice_of(amount: Amount, clause_start: int = 0) -> Voice:
    sentence, start = amount.phrase.sentence, amount.phrase.start
    in_table = sentence.origin is Origin.DEVIATION
    before = {token.norm for token in sentence.tokens[max(clause_start, start - 5) : start]}
    past = in_table and before & cues.PAST and not before & cues.PRESENT
    if past or amount.bound == "former" or sentence.stance in (Stance.HISTORY, Stance.OTHER_BOOK):
        return Voice.FORMER
    if amount.bound == "usual":
        return Voice.REPEATS
    if not in_table and GRAMMAR.cued(sentence, "EXCEPT") and any(GRAMMAR.find("exception", sentence)):
        return Voice.EXCEPTS
    return Voice.STATES if cues.REPEATS.isdisjoint(sentence.words) else Voice.REPEATS
