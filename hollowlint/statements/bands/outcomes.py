"""Ranges outside tables: in bullets, in headings, and in the outcomes of a move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.language.words import words
from hollowlint.model.bands import Band, BandTable, Form
from hollowlint.model.document import BlockKind, ItemList
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.statements.bands.context import introducing_die, is_modified, paragraphs, table_names
from hollowlint.statements.bands.ranges import GRAMMAR, bands_at
from hollowlint.statements.reading import Reading

_AFTER_RANGE = words(": , . — - ) = ;")
_BEFORE_RANGE = words(": , ; ( · and")
_RANGE_MARKS = words("- + to more less higher lower better")
_SHORTEST_OUTCOMES = 8  # in tokens
_CUE_ENDS = words("on a an of")


def band_blocks(reading: Reading) -> Iterator[BandTable]:
    """Bullets, sibling headings or paragraphs in a row that each open with a range."""
    for bullets in (bullets for bullets in reading.document.lists if bullets.items):
        if table := _opened_by_ranges(reading, bullets.items) or _numbered(reading, bullets):
            yield table
    siblings = defaultdict(list)
    for index, block in enumerate(reading.document.blocks):
        if block.kind in (BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.CODE) and _opening_band(reading, index):
            siblings[block.section, block.kind].append(index)
    for (_, kind), run in siblings.items():
        in_a_row = kind is BlockKind.HEADING or run[-1] - run[0] == len(run) - 1
        if in_a_row and (table := _opened_by_ranges(reading, run)):
            yield table


def _opening_band(reading: Reading, index: int) -> Band | None:
    """ "7–9: …", "On a 7–9, …" or "Weak hit (7–9): …"."""
    for sentence in reading.by_block[index][:1]:
        tokens = sentence.tokens if TokenKind.NUMBER in sentence.words or TokenKind.SIGNED in sentence.words else ()
        first = next((at for at, token in enumerate(tokens[:7]) if token.number is not None), None)
        if first is None:
            return None
        cue = GRAMMAR.match("outcome", sentence) if first else None
        at = cue.end if cue else first if tokens[first - 1].norm == "(" else 0
        bands, end = bands_at(sentence, at)
        if not cue and end < len(tokens) - 1 and tokens[end].kind is TokenKind.WORD and tokens[end + 1].norm in ":—":
            bands, end = bands_at(sentence, at, with_units=True)
        is_set_off = (
            end >= len(tokens)
            or tokens[end].norm in _AFTER_RANGE
            or bool(sentence.lead)
            or sentence.block.kind is BlockKind.CODE
        )
        if len(bands) == 1 and (cue or is_set_off or bands[0].low != bands[0].high):
            return bands[0]
    return None


def _opened_by_ranges(reading: Reading, run: Sequence[int]) -> BandTable | None:
    bands = [band for index in run if (band := _opening_band(reading, index))]
    if len(bands) < 2 or 2 * len(bands) <= len(run):
        return None
    table = _table(reading, run[0], run[-1], bands, Form.BLOCKS, partial=len(bands) < len(run))
    return table if table.dice or any(band.low != band.high for band in bands) else None


def _numbered(reading: Reading, bullets: ItemList) -> BandTable | None:
    if not bullets.ordered or bullets.parent >= 0 or not introducing_die(reading, bullets.items[0]):
        return None
    blocks = reading.document.blocks
    bands = [Band(place, place, str(place), blocks[item].span()) for place, item in enumerate(bullets.items, 1)]
    return _table(reading, bullets.items[0], bullets.items[-1], bands, Form.NUMBERED, partial=False)


def _table(reading: Reading, first: int, last: int, bands: list[Band], form: Form, partial: bool) -> BandTable:
    die = introducing_die(reading, first)
    evidence, dice = (die.evidence, (die.dice,)) if die else (reading.evidence(first), ())
    modified = is_modified([*paragraphs(reading, first, -1), *paragraphs(reading, last, 1)])
    names = table_names(reading, first)
    return BandTable(evidence, tuple(bands), form, dice, False, modified, partial, names)


def band_prose(reading: Reading) -> Iterator[BandTable]:
    """ "On a 10+, … On a 7–9, …", or after a die, "1–2 rain, 3–4 fog, 5–6 sun"."""
    for sentences in reading.by_block:
        if len(sentences) == 1 and len(sentences[0].tokens) < _SHORTEST_OUTCOMES:
            continue
        if not any(TokenKind.NUMBER in s.words and not _RANGE_MARKS.isdisjoint(s.words) for s in sentences):
            continue
        has_die = any(map(_names_a_roll, sentences))
        found = [(sentence, band) for sentence in sentences for band in _outcomes(sentence, has_die)]
        bands = tuple(band for _, band in found)
        if len(bands) > 1 and any(band.low != band.high for band in bands):
            yield BandTable(found[0][0].evidence(), bands, Form.PROSE)


def _names_a_roll(sentence: Sentence) -> bool:
    in_lead = any(token.dice and token.end <= len(sentence.lead) for token in sentence.tokens[:8])
    return TokenKind.DICE in sentence.words and (in_lead or GRAMMAR.cued(sentence, "ROLL"))


def _outcomes(sentence: Sentence, is_expected: bool) -> Iterator[Band]:
    """After a die or a first outcome, a range that opens a clause needs no "on a"."""
    tokens = sentence.tokens
    done = 0
    for at, token in enumerate(tokens):
        if token.kind is not TokenKind.NUMBER or at < done:
            continue
        before = tokens[at - 1].norm if at else ":"
        cues = (GRAMMAR.match("outcome", sentence, start) for start in range(max(at - 2, 0), at))
        is_cued = before in _CUE_ENDS and any(cue and cue.end == at for cue in cues)
        if is_cued or (before in _BEFORE_RANGE and token.text.isdecimal()):
            bands, done = bands_at(sentence, at)
            is_labelled = sentence.key(done, done + 1) in (":", "=")
            is_expected = is_expected or is_cued
            yield from bands if is_expected or is_labelled else ()
