"""Counts the rule sentences that gave a fact, and keeps the places of those that did not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hollowlint.extract.reading import Reading
from hollowlint.model.coverage import Tally
from hollowlint.model.deviations import Alias, Part, Rename, Retirement
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Fact, Stance
from hollowlint.model.formulas import Formula
from hollowlint.model.lists import Count, Enumeration, Position
from hollowlint.model.sentence import Sentence
from hollowlint.model.span_set import SpanSet
from hollowlint.model.tokens import TokenKind
from hollowlint.model.values import Quantity

# The facts that state a rule and that some check compares. A mention or a pointer says nothing of the rule itself.
COMPARED = frozenset({Alias, Count, Enumeration, Formula, Position, Quantity, Rename, Retirement})
_NUMERIC = frozenset({TokenKind.NUMBER, TokenKind.SIGNED, TokenKind.DICE})


def tallies(reading: Reading, facts: Iterable[Fact]) -> Iterator[Tally]:
    stated = SpanSet(fact.span for fact in facts if type(fact) in COMPARED)
    by_entry = defaultdict(list)
    for sentence in reading.sentences:
        if _states_a_rule(reading, sentence):
            by_entry[sentence.entry].append(sentence)
    for sentences in by_entry.values():
        spans = [sentence.span() for sentence in sentences]
        missed = tuple((span.start, span.end) for span in spans if not stated.overlaps(span))
        yield Tally(sentences[0].evidence(), len(spans) - len(missed), missed)


def _states_a_rule(reading: Reading, sentence: Sentence) -> bool:
    """In the table, all that an entry says now. In a chapter, where most text is not rules, what gives a number."""
    if sentence.stance is not Stance.RULE:
        return False
    if reading.is_table:
        place = reading.table.blocks.get((reading.document.path, sentence.block_index))
        return place is not None and place.part is Part.NOW
    if _NUMERIC.isdisjoint(sentence.words) or sentence.block.kind is BlockKind.HEADING or sentence.block.row == 0:
        return False
    return any(token.kind in _NUMERIC and token.norm != "one" for token in sentence.tokens)
