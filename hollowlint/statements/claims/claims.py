"""Reads "cannot", "never" and "only" as claims."""

from collections.abc import Iterator
from itertools import pairwise

from hollowlint.clauses.scope import clause_around
from hollowlint.language.meanings import meaning
from hollowlint.language.words import PREPOSITIONS, words
from hollowlint.model.claims import Claim, Restriction, Thing
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.statements.claims.rules_text import rules_text
from hollowlint.statements.claims.things import antecedent, subject_of, thing_of, things_in
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase

_GRAMMAR = Grammar("claims")
_DENIALS = words("cannot can't not never unable forbidden doesn't don't won't isn't aren't")
_ONLY = words("only alone")
# Each kind of phrase, what it restricts, and words that it cannot do without. The first to read a verb keeps it.
_KINDS = (
    ("contrast", Restriction.NONE, words("cannot can't")),
    ("sole_one", Restriction.COUNT, words("one single several multiple two 1")),
    ("denial", Restriction.NONE, _DENIALS),
    ("exclusion", Restriction.NONE, words("no neither nobody")),
    ("impossibility", Restriction.NONE, words("nothing way impossible possible")),
    ("permanence", Restriction.NONE, words("permanent")),
    ("immunity", Restriction.NONE, words("immune unaffected damage")),
    ("certainty", Restriction.ALWAYS, words("always automatically")),
    ("sole_subject", Restriction.SUBJECT, _ONLY),
    ("sole_doer", Restriction.SUBJECT, _ONLY),
    ("reserved", Restriction.SUBJECT, words("only restricted reserved")),
    ("sole_means", Restriction.MEANS, _ONLY),
    ("need", Restriction.NEED, words("requires require always")),
)
_CUES = (
    _DENIALS
    | _ONLY
    | words("""no neither nobody nothing impossible permanent immune unaffected restricted reserved
    requires require always automatically""")
)
# Phrases with no verb of their own, and the act that each is about.
_IMPLIED_ACTS = {"RESERVED": "", "PERMANENT": meaning("recover"), "IMMUNE": meaning("harm"), "NEEDS": meaning("need")}
# A claim that holds only sometimes contradicts nothing.
_EXCEPTIONS = words("unless except")
_QUALIFIERS = words(
    "if where until when whenever once normally usually generally typically often sometimes most some many ?"
)
_OPENERS = words(", ; : — ( . and but so that because though")
_BACK_REFERENCES = words("it they he she this these")
_AT_HAND = words("it them they this that these those such")
_UNIVERSAL = words("never ever only")
_PASSIVE = ("impossibility", "permanence", "immunity")
_SHORTEST_CASE = 5  # tokens; "scars are ugly" describes them all
_REACH = 14  # tokens from the start of a clause to its cue
_MOST_TOKENS = 150
_PEOPLE = frozenset(map(meaning, words("character player person pc hero adventurer")))


def claims(reading: Reading) -> Iterator[Claim]:
    sentences = rules_text(reading)
    for earlier, sentence in zip([None, *sentences], sentences, strict=False):
        if _CUES.isdisjoint(sentence.words) or not _EXCEPTIONS.isdisjoint(sentence.words):
            continue
        taken: set[int] = set()
        for kind, restriction, cues in (
            _KINDS if sentence.stance is Stance.RULE and len(sentence.tokens) <= _MOST_TOKENS else ()
        ):
            for phrase in () if cues.isdisjoint(sentence.words) else _clauses(kind, sentence, cues):
                verb = _verb(phrase).end
                if verb not in taken and (claim := _claim(phrase, restriction, antecedent(sentence, earlier))):
                    yield claim
                taken.add(verb)


def _clauses(kind: str, sentence: Sentence, cues: frozenset[str]) -> Iterator[Phrase]:
    """The phrases that open a clause and hold in every case."""
    if kind == "reserved":  # it may stand anywhere in a list
        yield from _GRAMMAR.find(kind, sentence)
        return
    norms = [token.norm for token in sentence.tokens]
    for start, norm in enumerate(norms):
        if norm in _QUALIFIERS or norms[0] == "while":
            return
        opens = start == 0 or norms[start - 1] in _OPENERS
        if (
            opens
            and not cues.isdisjoint(norms[start : start + _REACH])
            and (phrase := _GRAMMAR.match(kind, sentence, start))
        ):
            yield phrase


def _verb(phrase: Phrase) -> Phrase:
    return phrase.one("verb", *_IMPLIED_ACTS)


def _claim(phrase: Phrase, restriction: Restriction, it: Thing) -> Claim | None:
    """`it` is what a pronoun in the phrase would stand for."""
    sentence, verb = phrase.sentence, _verb(phrase)
    rest = _GRAMMAR.match("complements", sentence, phrase.end)
    wholes = [phrase, rest] if rest else [phrase]
    end = max(wholes[-1].end, clause_around(sentence, phrase.end - 1)[1])
    subjects = _subjects(phrase, it)
    if subjects is None or not _is_unqualified(phrase, end):
        return None
    parts = _complements(wholes, end, () if it in subjects else it)
    limit: Thing = ()
    if phrase.name == "impossibility":  # as if it said "a scar cannot be healed"
        subjects, parts = parts[0] if parts else (), parts[1:]
    if restriction is Restriction.COUNT:
        limit = thing_of(phrase.one("counted").tokens)
    elif restriction is Restriction.MEANS:
        # The means follow "only", or else the object: "can only lift a curse at a shrine".
        kept = int(len(parts) > 1 and any(whole.first("objects") for whole in wholes))
        parts, limit = parts[:kept], tuple(stem for part in parts[kept:] for thing in part for stem in thing)
    if restriction in (Restriction.COUNT, Restriction.MEANS) and not limit:
        return None
    fronted = thing_of(sentence.tokens[: phrase.start]) if sentence.tokens[0].norm in PREPOSITIONS else ()
    return Claim(
        sentence.evidence(phrase.start, end),
        sentence.text(),
        subjects=subjects,
        predicate=_IMPLIED_ACTS.get(verb.name, meaning(verb.tokens[-1].norm)),
        objects=parts[0] if parts else (),
        restriction=restriction,
        limit=limit,
        conditions=(*parts[1:], (fronted,)) if fronted else tuple(parts[1:]),
        absolute=phrase.first("DOES_NOT", "IS_NOT") is None,
        passive=phrase.name in _PASSIVE or verb.first("BE") is not None or _is_participle(verb),
        universal=not _UNIVERSAL.isdisjoint(token.norm for token in phrase.tokens),
    )


def _complements(wholes: list[Phrase], end: int, it: Thing) -> list[tuple[Thing, ...]]:
    """The objects, then each setting, then whatever the grammar left unread before `end`."""
    phrases = [part for whole in wholes for part in whole.all("objects", "setting")]
    parts = [(it,) if part.text in ("it", "them") else things_in(part) for part in phrases]
    if wholes[0].name == "reserved":  # it stands in lists, among adjectives: "…and costly guild skills open only to…"
        return [(things[-1][-2:],) for things in parts[:1] if things]
    unread = wholes[0].sentence.tokens[wholes[-1].end : end]
    if unread and unread[0].norm not in _OPENERS | _BACK_REFERENCES:  # not a second verb's: "…or spend it for them"
        parts.append((thing_of(unread),))
    return [part for part in parts if part and all(part)]


def _is_participle(verb: Phrase) -> bool:
    return verb.tokens[-1].norm.endswith(("ed", "en", "nt", "wn", "immune"))


def _is_unqualified(phrase: Phrase, end: int) -> bool:
    """Whether the phrase always holds. "Rumour is not enough" denies no act."""
    tokens, verb = phrase.sentence.tokens, _verb(phrase)
    if phrase.first("IS_NOT") and not _is_participle(verb):
        return False
    pairs = pairwise(token.norm for token in tokens[verb.end : end])
    if any((left in PREPOSITIONS or left == "while") and right in _AT_HAND for left, right in pairs):
        return False  # "…be spent on it" and "…while it blows" hold only on the occasion at hand
    live = phrase.sentence.stance_at(verb.start) is Stance.RULE
    return live and _QUALIFIERS.isdisjoint(token.norm for token in tokens[:end])


def _state_before(phrase: Phrase) -> Thing:
    """The "Winded" of "a rider at 0 Breath is Winded and cannot gallop"."""
    tokens = [token for token in phrase.sentence.tokens[: phrase.start - 1] if token.norm != ","]
    is_state = len(tokens) > _SHORTEST_CASE and tokens[-2].norm in ("is", "are", "becomes")
    return thing_of(tokens[-1:]) if is_state else ()


def _subjects(phrase: Phrase, it: Thing) -> tuple[Thing, ...] | None:
    """Empty for anyone at all, and None where there is no telling who is meant."""
    subject = phrase.first("barred") or phrase.first("subject", "named")
    if not subject:
        shared = phrase.start > 0 and phrase.sentence.tokens[phrase.start - 1].norm in ("and", "but")
        if shared and phrase.name == "denial":  # "Scars are ugly and never heal"
            return (own,) if (own := _state_before(phrase) or subject_of(phrase.sentence)) else None
        return () if phrase.name in ("exclusion", "sole_one", "impossibility") else None
    first = subject.tokens[0].norm
    if first in _BACK_REFERENCES:
        return (it,) if it else None
    if subject.first("WITH"):
        return (thing_of(subject.tokens),)
    things = tuple(tuple(stem for stem in thing if stem not in _PEOPLE) for thing in things_in(subject))
    return things if all(things) else ()
