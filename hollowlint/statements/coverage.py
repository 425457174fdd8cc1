"""Counts the rule sentences that gave a fact, and keeps the places of those that did not."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.deviations.homes import chapter_pointers
from hollowlint.model.bands import BandTable, TableRoll
from hollowlint.model.coverage import Tally
from hollowlint.model.deviations import Alias, Citation, Part, Rename, RetiredWording, Retirement
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Fact, Stance
from hollowlint.model.formulas import DiceFigure, Equation, Odds
from hollowlint.model.references import Reference
from hollowlint.model.sentence import Sentence
from hollowlint.model.source import Span
from hollowlint.model.span_set import SpanSet
from hollowlint.model.statements import Statement
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.model.value import Members
from hollowlint.model.values import Quantity
from hollowlint.statements.reading import Reading

# The facts that state a rule and that some check compares. A mention or a pointer says nothing of the rule itself.
COMPARED = frozenset(
    {Alias, Rename, Retirement, RetiredWording}
    | {BandTable, Statement, TableRoll}
    | {DiceFigure, Equation, Odds, Quantity}
)
_LONGEST_POINTER = 10  # tokens; a longer sentence of an entry has more to say than where to look
_NUMERIC = frozenset({TokenKind.NUMBER, TokenKind.SIGNED, TokenKind.DICE})


def tallies(reading: Reading, facts: Sequence[Fact]) -> Iterator[Tally]:
    stated = SpanSet(span for fact in facts if type(fact) in COMPARED for span in _compared(fact, reading.is_table))
    by_entry = defaultdict(list)
    for sentence in reading.sentences:
        if _states_a_rule(reading, sentence):
            by_entry[sentence.entry].append(sentence)
    pointers = SpanSet(fact.span for fact in facts if type(fact) in (Reference, Citation))
    for sentences in by_entry.values():
        missed = [sentence for sentence in sentences if not stated.overlaps(sentence.span())]
        spans = (sentence.span() for sentence in missed if not _only_points(sentence, pointers, reading.is_table))
        yield Tally(sentences[0].evidence(), len(sentences) - len(missed), tuple(span[1:] for span in spans))


def _compared(fact: Fact, is_table: bool) -> list[Span]:
    """Of a list of bullets or sections, only the names are compared, and not what it says about them."""
    if isinstance(fact, Statement) and isinstance(listed := fact.value, Members):
        if not listed.inline:
            return [member.span for member in listed.members if is_table and listed.closed]
        return [fact.span] if fact.owner or listed.closed or listed.are_names else []
    if isinstance(fact, BandTable):
        return [fact.span, *(band.span for band in fact.bands)]
    return [fact.span]


def _states_a_rule(reading: Reading, sentence: Sentence) -> bool:
    """In the table, all that an entry says now. In a chapter, where most text is not rules, what gives a number."""
    if sentence.stance is not Stance.RULE:
        return False
    if reading.is_table:
        place = reading.table.blocks.get((reading.document.path, sentence.block_index))
        return place is not None and place.part is Part.NOW and bool(place.entry)
    block = sentence.block
    is_label = block.kind is BlockKind.HEADING or 0 in (block.row, block.column)
    return not (is_label or _NUMERIC.isdisjoint(sentence.words)) and any(map(_is_number, sentence.tokens))


def _only_points(sentence: Sentence, pointers: SpanSet, is_table: bool) -> bool:
    """ "Chapter 6 lists the prices" has a number, but no rule."""
    if is_table:
        is_short = len(sentence.tokens) <= _LONGEST_POINTER
        return is_short and (pointers.overlaps(sentence.span()) or bool(chapter_pointers(sentence)))
    if not pointers.overlaps(sentence.span()):
        return False
    numbers = (sentence.span(at, at + 1) for at, token in enumerate(sentence.tokens) if _is_number(token))
    return all(map(pointers.overlaps, numbers))


def _is_number(token: Token) -> bool:
    return token.kind in _NUMERIC and token.norm != "one"
