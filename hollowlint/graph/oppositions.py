"""How plainly one assertion goes against one claim."""

from enum import IntEnum
from itertools import takewhile

from hollowlint.graph.assertions import Assertion, holds, meanings, name_of
from hollowlint.language.meanings import meaning
from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.claims import Claim, Restriction, Thing
from hollowlint.model.facts import Origin

_MANY = meanings("several multiple many both two three four whole everyone everybody number 2 3 4")
_AS_WELL = meanings("too also well even")
_ANY_WAY = meanings("any anywhere anytime anything even wherever whenever")
_LACKING = meanings("without no")
_SECRETLY = meanings("yourself screen secret secretly behind")
# A statement may go against a claim with these, and name none of its things.
ALWAYS_TELLING = _MANY | _SECRETLY | _ANY_WAY
_ROLL, _REROLL, _THROW, _IMMUNE, _RUN, _TABLE = map(meaning, "roll reroll throw immune running table".split())
_NEAR_ACTS = {
    "": meanings("buy take learn use choose gain wear wield"),
    _ROLL: meanings("roll throw"),
    _REROLL: meanings("reroll roll"),
    "have": meanings("spend gain"),
    "has": meanings("spend gain"),
    meaning("recover"): meanings("recover remove erase"),
    meaning("harm"): meanings("harm affect"),
}
_ONLY_WITH = {(_ROLL, _THROW): "dice", (_REROLL, _ROLL): "again"}  # near acts that need one more word
_OPPOSITES = {
    meaning(act): meanings(others)
    for act, others in {
        "fail": "succeed",
        "succeed": "fail",
        "miss": "hit",
        "hit": "miss",
        "win": "lose",
        "lose": "win",
    }.items()
}


class Grade(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    PLAIN = 2


def pivots(claim: Claim) -> frozenset[str]:
    """The words that an assertion against the claim must turn on."""
    if claim.restriction is Restriction.NEED:
        return frozenset(thing[-1] for thing in claim.objects)
    if claim.restriction is Restriction.ALWAYS:
        return _OPPOSITES.get(claim.predicate, frozenset())
    return _NEAR_ACTS.get(claim.predicate, frozenset([claim.predicate]))


def opposition(claim: Claim, assertion: Assertion) -> Grade:
    """The deviation table speaks for the whole book. A chapter's rule must be gone against word for word."""
    if assertion.excepts:
        return Grade.NONE
    needed = _ONLY_WITH.get((claim.predicate, assertion.words[assertion.verb]))
    if needed and needed not in assertion.after:
        return Grade.NONE
    if claim.restriction is not Restriction.NEED and not assertion.affirms:
        return Grade.NONE
    grade = _GRADERS[claim.restriction](claim, assertion)
    is_binding = claim.evidence.origin is Origin.DEVIATION or (claim.universal and _is_direct(claim, assertion))
    return grade if is_binding else min(grade, Grade.DOUBTFUL)


def _is_direct(claim: Claim, assertion: Assertion) -> bool:
    """Whether the same doer does the same thing to the same object, and the words do not merely meet in a sentence."""
    if _tells_to_roll(claim, assertion):
        return True
    if claim.restriction not in (Restriction.NONE, Restriction.SUBJECT) or assertion.is_special:
        return False
    clause = assertion.words if assertion.refers_back else tuple(takewhile(lambda word: word != ",", assertion.after))
    if not all(_holds_any(clause, things) for things in (claim.objects, *claim.conditions)):
        return False
    if claim.restriction is Restriction.SUBJECT:
        return _holds_any(assertion.object, claim.objects)
    if claim.subjects and claim.passive == assertion.passive:
        return _holds_any(assertion.subject, claim.subjects) and _holds_any(assertion.object, claim.objects)
    # What binds everyone may still be waived for one who is named.
    is_waived = assertion.named_subject and assertion.subject and not assertion.refers_back
    return not is_waived and _holds_any(assertion.object, claim.subjects or claim.objects)


def _holds_any(stretch: tuple[str, ...], things: tuple[Thing, ...]) -> bool:
    return not things or any(holds(stretch, thing) for thing in things)


def _has_subject(claim: Claim, assertion: Assertion) -> bool:
    """Whether the claim's subject plays the same part in the assertion."""
    if claim.passive == assertion.passive or claim.predicate == _IMMUNE:
        side = assertion.words[: assertion.verb] if claim.passive else assertion.doer
    elif claim.passive:
        side = assertion.words if assertion.refers_back else assertion.after
    else:
        side = assertion.after if "by" in assertion.after else ()
    return _holds_any(side, claim.subjects)


def _same_case(claim: Claim, assertion: Assertion) -> bool:
    return all(_holds_any(assertion.scope, things) for things in (claim.objects, *claim.conditions))


def _tells_to_roll(claim: Claim, assertion: Assertion) -> bool:
    """ "The GM never rolls", and the GM's own chapter says "roll it yourself"."""
    if claim.predicate != _ROLL or claim.passive or _SECRETLY.isdisjoint(assertion.words):
        return False
    title = name_of("".join(assertion.place.headings[:1]))
    theirs = (*title, *(f"{word}er" for word in title))  # "Dispatching" is the Dispatcher's chapter
    addressed = assertion.span.path == claim.span.path or _RUN in title or _holds_any(theirs, claim.subjects)
    return addressed and bool(claim.subjects) and assertion.instructs and _TABLE not in assertion.object


def _against_denial(claim: Claim, assertion: Assertion) -> Grade:
    if _tells_to_roll(claim, assertion):
        return Grade.PLAIN
    if not _has_subject(claim, assertion) or not _holds_any(assertion.scope, claim.objects):
        return Grade.NONE
    if not _same_case(claim, assertion):
        return Grade.DOUBTFUL if claim.subjects else Grade.NONE
    parts = bool(claim.subjects) + bool(claim.objects) + len(claim.conditions)
    if parts > 1 or assertion.permits or (claim.absolute and claim.subjects):
        return Grade.PLAIN
    return Grade.DOUBTFUL if claim.subjects else Grade.NONE


def _against_sole_subject(claim: Claim, assertion: Assertion) -> Grade:
    named = (*assertion.words, *name_of(" ".join([*assertion.place.headings, assertion.place.lead])))
    if any(subject[-1] in named for subject in claim.subjects) or not _same_case(claim, assertion):
        return Grade.NONE
    if not claim.objects or assertion.passive != claim.passive:
        return Grade.NONE
    doer = [word for word in assertion.before if word not in FUNCTION_WORDS]
    as_well = assertion.repeats or (assertion.permits and not _AS_WELL.isdisjoint(assertion.words))
    if assertion.anyone or (doer and as_well):
        return Grade.PLAIN
    return Grade.DOUBTFUL if assertion.named_subject or (doer and assertion.permits) else Grade.NONE


def _against_sole_means(claim: Claim, assertion: Assertion) -> Grade:
    if not _has_subject(claim, assertion) or any(word in assertion.words for word in claim.limit):
        return Grade.NONE
    if not _same_case(claim, assertion):
        return Grade.NONE
    if not (claim.subjects or claim.objects):
        return Grade.PLAIN if assertion.permits and _ANY_WAY.intersection(assertion.after[:1]) - {"any"} else Grade.NONE
    if not _ANY_WAY.isdisjoint(assertion.after) or assertion.anyone:
        return Grade.PLAIN
    return Grade.DOUBTFUL if assertion.permits else Grade.NONE


def _against_sole_one(claim: Claim, assertion: Assertion) -> Grade:
    counted = [at for at, word in enumerate(assertion.words) if word == claim.limit[-1]]
    if holds(assertion.words, claim.limit) and any(
        not _MANY.isdisjoint(assertion.words[max(at - 3, 0) : at]) for at in counted
    ):
        return Grade.PLAIN if _has_subject(claim, assertion) else Grade.DOUBTFUL
    if not claim.subjects and assertion.permits and not _MANY.isdisjoint(assertion.before[-5:]):
        return Grade.PLAIN if _same_case(claim, assertion) else Grade.NONE
    return Grade.NONE


def _against_need(claim: Claim, assertion: Assertion) -> Grade:
    """Here the assertion turns on the thing needed: "…without a sacrifice"."""
    if not claim.subjects or not _holds_any(assertion.scope, claim.subjects) or assertion.sentence_denies:
        return Grade.NONE
    lacking = not _LACKING.isdisjoint(assertion.before[-3:])
    waived = meaning("need") in assertion.words or meaning("require") in assertion.words
    return Grade.NONE if not lacking else Grade.PLAIN if assertion.permits or waived else Grade.DOUBTFUL


_GRADERS = {
    Restriction.NONE: _against_denial,
    Restriction.ALWAYS: _against_denial,
    Restriction.SUBJECT: _against_sole_subject,
    Restriction.MEANS: _against_sole_means,
    Restriction.COUNT: _against_sole_one,
    Restriction.NEED: _against_need,
}
