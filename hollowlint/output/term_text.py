"""A term's dossier in words, for the terminal and for an editor's hover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from click import style

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.views.dossier import Dependent, Dossier, Dossiers
from hollowlint.graph.views.plain_words import statement
from hollowlint.model.facts import Fact, Origin, Stance
from hollowlint.model.mentions import Mention
from hollowlint.model.outline import NO_OUTLINE
from hollowlint.model.source import Span
from hollowlint.model.statements import Statement
from hollowlint.model.terms import Definition, Naming
from hollowlint.output.report import Texts, WordPlace
from hollowlint.output.terminal import counted, printable, shortened

_MOST_FACTS = 30
_MOST_LINES = 12
_Row = tuple[str, Span]


def headline(dossier: Dossier) -> str:
    remarks = "; ".join(filter(None, [dossier.standing, *dossier.other_names]))
    return printable(f"{dossier.name} ({remarks})" if remarks else dossier.name)


def explanation(term: Definition, texts: Texts) -> str:
    """The block that names a term, or for a heading the block under it."""
    path, start, _ = term.span
    outline = texts.outlines.get(path, NO_OUTLINE)
    if term.naming is Naming.HEADING:
        start = next((at for at in outline.starts if at > start), start)
    return shortened(texts.quote(Span(path, *outline.block_at(start))), 300)


def fact_rows(dossier: Dossier, texts: Texts) -> list[_Row]:
    """Each different thing that is said, where it is said with most authority."""
    rows: dict[str, Span] = {}
    for fact in dossier.facts:
        rows.setdefault(_wording(fact, texts), fact.span)
    return list(rows.items())


def _wording(fact: Fact, texts: Texts) -> str:
    said = statement(fact)
    if not said or (isinstance(fact, Statement) and fact.phrasing and fact.evidence.origin is not Origin.TABLE):
        return shortened(texts.quote(fact.evidence.sentence), 200)  # with its conditions, which a value alone loses
    return shortened(said.text, 200)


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
        lines += _section(title, [f"{printable(str(texts.place(term.span)))}  {trail}", explanation(term, texts)])
    facts = fact_rows(dossier, texts)
    more = [f"and {len(facts) - _MOST_FACTS:,} more"] if len(facts) > _MOST_FACTS else []
    lines += _section("Facts", [*_placed(facts[:_MOST_FACTS], texts), *more] or ["None was understood."])
    totals = f"Uses: {len(sure):,} sure, {len(doubtful):,} doubtful, {counted(len(deliberate), 'deliberate mention')}"
    lines += _section(totals, _by_chapter([*sure, *doubtful], graph, texts))
    knock_ons = [
        *(_dependent(dependent, texts) for dependent in graph.view(Dossiers).dependents(dossier.key)),
        *((f"list: {_wording(listing, texts)}", listing.span) for listing in dossier.lists),
        *_entries_and_examples([*deliberate, *sure], texts),
    ]
    lines += _section("What depends on it", list(_placed(knock_ons, texts)) or ["Nothing that was understood."])
    return "\n".join([*lines, ""])


def _section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", style(title, bold=True), *(f"  {line}".rstrip() for line in lines)]


def _placed(rows: Iterable[_Row], texts: Texts) -> Iterator[str]:
    for text, span in rows:
        yield f"{printable(text)}  {style(printable(texts.place(span).brief), dim=True)}"


def _dependent(dependent: Dependent, texts: Texts) -> _Row:
    through = f", through {dependent.through}" if dependent.through else ""
    return f"formula{through}: {_wording(dependent.formula, texts)}", dependent.formula.span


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
