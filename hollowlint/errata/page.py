"""Errata as a printable page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from hollowlint.errata.changes import Change, Verb
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.facts import Evidence, Origin
from hollowlint.model.pages import Line, Notice, Page, Section

Cite = Callable[[Evidence], tuple[str, str]]  # a place's file and line, and its words
_MOST_PLACES = 12
_TITLES = {Verb.REVIEW: "To review"}


def errata_page(
    changes: Sequence[Change], old: RuleGraph, new: RuleGraph, drafts: str, remarks: Sequence[str], cite: Cite
) -> Page:
    """`drafts` names the two drafts, and `remarks` close the page."""
    sections = [
        Section(
            _TITLES.get(verb, verb.capitalize()),
            tuple(
                line
                for change in group
                for line in (_line(change, old if change.in_old_draft else new), *_tasks(change, new, cite))
            ),
        )
        for verb, group in groupby(changes, lambda change: change.verb)
    ]
    notices = tuple(map(Notice, [*([] if changes else ["No change to a rule was found."]), *remarks]))
    return Page("errata", "Errata", (*sections, *([Section("", notices)] if notices else [])), drafts, columns=1)


def _line(change: Change, graph: RuleGraph) -> Line:
    pointer = _listed(_chapter(place, graph) for place in change.places)
    text = _text(change)
    return Line(text, lead=change.subject + (":" if text else "") if change.subject else "", pointer=pointer)


def _tasks(change: Change, graph: RuleGraph, cite: Cite) -> Iterator[Line]:
    for label, places in (("sure", change.stale), ("read", change.to_read)):
        for place in {each.sentence: each for each in places}.values():
            where, words = cite(place)
            yield Line(f"“{words}”", label, f"{_heading(place, graph)}, {where}", depth=1, task=True)


def _text(change: Change) -> str:
    was, now = change.was, change.now
    match change.verb:
        case Verb.RENAMED:
            count = "1 place" if change.uses == 1 else f"{change.uses:,} places"
            return f"{was} is now {now}{f' ({count})' if change.uses else ''}."
        case Verb.CHANGED | Verb.MOVED:
            return f"was {was}, now {now}."
        case Verb.RETIRED:
            return was or (now and f"use {now}.")
        case Verb.ADDED:
            return now
    return f"was “{was}”, now “{now}”" if was and now else f"added “{now}”" if now else f"removed “{was}”"


def _chapter(place: Evidence, graph: RuleGraph) -> str:
    if place.origin is Origin.DEVIATION:
        return "deviation table"
    chapter = graph.chapter_at(place.span)
    if chapter and chapter.number is not None:
        return f"Ch. {chapter.number}"
    return chapter.title if chapter else place.span.path


def _heading(place: Evidence, graph: RuleGraph) -> str:
    heading = place.entry or "".join(place.headings[1:][-1:])
    return " › ".join(filter(None, [_chapter(place, graph), heading]))


def _listed(places: Iterable[str]) -> str:
    names = list(dict.fromkeys(places))
    more = [f"and {len(names) - _MOST_PLACES:,} more"] if len(names) > _MOST_PLACES else []
    return "; ".join([*names[:_MOST_PLACES], *more])
