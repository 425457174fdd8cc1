"""Sentences that describe a retired mechanic that the whole hobby knows, without naming it."""

from collections.abc import Iterator
from functools import cache

from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import words
from hollowlint.model.deviations import DeviationTable, RetiredWording, Retirement
from hollowlint.model.document import Block, BlockKind
from hollowlint.model.facts import Stance
from hollowlint.model.mentions import Echo
from hollowlint.model.sentence import Sentence
from hollowlint.model.source import Span
from hollowlint.statements.names.echoes import is_denied
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Grammar

_GRAMMAR = Grammar("mechanics")
_ORDER = frozenset(("initiative", "order"))
_NEGATIVE_PARTS = ("FIXED_ORDER_NO_ROLL", "DEFENCE_AVERT")  # "no roll" and "take no damage" deny nothing
# A book that drops one way to defend may keep another, and then it calls that one by name.
_DEFENCES = words("dodge dodges parry parries block blocks save saves")


def described_mechanics(reading: Reading) -> Iterator[Echo]:
    retired = {} if reading.is_table else reading.table.view(_retired_mechanics)
    gates = [_gates(mechanic) for mechanic in retired]
    for sentence in reading.sentences if retired else ():
        if sentence.stance is Stance.FICTION or all(any(map(sentence.words.isdisjoint, parts)) for parts in gates):
            continue
        parts = [phrase.children[0] for phrase in _GRAMMAR.find("part", sentence)]
        for mechanic, source in retired.items():
            own = [part for part in parts if part.name.startswith(mechanic)]
            if len({part.name for part in own}) == len(_gates(mechanic)) and not _is_kept(mechanic, sentence):
                denied = is_denied(sentence, [part.start for part in own if part.name not in _NEGATIVE_PARTS])
                yield Echo(sentence.evidence(own[0].start, own[-1].end), source, close=True, denied=denied)


def _is_kept(mechanic: str, sentence: Sentence) -> bool:
    return mechanic == "DEFENCE" and not _DEFENCES.isdisjoint(sentence.words)


@cache
def _gates(mechanic: str) -> list[frozenset[str]]:
    """A description holds a word from each set."""
    return [_GRAMMAR.telling_words(part) for part in _GRAMMAR.terminals if part.startswith(f"{mechanic}_")]


def _retired_mechanics(table: DeviationTable) -> dict[str, Span]:
    """A name must be the mechanic's whole name: "side initiative" leaves other kinds alive."""
    retired = {}
    for fact in table.facts:
        if isinstance(fact, Retirement | RetiredWording):
            tokens = tokenize(text := fact.name if isinstance(fact, Retirement) else fact.text)
            sentence = Sentence(Block(BlockKind.PARAGRAPH, text, fact.span.path, ()), 0, tokens, frozenset())
            for name in _GRAMMAR.find("name", sentence):
                mechanic = name.children[0].name
                is_about_order = not _ORDER.isdisjoint(key_of(fact.evidence.entry).split())
                is_whole = (name.start, name.end) == (0, len(tokens))
                if {"EXPLODING": True, "FIXED_ORDER": is_about_order}.get(mechanic, is_whole):
                    retired[mechanic] = fact.span
    return retired
