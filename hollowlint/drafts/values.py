"""Each changed value, with the places that still give the old one."""

from collections.abc import Iterator, Sequence

from hollowlint.drafts.alignment import Alignment
from hollowlint.drafts.changes import Change, Doubt, Leftover, Sort
from hollowlint.drafts.concordance import Concordance
from hollowlint.drafts.draft import Draft, Line
from hollowlint.drafts.figures import Figure, figures_in
from hollowlint.drafts.restatements import Match, Restatements
from hollowlint.drafts.value_edits import ValueEdit, series_keys
from hollowlint.model.facts import Stance
from hollowlint.model.sections import Purpose

_LEAST_ODDS = {Doubt.SURE: 0.0, Doubt.LIKELY: -0.7, Doubt.POSSIBLE: -3.0}
_MOST_UNSURE = 5


def value_changes(
    edits: Sequence[ValueEdit], alignment: Alignment, draft: Draft, concordance: Concordance
) -> Iterator[Change]:
    restatements = Restatements(draft, concordance)
    rewritten = {edit.now.span for edit in edits}
    visited = {(edit.now.line, edit.was.key, edit.now.key) for edit in edits}
    added = set(alignment.added)
    for edit in edits:
        line = edit.now.line
        if not line.sets_a_rule or not line.is_current(edit.now.at):
            continue
        sure: list[Leftover] = []
        unsure: list[Leftover] = []
        for match in restatements.of(edit):
            figure = match.figure
            is_dealt_with = figure.span in rewritten or (figure.line, edit.was.key, edit.now.key) in visited
            if not is_dealt_with and (doubt := _doubt(edit, match, figure.line in added)):
                replacement = edit.now.spelt_as(figure) if edit.replaces else ""
                leftover = Leftover(figure.span, figure.line.span, figure.text, doubt, replacement)
                (sure if doubt is Doubt.SURE else unsure).append(leftover)
        seen = {leftover.sentence for leftover in (*sure, *unsure)}
        examples = [
            Leftover(each.span, each.span, "", Doubt.POSSIBLE) for each in _examples(line) if each.span not in seen
        ]
        leftovers = [*sure, *unsure[:_MOST_UNSURE], *examples[:1]]
        yield Change(Sort.VALUE, line.subject, edit.was_text, edit.now_text, edit.now.span, edit.was.span, leftovers)


def _doubt(edit: ValueEdit, match: Match, is_new: bool) -> Doubt | None:
    """A new sentence was written with the change in mind, and a variant's value is its own."""
    figure = match.figure
    doubt = next((doubt for doubt, least in _LEAST_ODDS.items() if match.odds > least), None)
    if not doubt or not _could_be_stale(edit, figure) or not figure.line.is_current(figure.at):
        return None
    leaves_a_variant = (
        edit.now.line.section.purpose is Purpose.VARIANT and figure.line.heading is not edit.now.line.heading
    )
    return Doubt.LIKELY if doubt is Doubt.SURE and (is_new or leaves_a_variant) else doubt


def _could_be_stale(edit: ValueEdit, figure: Figure) -> bool:
    if edit.was.is_word or edit.now.is_word:
        is_up_to_date = edit.now.key in figure.line.keys and edit.now.key not in edit.was.line.keys
        is_alike = figure.is_term or not edit.was.is_term
        return not is_up_to_date and is_alike and figure.is_operand == (edit.was.is_operand or not edit.replaces)
    if edit.company:
        return series_keys(figure) == edit.company
    return edit.replaces or figure.unit == edit.was.unit


def _examples(line: Line) -> Iterator[Line]:
    """A worked example straight after a rule may rest on its value without giving it."""
    index, blocks = line.sentence.block_index, line.heading.opening.blocks
    following = line.draft.lines(line.block.path, index + 1) if index + 1 in blocks else []
    for each in (*line.neighbours[line.place + 1 :], *following):
        if figures_in(each) and each.stance is Stance.EXAMPLE:
            yield each
