"""Reads "cannot", "never" and "only" as claims."""

from collections.abc import Iterator, Sequence

from hollowlint.extract.claims.rules_text import rules_text
from hollowlint.extract.clauses import clause_around
from hollowlint.extract.reading import Reading
from hollowlint.language.meanings import meaning
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import FUNCTION_WORDS, words
from hollowlint.model.claims import Claim, Restriction, Thing
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase
from hollowlint.vocabulary.leads import name_in

_GRAMMAR = Grammar("claims")
_DENIALS = words("cannot can't not never unable forbidden doesn't don't won't isn't aren't")
_ONLY = words("only alone")
# Each kind of phrase, what it restricts, and words that it cannot do without. The first to read a verb keeps it.
_KINDS = (
    ("contrast", Restriction.NONE, words("cannot can't")),
    ("sole_one", Restriction.COUNT, words("one single several multiple two 1")),
    ("denial", Restriction.NONE, _DENIALS),
    ("exclusion", Restriction.NONE, words("no nobody nothing")),
    ("sole_subject", Restriction.SUBJECT, _ONLY),
    ("sole_doer", Restriction.SUBJECT, _ONLY),
    ("reserved", Restriction.SUBJECT, words("only restricted reserved")),
    ("sole_means", Restriction.MEANS, _ONLY),
    ("need", Restriction.NEED, words("requires require always")),
)
_CUES = _DENIALS | _ONLY | words("no nobody nothing restricted reserved requires require always")
# A claim that holds only sometimes contradicts nothing.
_EXCEPTIONS = words("unless except")
_QUALIFIERS = words("if until when whenever once normally usually generally typically often sometimes most some many ?")
_OPENERS = words(", ; : — ( . and but so that because though")
_BACK_REFERENCES = words("it they he she this these")
_REACH = 14  # tokens from the start of a clause to its cue
_MOST_TOKENS = 150
_PEOPLE = frozenset(map(meaning, words("character player person pc hero adventurer")))


def claims(reading: Reading) -> Iterator[Claim]:
    sentences = rules_text(reading)
    for earlier, sentence in zip([None, *sentences], sentences, strict=False):
        if _CUES.isdisjoint(sentence.words) or not _EXCEPTIONS.isdisjoint(sentence.words):
            continue
        taken: set[int] = set()
        for kind, restriction, cues in _KINDS if sentence.stance is Stance.RULE else ():
            for phrase in () if cues.isdisjoint(sentence.words) else _clauses(kind, sentence, cues):
                verb = _verb(phrase).end
                if verb not in taken and (claim := _claim(phrase, restriction, _antecedent(sentence, earlier))):
                    yield claim
                taken.add(verb)


def _clauses(kind: str, sentence: Sentence, cues: frozenset[str]) -> Iterator[Phrase]:
    """The phrases that open a clause and hold in every case."""
    if kind == "reserved":  # it may stand anywhere in a list
        yield from _GRAMMAR.find(kind, sentence)
        return
    norms = [token.norm for token in sentence.tokens[:_MOST_TOKENS]]
    for start, norm in enumerate(norms):
        if norm in _QUALIFIERS:
            return
        opens = start == 0 or norms[start - 1] in _OPENERS
        if (
            opens
            and not cues.isdisjoint(norms[start : start + _REACH])
            and (phrase := _GRAMMAR.match(kind, sentence, start))
        ):
            yield phrase


def _verb(phrase: Phrase) -> Phrase:
    return phrase.one("verb", "RESERVED", "NEEDS")


def _antecedent(sentence: Sentence, earlier: Sentence | None) -> Thing:
    """What "it" or "they" stands for: the term that opens the sentence before, else the entry or section."""
    if earlier and earlier.block is sentence.block and earlier.terms and earlier.terms[0].start < 2:
        return _stems(earlier.tokens[earlier.terms[0].start : earlier.terms[0].end])
    return _stems(tokenize(name_in(sentence.entry or sentence.lead or "".join(sentence.headings[-1:]))))


def _claim(phrase: Phrase, restriction: Restriction, antecedent: Thing) -> Claim | None:
    sentence, verb = phrase.sentence, _verb(phrase)
    tokens = sentence.tokens
    rest = _GRAMMAR.match("complements", sentence, phrase.end)
    stop = rest.end if rest else phrase.end
    end = max(stop, clause_around(sentence, phrase.end - 1)[1])
    subjects = _subjects(phrase, antecedent)
    if subjects is None or not _is_unqualified(phrase, end):
        return None
    complements = [part for whole in (phrase, rest) if whole for part in whole.all("objects", "setting")]
    parts = [(antecedent,) if part.text in ("it", "them") and not subjects else _things(part) for part in complements]
    # What the grammar left unread narrows the claim, unless it is a second verb's: "…or spend it for them".
    if stop < end and tokens[stop].norm not in _OPENERS | _BACK_REFERENCES:
        parts.append((_stems(tokens[stop:end]),))
    parts = [part for part in parts if part and all(part)]
    limit: Thing = ()
    if phrase.name == "reserved":  # it stands in lists, among adjectives: "…and costly guild skills open only to…"
        parts = [(things[-1][-2:],) for things in parts[:1]]
    if restriction is Restriction.COUNT:
        limit = _stems(phrase.one("counted").tokens)
    elif restriction is Restriction.MEANS:
        # The means follow "only", or else the object: "can only lift a curse at a shrine".
        kept = int(len(parts) > 1 and any(whole and whole.first("objects") for whole in (phrase, rest)))
        parts, limit = parts[:kept], tuple(stem for part in parts[kept:] for thing in part for stem in thing)
        if not limit:
            return None
    return Claim(
        sentence.evidence(phrase.start, end),
        sentence.text(),
        subjects,
        "" if verb.name == "RESERVED" else meaning(verb.tokens[-1].norm),
        parts[0] if parts else (),
        restriction is not Restriction.NONE,
        restriction,
        limit,
        tuple(parts[1:]),
        phrase.first("DOES_NOT", "IS_NOT") is None,
        verb.first("BE") is not None or _is_participle(verb),
    )


def _is_participle(verb: Phrase) -> bool:
    return verb.tokens[-1].norm.endswith(("ed", "en", "nt", "wn", "immune"))


def _is_unqualified(phrase: Phrase, end: int) -> bool:
    """Whether the phrase always holds. "Rumour is not enough" denies no act."""
    tokens, verb = phrase.sentence.tokens, _verb(phrase)
    if phrase.first("IS_NOT") and not _is_participle(verb):
        return False
    live = phrase.sentence.stance_at(verb.start) is Stance.RULE
    return live and _QUALIFIERS.isdisjoint(token.norm for token in tokens[:end])


def _subjects(phrase: Phrase, antecedent: Thing) -> tuple[Thing, ...] | None:
    """Empty for anyone at all, and None where there is no telling who is meant."""
    subject = phrase.first("barred") or phrase.first("subject", "named")
    if not subject:
        return () if phrase.name in ("exclusion", "sole_one") else None
    first = subject.tokens[0].norm
    if first in _BACK_REFERENCES:
        return (antecedent,) if antecedent else None
    if subject.first("WITH"):
        return (_stems(subject.tokens),)
    things = tuple(tuple(stem for stem in thing if stem not in _PEOPLE) for thing in _things(subject))
    return things if all(things) else ()


def _things(phrase: Phrase | None) -> tuple[Thing, ...]:
    return tuple(filter(None, (_stems(thing.tokens) for thing in phrase.all("thing", "doer")))) if phrase else ()


def _stems(tokens: Sequence[Token]) -> Thing:
    return tuple(
        meaning(token.norm)
        for token in tokens
        if token.norm not in FUNCTION_WORDS and token.norm[-1].isalnum() and token.norm != "one"
    )
