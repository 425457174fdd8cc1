"""Paragraphs and tables of the book, as the items of a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from hollowlint.language.tokens import tokenize
from hollowlint.language.words import capitalised, words
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Grid
from hollowlint.model.findings import Kind
from hollowlint.model.pages import Item, Line, Notice, Table
from hollowlint.model.prose import Paragraph, RuleSentence
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement
from hollowlint.model.styled import carried, joined
from hollowlint.sheets.contents import Contents, Part
from hollowlint.sheets.disputes import BLANK, Dispute, Disputes
from hollowlint.sheets.likeness import gist, is_said_by
from hollowlint.sheets.odds import odds_charts
from hollowlint.sheets.tracks import track_boxes

_FORMULA_GLUE = words("a the you your is equals equal roll rolls = . , ; : and")
_REASONS = {Kind.STALE_TERM: "it is superseded", Kind.RETIRED_RULE: "it is retired"}
_SHORT_BULLET = 130
_FORMULAS = "\0"  # the caption of a formula's row until it has met its neighbours


class Compositor:
    def __init__(self, contents: Contents, disputes: Disputes) -> None:
        self.contents = contents
        self.disputes = disputes
        self._aids: dict[str, list[tuple[Span, Table]]] = defaultdict(list)
        for span, aid in dict([*track_boxes(contents.graph), *odds_charts(contents.graph)]).items():
            self._aids[span.path].append((span, aid))

    def items(self, parts: Iterable[Part], *, bulleted: bool = False) -> list[Item]:
        """The deviation table's long paragraphs read better `bulleted`. The manuscript's prose stays prose."""
        items: list[Item] = []
        for part in parts:
            items += self.table(part) if isinstance(part, Grid) else self._paragraph(part, bulleted)
            spans = [part.span] if isinstance(part, Grid) else [statement.span for statement in part.statements]
            for place, aid in self._aids.get(part.span.path, ()):
                if any(span.contains(place) and not self.disputes.within(span) for span in spans):
                    spelled = [each for each in items if isinstance(each, Table) and _steps(each) == _steps(aid)]
                    if spelled:
                        items[items.index(spelled[-1])] = replace(spelled[-1], form=aid.form)
                    else:
                        items.append(aid)
        return _tidied(items)

    def table(self, grid: Grid, caption: str = "", pointer: str = "") -> list[Item]:
        """With a note for each cell that is not the book's own."""
        rows, notes = [list(row) for row in grid.rows], list[Item]()
        self.disputes.note_printed(grid.span)
        for row, spans in zip(rows, grid.cells, strict=True) if self.disputes.within(grid.span) else ():
            for column, span in enumerate(spans):
                row[column] = self._cell(span, row[column], notes)
        return [Table(tuple(map(tuple, rows)), caption, pointer, grid.headed), *dict.fromkeys(notes)]

    def _cell(self, span: Span, text: str, notes: list[Item]) -> str:
        rulings = {dispute: self.disputes.ruling(dispute) for dispute in self.disputes.renamed(span, text)[1]}
        changes = self._new_names(span)
        for dispute, ruling in rulings.items():
            notes.append(
                Line(f"† {ruling.text}", pointer=ruling.pointer, bullet=False) if ruling else _left_out(dispute)
            )
            if span.contains(dispute.finding.span):
                changes[dispute] = ruling.value if ruling and ruling.value and text == dispute.words else BLANK
        text, missed = self.disputes.replaced(span, text, changes)
        is_ruled = any(rulings.get(dispute) for dispute in changes)
        return (BLANK if missed else text) + (" †" if is_ruled else "")

    def _new_names(self, span: Span) -> dict[Dispute, str]:
        return {dispute: dispute.new_name for dispute in self.disputes.within(span) if dispute.new_name}

    def _paragraph(self, paragraph: Paragraph, bulleted: bool) -> Iterator[Item]:
        """A list item or a named rule stays in one piece. Other prose is parted between sentences to make bullets."""
        lead = paragraph.evidence.lead if paragraph.kind is not BlockKind.CELL else ""
        is_item = paragraph.kind is BlockKind.ITEM
        depth = max(paragraph.level - 1, 0) if is_item else 0
        shape = Line("", bullet=is_item, depth=depth, number=paragraph.number, listed=is_item)
        pending: list[str] = []
        for statement in paragraph.statements:
            text, others = self._statement(statement)
            leans = not bulleted or statement.set_apart or gist(text).follows_on
            joins = is_item or lead or leans or sum(map(len, [*pending, text])) < _SHORT_BULLET
            if pending and (not joins or (others and not is_item and not lead)):
                yield _line(shape, pending, lead)
            pending += filter(None, [text])
            if others and pending:
                yield _line(shape, pending, lead)
            yield from others
        if pending:
            yield _line(shape, pending, lead)

    def _statement(self, statement: RuleSentence) -> tuple[str, list[Item]]:
        """Its words, and what follows them."""
        text, unsettled = self.disputes.renamed(statement.span, statement.text)
        if unsettled:
            return self._overruled(statement, unsettled)

        def renamed(rows: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
            return tuple(tuple(self.disputes.renamed(statement.span, cell)[0] for cell in row) for row in rows)

        # A table's cells cannot tell an old name from the same word rightly used.
        if (
            statement.tabulated
            or statement.set_apart
            or any(dispute.pattern.search(text) for dispute in self.disputes.within(statement.span))
        ):
            return text, []
        if grid := self.contents.spelled.get(statement.span):
            ((before, title),) = renamed([(grid.before, grid.title)])
            return before, [Table(renamed(grid.rows), title, headed=grid.headed)]
        if rows := formula_rows(statement.text, self.contents.formulas.get(statement.span, ())):
            return "", [Table(renamed(rows), _FORMULAS, headed=False)]
        return text, []

    def _overruled(self, statement: RuleSentence, disputes: Sequence[Dispute]) -> tuple[str, list[Item]]:
        """The authority's sentence. The blamed one stays, with a blank, only if it says something more."""
        rulings = [self.disputes.ruling(dispute) for dispute in disputes]
        instead = [
            Line(ruling.text, pointer=ruling.pointer) if ruling else _left_out(dispute)
            for dispute, ruling in zip(disputes, rulings, strict=True)
        ]
        changes = self._new_names(statement.span) | dict.fromkeys(disputes, BLANK)
        text, missed = self.disputes.replaced(statement.span, statement.text, changes)
        is_retired = any(dispute.finding.kind is Kind.RETIRED_RULE for dispute in disputes)
        is_said = any(rulings) and is_said_by(text, [" ".join(ruling.text for ruling in rulings if ruling)], share=0)
        instead += map(_left_out, missed if gist(statement.text).is_exception else ())
        return "" if missed or is_retired or is_said else text, [*dict.fromkeys(instead)]


def lists_set_apart(items: Sequence[Item]) -> Iterator[Item]:
    """Beside a list of the book's own, prose loses its bullets, which would make it one more option."""
    for _, run in groupby(items, lambda item: isinstance(item, Line)):
        neighbours = list(run)
        has_list = any(isinstance(item, Line) and item.listed for item in neighbours)
        for item in neighbours:
            yield replace(item, bullet=item.listed) if has_list and isinstance(item, Line) else item


def as_prose(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(replace(item, bullet=item.listed) if isinstance(item, Line) else item for item in items)


def _steps(table: Table) -> list[str]:
    return [cell.casefold() for row in table.rows for cell in row]


def _left_out(dispute: Dispute) -> Notice:
    return Notice(
        f"Something is left out here, because {_REASONS.get(dispute.finding.kind, 'the book contradicts it')}."
    )


def formula_rows(text: str, formulas: Sequence[Statement]) -> tuple[tuple[str, str], ...]:
    """Name or condition, and formula. None unless these account for every word of the sentence."""
    rows = []
    for formula in formulas:
        name = formula.owner_text if not formula.implied and formula.owner_text in text else ""
        for piece in (formula.text, formula.condition_text, name):
            if piece not in text:
                return ()
            text = text.replace(piece, " ", 1) if piece else text
        if not (name or formula.condition_text) or " and " in formula.text:
            return ()
        rows.append((capitalised(", ".join(filter(None, [name, formula.condition_text]))), formula.text))
    rest = [token.norm for token in tokenize(text)]
    # "…, and if it is even, you may move" adds an effect. In a row, it would be a condition on the formula.
    return tuple(rows) if _FORMULA_GLUE.issuperset(rest) and rest.count("and") < len(rows) else ()


def _line(shape: Line, sentences: list[str], lead: str) -> Line:
    """Takes the sentences out of their list."""
    text = joined(sentences)
    sentences.clear()
    end = len(lead) + (text[len(lead) : len(lead) + 1] in (".", ":"))
    if lead and text.startswith(lead) and text[end : end + 1] in ("", " "):
        shape, text = replace(shape, lead=text[:end]), carried(text, text[end:].lstrip())
    introduces = not text or text.endswith(":")
    return replace(shape, text=text, bullet=shape.bullet or not introduces)


def _repeats_label(item: Item, before: Item | None) -> bool:
    """A box's title may be its first line too."""
    if not (isinstance(item, Line) and isinstance(before, Line)) or item.lead or item.listed:
        return False
    return f"{before.lead} {before.text}".strip() == f"{item.text}:"


def _tidied(items: Iterable[Item]) -> list[Item]:
    """Neighbouring formulas share a table, and a ruling is given once."""
    tidy: list[Item] = []
    rulings: set[Item] = set()
    for item in items:
        last = tidy[-1] if tidy else None
        if isinstance(item, Table) and isinstance(last, Table) and item.caption == last.caption == _FORMULAS:
            tidy[-1] = replace(last, rows=last.rows + item.rows)
        elif item not in rulings and not _repeats_label(item, last):
            tidy.append(item)
        if isinstance(item, Notice) or (isinstance(item, Line) and item.pointer):
            rulings.add(item)
    return [
        replace(item, caption="") if isinstance(item, Table) and item.caption == _FORMULAS else item for item in tidy
    ]
