"""What a pointer says that the reader will find there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from hollowlint.clauses.parser import clauses_of
from hollowlint.clauses.reach import noun_at
from hollowlint.clauses.set_apart import brackets
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import CONJUNCTIONS, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, stem, word_key, words
from hollowlint.model.clauses import Link
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import NO_TOKEN, Token, TokenKind
from hollowlint.statements.references.tags import GRAMMAR
from hollowlint.syntax.phrase import Phrase

# Words that any pointer might use, whatever it points at.
_SIGNPOSTING = words(
    """chapter ch section appendix table page book rule rulebook see find found read turn look consult refer check
    describe explain detail cover list give given show shown tell teach deal handle present provide offer introduce
    discuss set lay laid walk take collect gather include govern define contain hold appear live print full complete
    whole information info procedure guidance advice wording text note next previous following later earlier last
    first other rest need want know learn use work happen go get make keep come wait thing way everything effect
    result usual normal standard reference summary example player reader game flip head back proper
    far end ask one add roll check using play build spend choose pick"""
)
_BACK_REFERENCES = words("both these those such this that them it")
_MOST_TOKENS = 40


@cache
def subject_stem(norm: str) -> str:
    """A word's stem, or "" if it cannot be a topic."""
    return stem(word_key(norm)) if norm[0].isalpha() and norm.islower() and norm not in FUNCTION_WORDS else ""


def subject_stems(tokens: Iterable[Token]) -> list[str]:
    """Single stems, and each pair of neighbours."""
    stems = [subject_stem(token.norm) for token in tokens]
    return [*filter(None, stems), *(f"{left} {right}" for left, right in pairwise(stems) if left and right)]


def shares(pointers: Sequence[Phrase]) -> list[int]:
    """Cuts a sentence into one stretch for each of its pointers, and gives the edges."""
    edges = [0]
    all_joints = sorted(_joints(pointers[0].sentence)) if len(pointers) > 1 else []
    for left, right in pairwise(pointers):
        joints = [at for at in all_joints if left.end <= at <= right.start]
        if _topic_follows(left):
            edges.append(joints[-1] if joints else right.start)
        else:
            edges.append(joints[0] if joints else left.end)
    return [*edges, *(len(last.sentence.tokens) for last in pointers[-1:])]


def _joints(sentence: Sentence) -> Iterator[int]:
    for clause in clauses_of(sentence):
        yield clause.start
        yield from (part.start for part in clause.arguments if part.joint)


def topic_of(pointer: Phrase, start: int, end: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The stems of a pointer's topic, and of the rest of its stretch `start:end` of the sentence."""
    sentence = pointer.sentence
    start, end = max(start, pointer.start - _MOST_TOKENS), min(end, pointer.end + _MOST_TOKENS)
    before, after = sentence.tokens[start : pointer.start], sentence.tokens[pointer.end : end]
    if (
        len(before) > 1
        and before[0].text[0].isupper()
        and subject_stem(before[0].norm)
        and before[1].norm in DETERMINERS
    ):
        before = before[1:]  # "Build an investigator" is about investigators
    if any(token.norm in _BACK_REFERENCES for token in after[:3]) and _topic_follows(pointer):
        after = []
    if after and after[0].norm == "," and not _topic_follows(pointer):
        after = []  # the sentence goes on to something else
    told = _telling(_clauses(sentence, pointer.end, pointer.end + len(after))[0]) if _topic_follows(pointer) else ()
    if before and before[-1].norm == "on":  # "roll on Table 5" is a step, and says nothing of what is there
        return told, ()
    said = list(filter(None, map(_telling, _clauses(sentence, pointer.start - len(before), pointer.start))))
    if before and before[0].norm == "for":  # "For what a blow does, see the rules in Chapter 4" is all topic
        said = [_telling(before)]
    noun = noun_at(sentence, pointer.end) if after else None
    named = _telling(after[: noun.name[1] - pointer.end]) if noun else ()  # "the Chapter 9 catalog"
    topic = told or (*(said[-1] if said else ()), *named)
    context = dict.fromkeys([*_telling(before), *_telling(after)])
    return topic, tuple(stem for stem in context if stem not in topic)


def is_personified(pointer: Phrase) -> bool:
    """As in "Chapter 3 arms you", where a figure of speech stands in for the topic."""
    tokens = pointer.sentence.tokens
    before = tokens[pointer.start - 1] if pointer.start else NO_TOKEN
    opens_clause = before.kind is TokenKind.SYMBOL or before.norm in CONJUNCTIONS
    verb = tokens[pointer.end].norm if pointer.end < len(tokens) else ""
    return opens_clause and verb.isalpha() and verb not in PREPOSITIONS | GRAMMAR.words("STATES")


def _topic_follows(pointer: Phrase) -> bool:
    """ "Chapter 6 gives talents", but not "a talent from Chapter 6 gives a bonus"."""
    cue = GRAMMAR.match("telling", pointer.sentence, pointer.end)
    governed = pointer.start > 0 and pointer.sentence.tokens[pointer.start - 1].norm in PREPOSITIONS
    return cue is not None and not (governed and cue.first("STATES", "COVERS"))


def stems_before(sentence: Sentence, earlier: Sentence | None) -> tuple[str, ...]:
    """What a bare "See Chapter 4" is about: the sentence before it, or the name that its block opens with."""
    return _telling([*tokenize(sentence.lead), *(earlier.tokens[:_MOST_TOKENS] if earlier else ())])


def _telling(tokens: Sequence[Token]) -> tuple[str, ...]:
    signposts = _signposts() - {subject_stem(token.norm) for token in tokens[1:] if token.text[0].isupper()}
    return tuple(dict.fromkeys(stem for stem in subject_stems(tokens) if not signposts.issuperset(stem.split())))


@cache
def _signposts() -> frozenset[str]:
    return frozenset(map(subject_stem, _SIGNPOSTING))


def _clauses(sentence: Sentence, start: int, end: int) -> list[Sequence[Token]]:
    """Tokens `start:end`, cut where a mark parts two clauses or a bracket opens or closes."""
    if end - start < 2:
        return [sentence.tokens[start:end]]
    tokens, edges = sentence.tokens, {edge for pair in brackets(sentence).items() for edge in pair}
    for clause in clauses_of(sentence):
        opening = tokens[max(clause.start - 2, 0) : clause.start + 1]  # the clause before may have taken its ", and"
        if clause.link is not Link.RELATIVE and any(token.kind is TokenKind.SYMBOL for token in opening):
            edges.add(clause.start)
        if clause.supposes:  # "When a hero dies, turn to the heirs in…", whose second verb may pass for a noun
            edges.update([each.start for each in clause.after if each.joint == ","][:1])
    cuts = [start, *sorted(edge for edge in edges if start < edge < end), end]
    return [tokens[left:right] for left, right in pairwise(cuts)]
