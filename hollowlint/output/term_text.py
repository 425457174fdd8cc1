"""A term's dossier in words, for the terminal and for an editor's hover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from click import style

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.views.dossier import Dependent, Dossier, Dossiers
from hollowlint.graph.views.plain_words import is_whole_cell, statement
from hollowlint.language.tokens import key_of
from hollowlint.model.facts import Fact, Stance
from hollowlint.model.mentions import Mention
from hollowlint.model.outline import NO_OUTLINE
from hollowlint.model.sections import Form
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement
from hollowlint.model.terms import Definition, Naming
from hollowlint.model.value import Formula
from hollowlint.output.report import Texts, WordPlace
from hollowlint.output.terminal import counted, printable, shortened
from hollowlint.sheets.items import formula_rows

_MOST_FACTS = 30
_MOST_LINES = 12
_Row = tuple[str, Span]


def headline(dossier: Dossier) -> str:
    remarks = "; ".join(filter(None, [dossier.standing, *dossier.other_names]))
    return printable(f"{dossier.name} ({remarks})" if remarks else dossier.name)


def explanation(term: Definition, graph: RuleGraph, texts: Texts) -> str:
    """The block that names a term, its own cells of a row, or for a heading the text under it."""
    section = graph.sections.at(term.span)
    if section.form is Form.ROW and section.span.overlaps(term.span):
        cells = (_labelled(cell.label, cell.text) for cell in section.opening.cells if cell.text)
        return shortened("; ".join(cells), 300)
    path, start, _ = term.span
    outline = texts.outlines.get(path, NO_OUTLINE)
    if term.naming is Naming.HEADING:
        start = next((at for at in outline.starts if at > start), start)
    words = texts.quote(Span(path, *outline.block_at(start)))
    is_header = term.naming is Naming.HEADING and " | " in words  # of a table, which explains nothing
    return "" if is_header else shortened(words, 300)


def fact_rows(dossier: Dossier, graph: RuleGraph, texts: Texts) -> list[_Row]:
    """Each different thing that is said, where it is said with most authority."""
    rows: dict[str, Span] = {}
    for fact in dossier.facts:
        wording = _wording(fact, graph, texts)
        owner = _owner(fact, graph)
        is_plain = not owner or key_of(owner) == dossier.key or owner.casefold() in wording.casefold()
        rows.setdefault(wording if is_plain else f"{shortened(owner, 45)} › {wording}", fact.span)
    return list(rows.items())


def _owner(fact: Fact, graph: RuleGraph) -> str:
    """The heading or record that a fact stands in, without which one foe's figure would pass for everyone's."""
    trail = () if fact.evidence.entry else graph.sections.at(fact.span).trail
    owners = (each for each in trail if each.is_record or each.form is Form.HEADING)
    return next((each.title for each in owners if each.is_headed and not each.is_field), "")


def _wording(fact: Fact, graph: RuleGraph, texts: Texts) -> str:
    """A value or formula alone would lose its conditions and caps, so its sentence is quoted unless it is all of it."""
    said, sentence = statement(fact), texts.quote(fact.evidence.sentence)
    is_amount = isinstance(fact, Statement) and (fact.phrasing or isinstance(fact.value, Formula))
    if said and (not is_amount or is_whole_cell(fact) or _is_whole_formula(fact, sentence)):
        return shortened(said.text, 200)
    row = graph.sections.at(fact.span)
    for cell in row.opening.cells:
        if cell.span.overlaps(fact.span):
            return shortened(_labelled(", ".join(filter(None, [row.title, cell.label])), cell.text), 200)
    return shortened(sentence, 200)


def _is_whole_formula(fact: Fact, sentence: str) -> bool:
    return isinstance(fact, Statement) and isinstance(fact.value, Formula) and bool(formula_rows(sentence, [fact]))


def _labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if label else text


def dossier_text(
    dossier: Dossier,
    graph: RuleGraph,
    texts: Texts,
    *,
    sure: Sequence[Mention],
    doubtful: Sequence[Mention],
    deliberate: Sequence[Mention],
) -> str:
    lines = [style(headline(dossier), bold=True)]
    if term := dossier.definition:
        trail = " › ".join(shortened(heading, 45) for heading in texts.headings(term.span))
        title = "First named" if term.naming is Naming.CAPITALS else "Defined"
        place = f"{printable(str(texts.place(term.span)))}  {trail}"
        lines += _section(title, filter(None, [place, explanation(term, graph, texts)]))
    facts = fact_rows(dossier, graph, texts)
    more = [f"and {len(facts) - _MOST_FACTS:,} more"] if len(facts) > _MOST_FACTS else []
    lines += _section("Facts", [*_placed(facts[:_MOST_FACTS], texts), *more] or ["None was understood."])
    totals = f"Uses: {len(sure):,} sure, {len(doubtful):,} doubtful, {counted(len(deliberate), 'deliberate mention')}"
    lines += _section(totals, _by_chapter([*sure, *doubtful], graph, texts))
    knock_ons = [
        *(_dependent(dependent, graph, texts) for dependent in graph.view(Dossiers).dependents(dossier.key)),
        *((f"list: {_wording(listing, graph, texts)}", listing.span) for listing in dossier.lists),
        *_entries_and_examples([*deliberate, *sure], texts),
    ]
    lines += _section("What depends on it", list(_placed(knock_ons, texts)) or ["Nothing that was understood."])
    return "\n".join([*lines, ""])


def _section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", style(title, bold=True), *(f"  {line}".rstrip() for line in lines)]


def _placed(rows: Iterable[_Row], texts: Texts) -> Iterator[str]:
    for text, span in rows:
        yield f"{printable(text)}  {style(printable(texts.place(span).brief), dim=True)}"


def _dependent(dependent: Dependent, graph: RuleGraph, texts: Texts) -> _Row:
    through = f", through {dependent.through}" if dependent.through else ""
    return f"formula{through}: {_wording(dependent.formula, graph, texts)}", dependent.formula.span


def _entries_and_examples(uses: Iterable[Mention], texts: Texts) -> list[_Row]:
    rows: dict[str, Span] = {}
    for use in uses:
        if use.evidence.entry:
            rows.setdefault(f"table entry: {shortened(use.evidence.entry)}", use.span)
        elif use.evidence.stance is Stance.EXAMPLE:
            rows.setdefault(f"example: {shortened(texts.quote(use.evidence.sentence))}", use.span)
    return list(rows.items())


def _by_chapter(uses: Iterable[Mention], graph: RuleGraph, texts: Texts) -> Iterator[str]:
    groups: dict[tuple[str, str], Counter[str]] = {}
    for use in sorted(uses, key=lambda use: graph.order(use.span)):
        chapter, place = graph.chapter_at(use.span), texts.place(use.span)
        number = f"Ch. {chapter.number} " if chapter and chapter.number is not None else ""
        title = number + shortened(chapter.title, 45) if chapter else ""
        where = place.heading if isinstance(place, WordPlace) else str(place.line)
        groups.setdefault((title, place.path), Counter())[where] += 1
    for (title, path), lines in groups.items():
        numbers = ", ".join(filter(None, list(lines)[:_MOST_LINES])) + (", …" if len(lines) > _MOST_LINES else "")
        yield f"{lines.total():>4,}  {title}  {style(printable(f'{path}:{numbers}'), dim=True)}"
