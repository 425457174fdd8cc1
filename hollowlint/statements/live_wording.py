"""What is left of a sentence once its talk of drafts and of the base book is cut. In doubt, nothing is cut."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from hollowlint.clauses.parser import parse
from hollowlint.clauses.reach import has_past_verb
from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import EXCEPTION_WORDS, words
from hollowlint.model.clauses import Link
from hollowlint.model.deviations import Rename, RetiredWording, Retirement
from hollowlint.model.document import Mark, Run
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.span_set import SpanSet
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.statements.reading import Reading
from hollowlint.statements.struck import STRUCK, StruckWords
from hollowlint.syntax.grammar import Grammar

_GRAMMAR = Grammar("asides")
_TURNS = words("but though although")
_POINTS_BACK = words("it they that those these this its their")
_OPERATORS = words("+ × =")
_TABLE_PARTS = words("deviation deviations entry row")
_BEFORE_CHAPTER_NUMBERS = words("chapter chapters ch .")
_LONGEST_SENTENCE = 300

Cut = tuple[int, int]  # of tokens


class LiveWording:
    def __init__(self, reading: Reading) -> None:
        facts = reading.table.facts
        self._is_table = reading.is_table
        renames = [fact for fact in facts if isinstance(fact, Rename)]
        # A table that was written before a rename in the settings uses the old name for the live rule.
        later = [fact for fact in renames if reading.is_table and fact.span.path != reading.document.path]
        self._old_names = {key_of(fact.old) for fact in renames} - {key_of(fact.old) for fact in later}
        self._successors = {key_of(fact.old): key_of(fact.new) for fact in renames}
        self.struck = StruckWords(reading.document)
        self._cut = SpanSet(
            block.span(mark.start, mark.end) for block in reading.document.blocks for mark in self.struck.cut(block)
        )
        self._explaining = -1  # the last block that explained a rename
        self._dead: dict[int, list[tuple[int, int]]] = {}  # by the start of their sentence
        for fact in facts if reading.is_table else ():
            if isinstance(fact, Retirement | RetiredWording):
                self._dead.setdefault(fact.evidence.sentence.start, []).append((fact.span.start, fact.span.end))

    def of(self, sentence: Sentence) -> Sentence | None:
        """None if it states no live rule. A shortened sentence has new tokens, and stands for the whole of the old."""
        return self.trimmed(sentence) if self._is_live(sentence) else None

    def trimmed(self, sentence: Sentence) -> Sentence | None:
        """The same for a sentence that is to be printed whatever its stance."""
        struck, shown = self._struck_in(sentence), self._shown_in(sentence)
        if len(sentence.tokens) > _LONGEST_SENTENCE:
            return _without(sentence, struck, shown) if struck or shown else sentence
        cuts = [*struck, *_remarks(sentence)]
        if not cuts and self._explains_rename(sentence):
            self._explaining = sentence.block_index
            return None
        if self._is_table:
            if self._old_names & {term.key for term in sentence.terms} and not (
                _has_figure(sentence) or sentence.words & _OPERATORS
            ):
                return None
            cuts += [*_preface(sentence), *self._dead_clauses(sentence)]
        return _without(sentence, cuts, shown) if cuts or shown else sentence

    def _is_live(self, sentence: Sentence) -> bool:
        """A rule may lean on the base book ("Roll on the core book's chart") without being about it."""
        if sentence.stance is not Stance.OTHER_BOOK:
            return sentence.stance is Stance.RULE and not ("drafts" in sentence.words and has_past_verb(sentence))
        if self._old_names & {term.key for term in sentence.terms} or has_past_verb(sentence):
            return False
        opening = {token.norm for token in sentence.tokens[:4]}
        return "unlike" in opening or opening.isdisjoint(_GRAMMAR.words("BASE"))

    def _struck_in(self, sentence: Sentence) -> list[Cut]:
        if not self._cut.overlaps(sentence.span()):
            return []
        return [(at, at + 1) for at in range(len(sentence.tokens)) if self._cut.overlaps(sentence.span(at, at + 1))]

    def _shown_in(self, sentence: Sentence) -> list[Mark]:
        first, last = sentence.tokens[0].start, sentence.tokens[-1].end
        return [mark for mark in self.struck.shown(sentence.block) if mark.start < last and first < mark.end]

    def _explains_rename(self, sentence: Sentence) -> bool:
        capitalised = {token.key for token in sentence.tokens if token.text[0].isupper()}
        if sentence.block_index == self._explaining and "name" in sentence.words:  # "Only the name differs."
            return not _has_figure(sentence)
        keys = capitalised | {term.key for term in sentence.terms}
        names_both = any(self._successors.get(key) in keys for key in keys)
        return names_both and not _has_figure(sentence) and sentence.words.isdisjoint(_OPERATORS | EXCEPTION_WORDS)

    def _dead_clauses(self, sentence: Sentence) -> Iterator[Cut]:
        tokens = sentence.tokens
        following = None  # the first word of the next clause, if that one stays
        for start, end in reversed(_clauses(sentence)):
            opening = start + (tokens[start].norm in (";", ","))
            opening += opening < end - 1 and tokens[opening].norm in _TURNS
            if following not in _POINTS_BACK and self._is_dead(sentence, start, end):
                yield start, end
                if start == 0 and end < len(tokens):  # the next clause now opens the sentence
                    yield end, end + 1 + (tokens[end].norm == ",")
            else:
                following = tokens[min(opening, end - 1)].norm

    def _is_dead(self, sentence: Sentence, start: int, end: int) -> bool:
        dead = self._dead.get(sentence.span().start, [])
        live = [
            index
            for index in range(start, end)
            if not any(first <= sentence.span(index, index + 1).start < last for first, last in dead)
        ]
        if any(_is_figure(sentence.tokens, index) for index in live):
            return False
        if any(start <= term.start < end and term.key in self._old_names for term in sentence.terms):
            return True
        if any(sentence.tokens[index].norm in EXCEPTION_WORDS for index in live):
            return False
        compares = any(start <= phrase.start < end for phrase in _GRAMMAR.find("comparison", sentence))
        return compares or len(live) < end - start


def _has_figure(sentence: Sentence) -> bool:
    return any(_is_figure(sentence.tokens, index) for index in range(len(sentence.tokens)))


def _is_figure(tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    in_digits = token.kind is not TokenKind.WORD and any(map(str.isdigit, token.text))
    return in_digits and not (index and tokens[index - 1].norm in _BEFORE_CHAPTER_NUMBERS)


def _clauses(sentence: Sentence) -> list[Cut]:
    """Those that could be cut alone. Each starts with the mark that parts it from the one before."""
    tokens, starts = sentence.tokens, [0]
    for clause in parse(sentence).clauses[1:]:
        mark = clause.start - (tokens[clause.start - 1].norm == ",")
        if tokens[mark].norm == ";" or (tokens[mark].norm == "," and clause.link is Link.CONTRAST):
            starts.append(mark)
    return list(pairwise([*starts, len(tokens)]))


def _remarks(sentence: Sentence) -> Iterator[Cut]:
    if not _GRAMMAR.cued(sentence, "SEE", "FORMERLY", "DOWN_FROM", "UNLIKE"):
        return
    norms = [token.norm for token in sentence.tokens]
    tags = {
        index + 1: [("BRACKETED", norms.index(")", index))]
        for index, norm in enumerate(norms)
        if norm == "see" and ")" in norms[index + 2 :]
    }
    for phrase in _GRAMMAR.find("remark", sentence, tags):
        said = norms[phrase.start : phrase.end]
        is_whole = said[-1] in ",)" or phrase.end == len(norms) or norms[phrase.end] in ".,;"
        if is_whole and ("see" not in said or not _TABLE_PARTS.isdisjoint(said)):
            yield phrase.start, phrase.end


def _preface(sentence: Sentence) -> Iterator[Cut]:
    """What follows a colon can stand under a bare label: "Turn order: each side acts in turn"."""
    if ":" in sentence.words and (preface := _GRAMMAR.match("preface", sentence)):
        colon = next(index for index, token in enumerate(sentence.tokens) if token.norm == ":")
        if preface.end < colon <= preface.end + 6:
            yield 0, preface.end
            if sentence.tokens[colon - 1].norm == "unchanged":
                yield colon - 1, colon


def _without(sentence: Sentence, cuts: list[Cut], shown: Sequence[Mark]) -> Sentence | None:
    tokens, text = sentence.tokens, ""
    gone = {index for start, end in cuts for index in range(start, end)}
    edges = {edge for mark in shown for edge in ((mark.start, True), (mark.end - 1, False))}
    for index, token in enumerate(tokens):
        if index not in gone:
            for at in range(tokens[index - 1].end if index else token.start, token.end):
                text += STRUCK * ((at, True) in edges) + sentence.block.text[at] + STRUCK * ((at, False) in edges)
    text = text.strip()
    if not any(map(str.isalnum, text)):
        return None
    if len(tokens) - 1 in gone and tokens[-1].norm == ".":
        text += "."
    if 0 in gone and tokens[0].text[0].isupper():
        text = text[0].upper() + text[1:]
    span, kept = sentence.span(), tokenize(text)
    block = sentence.block._replace(text=text, runs=(Run(0, span.start, span.end),), marks=())
    return replace(sentence, block=block, tokens=kept, words=frozenset(token.norm for token in kept), terms=())
