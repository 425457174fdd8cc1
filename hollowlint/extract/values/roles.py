"""What a value is to its owner: a cost, a cap, a starting value."""

from math import isinf

from hollowlint.extract.values import cues
from hollowlint.extract.values.amounts import GRAMMAR, Amount
from hollowlint.extract.values.clause import Clause
from hollowlint.extract.values.stems import Stems
from hollowlint.language.words import NEGATIONS, stem
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.values import Form, Role, Voice

_REACH = 6


def role_of(amount: Amount, clause: Clause, stems: Stems) -> Role | None:
    """None where the clause has no cue of its own, as in the second half of "has 8 Nerve and 6 Grit"."""
    if amount.value.form is Form.FREQUENCY:
        return Role.PLAIN
    tokens, first = stems.tokens, amount.phrase.start
    before = [token.norm for token in tokens[max(clause.start, first - _REACH) : first]]
    after = [token.norm for token in tokens[amount.phrase.end : min(clause.end, amount.phrase.end + 3)]]
    if limit := _limit(amount, stems, before, after):
        return limit
    if before[-1:] == ["="] and any(token.number is not None for token in tokens[max(first - 4, 0) : first]):
        return Role.TOTAL
    if not cues.TOTALS.isdisjoint(before[-4:] + after) or after[:2] == ["in", "all"]:
        return Role.THRESHOLD if isinf(amount.value.high - amount.value.low) else Role.TOTAL
    role = cues.VERB_ROLES[stem(tokens[clause.verb].key)] if clause.verb is not None else None
    if role is Role.START or amount.unit & cues.STARTING or after[:2] == ["by", "default"]:
        return Role.START
    if role in (None, Role.PLAIN, Role.HOLDING) and not cues.DEFAULTS.isdisjoint(before):
        return Role.START
    marker = next((norm for norm in reversed(before[-3:]) if norm not in ("a", "an", "natural")), "")
    if (
        before[-1:] == ["for"]
        and amount.value.form is Form.NUMBER
        and role in (None, Role.HOLDING, Role.GAIN)
        and amount.unit.isdisjoint(cues.NOT_PRICES)
        and amount.unit
    ):
        return Role.COST
    if amount.label and amount.label[0]:
        marker = tokens[amount.label[0] - 1].norm.replace("to", "")
    if amount.value.form in (Form.NUMBER, Form.PERCENT) and (
        marker in ("at", "on", "to") or amount.bound == "above" or isinf(amount.value.high - amount.value.low)
    ):
        return Role.THRESHOLD
    return role


def _limit(amount: Amount, stems: Stems, before: list[str], after: list[str]) -> Role | None:
    earlier = {token.key for token in stems.tokens[max(amount.phrase.start - 14, 0) : amount.phrase.start]}
    close = {stem(word) for word in before + ([] if after[:1] == ["to"] else after[:2])}
    if not {"of", "out"}.intersection(before):
        close.discard("top")
    if amount.value.form is Form.DICE:
        return None
    if amount.bound == "most" or after[:2] == ["at", "most"] or not close.isdisjoint(cues.CEILINGS):
        return Role.MAXIMUM
    if amount.bound == "above" and not NEGATIONS.isdisjoint(earlier):
        return Role.MAXIMUM
    if before[-2:] in (["stops", "at"], ["stop", "at"]) or (before[-1:] == ["to"] and "run" in earlier):
        return Role.MAXIMUM
    return Role.MINIMUM if amount.bound == "least" or not close.isdisjoint(cues.FLOORS) else None


def voice_of(amount: Amount, sentence: Sentence, clause_start: int = 0) -> Voice:
    before = {token.norm for token in sentence.tokens[clause_start : amount.phrase.start]}
    if sentence.origin is Origin.DEVIATION and before & cues.PAST and not before & cues.PRESENT:
        return Voice.FORMER
    if amount.bound == "former" or sentence.stance in (Stance.HISTORY, Stance.OTHER_BOOK):
        return Voice.FORMER
    if amount.bound == "usual":
        return Voice.REPEATS
    if (
        sentence.origin is not Origin.DEVIATION
        and GRAMMAR.cued(sentence, "EXCEPT")
        and any(GRAMMAR.find("exception", sentence))
    ):
        return Voice.EXCEPTS
    return Voice.STATES if cues.REPEATS.isdisjoint(sentence.words) else Voice.REPEATS
