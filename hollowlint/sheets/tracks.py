"""Boxes to tick for each of a book's tracks."""

import re
from collections.abc import Iterator

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.sets.known import track_of
from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import capitalised, words
from hollowlint.model.facts import Origin, Passage
from hollowlint.model.pages import Table
from hollowlint.model.prose import Paragraph
from hollowlint.model.source import Span
from hollowlint.model.statements import members_of
from hollowlint.model.value import Members
from hollowlint.sheets.likeness import gist

_TICKED = words("track clock meter gauge")  # ranges and difficulties have an order too, but nobody marks them off
_MOST_BOXES, _MOST_NUMBERED = 8, 12
_DESCRIBED = re.compile(r"\bis an? $")  # "The track is a tally of rope, oil and bread" names no steps
_TRACK = rf"\b(?:{'|'.join(sorted(_TICKED))})s?\b"
_LENGTH = re.compile(
    rf"\bha(?:s|ve) (?P<boxes>\w+) (?:\w+ )?boxes(?=[.,;]| on\b)"
    rf"|{_TRACK} (?:has|have|of|with) (?P<steps>\w+) (?:boxes|segments|steps|ticks)(?=[.,;]| and\b)"
    rf"|\ban? (?P<sized>\w+)-(?:(?:segment|box|step|stage|level|tier)(?:ed)? (?:\w+ )?{_TRACK}|clock\b)(?! or\b)"
    rf"|{_TRACK}[^.;]{{0,30}} (?:runs|goes) from (?P<first>[01]) to (?P<last>\w+)(?=[.,;](?!\d)| and\b)",
    re.IGNORECASE,
)


def track_boxes(graph: RuleGraph) -> list[tuple[Span, Table]]:
    """Each with the place that it follows."""
    return [*_named_tracks(graph), *_counted_tracks(graph)]


def _named_tracks(graph: RuleGraph) -> Iterator[tuple[Span, Table]]:
    """Wherever a sentence gives the steps in their settled order."""
    rulings = (slot.ruling for slot in graph.slots() if slot.ruling)
    tracks = [
        each
        for ruling in rulings
        if isinstance(ruling.statement.value, Members) and (track := track_of(ruling))
        for each in (ruling.statement, *ruling.agreeing)
        if members_of(each).keys == members_of(track).keys
    ]
    sentences = {each.span: each.text for each in graph.facts(Passage)} if tracks else {}
    for track in tracks:
        members, place = members_of(track).members, track.evidence
        named = sentences.get(place.sentence, "").partition(members[0].name)[0] if members else ""
        about = key_of(" ".join([track.owner, named, place.lead, *place.headings[-1:], place.entry]))
        are_steps = place.origin is not Origin.TABLE and not _DESCRIBED.search(named)
        if are_steps and 2 < len(members) <= _MOST_BOXES and not _TICKED.isdisjoint(about.split()):
            yield members[-1].span, Table((tuple(capitalised(m.name) for m in members),), headed=False, form="track")


def _counted_tracks(graph: RuleGraph) -> Iterator[tuple[Span, Table]]:
    """Those that have a length in place of named steps, which no condition or bound puts in doubt."""
    for sentence in (each for paragraph in graph.facts(Paragraph) for each in paragraph.statements):
        if not any(word in sentence.text.lower() for word in ("boxes", *_TICKED)) or sentence.set_apart:
            continue
        found, own = list(_LENGTH.finditer(sentence.text)), gist(sentence.text)
        if len(found) == 1 and not (own.conditions or own.limits):
            length = next(filter(None, found[0].group("boxes", "steps", "sized", "last")))
            last = tokenize(length)[0].number or 0
            first = int(found[0]["first"] or 1)
            if 2 < last - first + 1 <= _MOST_NUMBERED:
                steps = tuple(map(str, range(first, int(last) + 1)))
                yield sentence.span, Table((steps,), headed=False, form="track")
