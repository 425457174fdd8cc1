"""The parts of a sentence that a chapter could contradict, found apart from whether any extractor read them."""

from collections.abc import Iterator
from itertools import groupby

from hollowlint.clauses.parser import clauses_of
from hollowlint.language.play import RANKS
from hollowlint.language.words import words
from hollowlint.model.clauses import Amount, Argument, Clause, Link
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.statements.claims.cues import Cues

Part = tuple[int, int]  # of tokens

_OPERATORS = words("+ × ÷ plus minus")
_LABELS = RANKS | {"ch"}
_STEPS = words("/ → >")
_FEWEST_STEPS = 2  # "A / B" is a choice, and "A / B / C" a track


def figures_in(sentence: Sentence) -> Iterator[Part]:
    """Amounts and formulas. A numbered case, such as "Tier 2", only says which rule is meant."""
    for clause in clauses_of(sentence):
        cases = _cases_of_ladder(clause)
        for earlier, argument in zip((None, *clause.arguments), clause.arguments, strict=False):
            amount = argument.amount
            if amount and _counts(sentence, amount) and argument not in cases:
                yield amount.start, amount.end
            elif earlier and earlier.noun and argument.noun and argument.noun.marked and argument.joint in _OPERATORS:
                yield earlier.noun.name[0], argument.noun.end


def tracks_in(sentence: Sentence) -> Iterator[Part]:
    for clause in clauses_of(sentence):
        for is_step, run in groupby(clause.arguments, key=lambda each: each.joint in _STEPS and not each.amount):
            steps = list(run)
            if is_step and len(steps) >= _FEWEST_STEPS:
                yield steps[0].start, steps[-1].end


def _cases_of_ladder(clause: Clause) -> list[Argument]:
    """In "20/30/40 XP to reach 2/3/4", the second run only says which case each step is."""
    amounts = [each for each in clause.arguments if each.amount]
    ladder, cases = amounts[: len(amounts) // 2], amounts[len(amounts) // 2 :]
    is_paired = len(ladder) == len(cases) > 1 and all(each.joint == "/" for each in (*ladder[1:], *cases[1:]))
    return cases if is_paired else []


def _counts(sentence: Sentence, amount: Amount) -> bool:
    start = amount.figure[0]
    label = next((token.key for token in reversed(sentence.tokens[:start]) if token.norm != "."), "")
    is_pronoun = not amount.unit and sentence.tokens[start].norm == "one"
    return not (is_pronoun or label in _LABELS) and sentence.stance_at(start) is Stance.RULE


def claims_in(sentence: Sentence) -> Iterator[Part]:
    """The clauses that plainly say what can, cannot or can only be done."""
    cues = Cues(sentence)
    conditions = {clause.start for clause in clauses_of(sentence) if clause.link is Link.CONDITION}
    for clause in clauses_of(sentence):
        is_hedged = clause.end in conditions and not clause.negated  # "may go on as long as…"
        if sentence.stance_at(clause.start) is Stance.RULE and not is_hedged and _is_plain_claim(clause, cues):
            yield min(part.start for part in (*clause.before, clause.verb) if part), clause.end


def _is_plain_claim(clause: Clause, cues: Cues) -> bool:
    verb = clause.verb
    if not verb or clause.supposes or clause.hedged:
        return False
    if cues.find("RESERVED", clause):
        return True
    if verb.stem == "be":
        return cues.find("THE_ONLY", clause) is not None and any(each.act for each in clause.after)
    return verb.modal == "can" or "never" in verb.adverbs
