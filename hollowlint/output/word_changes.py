"""Fixes as tracked changes, for a writer to accept or reject in Word."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import groupby

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from hollowlint.model.findings import Fix
from hollowlint.output.word_runs import own_run, split_runs, text_element
from hollowlint.readers.word_margin import OUR_NAME
from hollowlint.readers.word_text import FALLBACK, PARAGRAPH, RUN_PROPERTIES, TEXT, TEXT_BOX, Piece, WordText
from hollowlint.readers.word_xml import AUTHOR, ID, Element, descend, setting

_INSERTIONS = (qn("w:ins"), qn("w:moveTo"))
_DELETION, _FORMAT_CHANGE, _CONTROL, _SOFT_HYPHEN = map(qn, ["w:del", "w:rPrChange", "w:sdt", "w:softHyphen"])
_UNSEEN = (qn("w:lastRenderedPageBreak"), qn("w:commentReference"), TEXT)  # a word runs on across these
_GAP = re.compile(r"([\s-]+)")


def trackable(word_text: WordText, fixes: Iterable[Fix]) -> list[Fix]:
    """Those that replace words of one paragraph, in a place where Word would keep the change."""
    kept = []
    for fix, paragraph in _placed(word_text, fixes):
        _, start, end = fix.span
        found = word_text.paragraphs[paragraph]
        runs = (piece.run for piece in found.pieces if piece.start < end and start < piece.end)
        if start < end <= found.end and word_text.text[start:end] != fix.replacement and all(map(_is_free, runs)):
            kept.append(fix)
    return kept


def track_changes(word_text: WordText, fixes: Iterable[Fix]) -> None:
    """The fixes are trackable, and do not overlap. The changes have no ids yet."""
    stamp = {AUTHOR: OUR_NAME, qn("w:date"): datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")}
    for fix, paragraph in _placed(word_text, sorted(fixes, reverse=True)):  # so that earlier offsets hold
        start = word_text.paragraphs[paragraph].start
        shares = _shares(word_text.text[fix.span.start : fix.span.end], fix.replacement)
        for each in (paragraph, *_twins(word_text, paragraph)):
            split_runs(word_text.pieces_of(each, start), fix.span[1:])
            for stretch in list(_stretches(word_text.pieces_of(each, start), fix.span.start, shares)):
                _replace(stretch, stamp)


def _placed(word_text: WordText, fixes: Iterable[Fix]) -> Iterator[tuple[Fix, Element]]:
    paragraphs = list(word_text.paragraphs)
    starts = [each.start for each in word_text.paragraphs.values()]
    return ((fix, paragraphs[bisect_right(starts, fix.span.start) - 1]) for fix in fixes)


def _is_free(run: Element) -> bool:
    """Word refills a content control that is bound to data, and takes no insertion inside another."""
    for control in run.iterancestors(_CONTROL):
        is_locked = setting(control, "sdtPr", "lock") in ("contentLocked", "sdtContentLocked")
        if is_locked or descend(control, "sdtPr", "dataBinding") is not None:
            return False
    return bool(next(_home(run).iterancestors(PARAGRAPH, TEXT_BOX, *_INSERTIONS), run).tag not in _INSERTIONS)


def _home(run: Element) -> Element:
    """Its paragraph, or the link, field or control that it is in."""
    return next(each for each in run.iterancestors() if each.tag not in _INSERTIONS)


def _twins(word_text: WordText, paragraph: Element) -> Iterator[Element]:
    """The same paragraph in the second copy of a text box."""

    def text_of(element: Element) -> str:
        return "".join(piece.text for piece in word_text.pieces_of(element, 0))

    for shape in paragraph.iterancestors():
        if shape.tag != FALLBACK and (fallback := shape.getnext()) is not None and fallback.tag == FALLBACK:
            pairs = zip(shape.iter(PARAGRAPH), fallback.iter(PARAGRAPH), strict=False)
            yield from (twin for own, twin in pairs if own is paragraph and text_of(twin) == text_of(own))


def _shares(old: str, new: str) -> list[str]:
    """The new text for each old character, word for word and letter for letter, so that formatting carries over."""
    olds, news = ([part for part in _GAP.split(text) if part] or [""] for text in (old, new))
    last = min(len(olds), len(news)) - 1
    shares = []
    for was, now in zip([*olds[:last], "".join(olds[last:])], [*news[:last], "".join(news[last:])], strict=True):
        shares += [*(now[at : at + 1] for at in range(len(was) - 1)), now[len(was) - 1 :]]
    return shares


def _stretches(pieces: Iterable[Piece], start: int, shares: Sequence[str]) -> Iterator[list[tuple[Piece, str]]]:
    """What can be replaced as one, each piece with its new text. A link's edge, a note or a tab parts two."""
    stretch: list[tuple[Piece, str]] = []
    for piece in pieces:
        if piece.end <= start or piece.start >= start + len(shares):
            continue
        new, tag = "".join(shares[piece.start - start : piece.end - start]), piece.element.tag
        if not piece.text and tag in _UNSEEN:
            continue
        stays = tag not in (TEXT, _SOFT_HYPHEN) and (new == piece.text or (new.isspace() and piece.text.isspace()))
        if stretch and (stays or _home(piece.run) is not _home(stretch[-1][0].run)):
            yield stretch
            stretch = []
        if not stays:
            stretch.append((piece, new))
    if stretch:
        yield stretch


def _replace(stretch: Sequence[tuple[Piece, str]], stamp: dict[str, str]) -> None:
    if all(piece.text == new for piece, new in stretch):
        return
    insertion = OxmlElement("w:ins", stamp)
    for _, alike in groupby((pair for pair in stretch if pair[1]), lambda pair: _look(pair[0].run)):
        pieces, texts = zip(*alike, strict=True)
        insertion.append(_run_like(pieces[0].run, "".join(texts)))
    deletion = None
    for piece, _ in stretch:
        run = own_run(piece.element)
        if deletion is None or run.getprevious() is not deletion:
            run.addprevious(deletion := OxmlElement("w:del", stamp))
        deletion.append(run)
        if piece.element.tag == TEXT:
            piece.element.tag = qn("w:delText")
    if len(insertion):
        _outside_insertions(deletion).addnext(insertion)


def _look(run: Element) -> list[tuple[str, list[tuple[str, str]]]]:
    return [(each.tag, each.items()) for properties in run.iterchildren(RUN_PROPERTIES) for each in properties.iter()]


def _run_like(model: Element, text: str) -> Element:
    run = OxmlElement("w:r")
    run.extend([*map(deepcopy, model.iterchildren(RUN_PROPERTIES)), text_element(text)])
    for change in list(run.iter(_FORMAT_CHANGE, _DELETION, *_INSERTIONS)):  # these are someone else's
        change.getparent().remove(change)
    return run


def _outside_insertions(element: Element) -> Element:
    """Cuts someone's insertion in two after the element, as Word does, and returns what holds the element."""
    while (theirs := element.getparent()).tag in _INSERTIONS:
        if rest := list(element.itersiblings()):
            second = theirs.makeelement(theirs.tag, {key: value for key, value in theirs.items() if key != ID})
            theirs.addnext(second)
            second.extend(rest)
        element = theirs
    return element
